"""Trains the shipped weights from nothing, on one core:  python -m intrigo_balance.bots.expert.train

It keeps a checkpoint, so the same command goes on after a stop. With one seed it always ends with the same weights.
"""

import argparse
import random
import time
from pathlib import Path
from typing import Any

import numpy as np

from intrigo_balance.bots.expert import inputs, weights
from intrigo_balance.bots.expert.making import set_options, set_rules
from intrigo_balance.bots.expert.mind import Mind
from intrigo_balance.bots.expert.mix import training_mix
from intrigo_balance.bots.expert.network import HIDDEN, OUTPUT, OWN_LAYER, TABLE_LAYER, WIDTH, Weights
from intrigo_balance.bots.expert.trainer import Trainer
from intrigo_balance.bots.greedy import training as greedy
from intrigo_balance.bots.player import bind, stop_flag
from intrigo_balance.bots.trial.takes import fit_takes, guess_takes
from intrigo_balance.catalog.bots import parse_bot
from intrigo_balance.native.record import new
from intrigo_balance.native.streams import derive
from intrigo_balance.records.notation import notation_of
from intrigo_balance.variant import Variant, load_variant

_LOTS = 2_000  # in a stretch, which ends with a checkpoint
_STRETCHES = 60
_REMEMBERED_LOTS, _MEAN_LOTS = 96, 800
# The first part learns the game, mostly by self-play. The last spars more, to tell one kind of table from another.
_FIRST_PART = 11 / 15
_STEPS = ((2.5e-4, 5e-5), (1.2e-4, 1e-5))  # from and to, in each part
_SPARRING_SHARES = (0.3, 0.55)
_PARTNERS = ((1, "greedy"), (1, "greedy"), (1, "greedy"), (2, "casual"))  # each with its number in `inputs.EDGE`
_TAKES_MEMORY, _TRUST_IN_GUESS = 0.7, 4.0


def step_size(progress: float) -> float:
    """In each part it falls in a straight line, so that the weights roam at first and settle at last."""
    is_late = progress >= _FIRST_PART
    return float(np.interp(progress, (_FIRST_PART, 1) if is_late else (0, _FIRST_PART), _STEPS[is_late]))


def start_at_random(network: Weights, seed: int) -> None:
    """The layers are scaled by their number of inputs (He's rule). Rows start near 0, so a rare input adds no noise."""
    chance = np.random.default_rng(seed)
    network.rows[1:] = chance.uniform(-0.02, 0.02, network.rows[1:].shape)
    network.rows[inputs.TABLE[0] : inputs.PILE[0]] += chance.uniform(0, 0.2, WIDTH).astype(np.float32)
    network.dense[OWN_LAYER:TABLE_LAYER] = chance.uniform(-1, 1, (WIDTH, HIDDEN)) * np.sqrt(6 / WIDTH)
    network.dense[TABLE_LAYER : 2 * WIDTH] = chance.uniform(-1, 1, (WIDTH, HIDDEN)) * np.sqrt(6 / WIDTH) / 4
    network.dense[OUTPUT] = chance.uniform(-1, 1, HIDDEN) * np.sqrt(3 / HIDDEN)


class Sparring:
    """Some games are played against greedy and casual bots. They hoard their ducats and gang up on whoever leads, as
    many people do, and a network that has only ever met itself misjudges such tables.
    """

    def __init__(self, seed: int) -> None:
        self._seed, self._learned = seed, dict[str, bytes]()

    def seat(self, trainer: Trainer, variant: Variant, chance: random.Random, progress: float) -> None:
        if chance.random() >= _SPARRING_SHARES[progress >= _FIRST_PART]:
            trainer.seat(variant)
            return
        partner, name = chance.choice(_PARTNERS)
        learners = chance.choice((1, 1, 1, 1 | 1 << chance.randrange(variant.players))) if variant.players > 2 else 1
        self._rivals = bind(variant, parse_bot(name), self._values(variant.label))
        trainer.seat(variant, self._rivals, partner, learners)

    def _values(self, shipped: str) -> bytes:
        """A random variant has the label `standard`, and its greedy bots are trained on that."""
        if shipped not in self._learned:
            steps = greedy.TRAINING.train(load_variant(shipped), "normal", self._seed)
            try:
                work = next(steps)
                while True:
                    work = steps.send(work.play(stop_flag()))
            except StopIteration as done:
                self._learned[shipped] = done.value.learned
        return self._learned[shipped]


def train(seed: int, stretches: int, checkpoint: Path, out: Path, lots: int = _LOTS) -> None:
    mind, standard, sparring = new(Mind), load_variant("standard"), Sparring(seed)
    set_options(mind, parse_bot("expert"))
    start_at_random(mind.weights, seed)
    mean, guess = weights.numbers_of(mind.weights), guess_takes(notation_of(standard).rules)
    kept: dict[str, Any] = {"done": np.array(0), "games": np.array(0), "numbers": mean.copy(), "mean": mean}
    if checkpoint.exists():
        with np.load(checkpoint, allow_pickle=False) as stored:
            kept = dict(stored)
    for stretch in range(int(kept["done"]), stretches):
        began, mean[:], own_seed = time.process_time(), kept["mean"], int(derive(seed, stretch))
        trainer, chance, error = Trainer(mind, own_seed, _REMEMBERED_LOTS), random.Random(own_seed + 1), 0.0
        numbers = weights.numbers_of(trainer.weights)
        numbers[:], trainer.optimiser.squares = kept["numbers"], kept.get("squares", 0)
        takes = fit_takes(kept["counts"], guess, _TRUST_IN_GUESS) if stretch else guess
        for lot, variant in zip(range(lots), training_mix(own_seed), strict=False):
            set_rules(mind, variant, takes)
            progress = (stretch + lot / lots) / stretches
            sparring.seat(trainer, variant, chance, progress)
            trainer.play.counts_takes = variant.deck == standard.deck and variant.players == standard.players
            trainer.play_lot(stop_flag())
            error += trainer.error_of(mind.weights) if lot % 10 == 0 else 0
            if lot >= min(_REMEMBERED_LOTS // 4, lots - 1):  # until then it has seen too few kinds of rules
                trainer.learn(step_size(progress), 50 + _MEAN_LOTS * progress)
        play = trainer.play
        counts = _TAKES_MEMORY * kept.get("counts", 0) + play.takes.counts
        kept = {"done": np.array(stretch + 1), "games": kept["games"] + play.games, "counts": counts}
        kept |= {"numbers": numbers, "mean": mean, "squares": trainer.optimiser.squares}
        np.savez(unfinished := checkpoint.with_suffix(".part.npz"), allow_pickle=False, **kept)
        unfinished.replace(checkpoint)
        games = (
            f"{kept['games']:,} games, of {play.rounds / play.games:.2f} rounds and {play.hires / play.games:.1f} hires"
        )
        seconds = time.process_time() - began
        print(f"{stretch + 1}/{stretches}: {games}; error {10 * error / lots:.4f}; {seconds:.0f} s", flush=True)
    # Only now, since `out` may be the weights that every run uses.
    weights.save(out, kept["mean"], fit_takes(kept["counts"], guess, _TRUST_IN_GUESS))
    print(f"The weights are in {out}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--stretches", type=int, default=_STRETCHES, help="of about 25,000 games each")
    parser.add_argument("--checkpoint", type=Path, help="default: expert-SEED.checkpoint.npz")
    parser.add_argument("--out", type=Path, default=weights.SHIPPED, help="default: the package's own weights")
    given = parser.parse_args()
    if given.stretches < 1 or not given.out.parent.is_dir():
        parser.error("--stretches must be at least 1, and --out in a folder that exists")
    train(given.seed, given.stretches, given.checkpoint or Path(f"expert-{given.seed}.checkpoint.npz"), given.out)


if __name__ == "__main__":
    main()
