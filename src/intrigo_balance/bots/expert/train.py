"""Trains the shipped weights from nothing, on two cores:  python -m intrigo_balance.bots.expert.train

It keeps a checkpoint, so the same command goes on after a stop. With one seed it always ends with the same weights.
"""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice, repeat
from pathlib import Path
from typing import Any

import numpy as np

from intrigo_balance.bots.expert import weights
from intrigo_balance.bots.expert.making import set_options, set_rules
from intrigo_balance.bots.expert.mind import HIRING_GATE, AllWeights, Mind
from intrigo_balance.bots.expert.mix import training_mix
from intrigo_balance.bots.expert.network import HIDDEN, OUTPUT, OWN_LAYER, TABLE_LAYER, WIDTH
from intrigo_balance.bots.expert.sight import Sight
from intrigo_balance.bots.expert.trainer import Trainer
from intrigo_balance.bots.player import stop_flag
from intrigo_balance.catalog.bot_names import parse_bot
from intrigo_balance.native.record import Floats, copy_into, copy_of, new
from intrigo_balance.native.streams import derive
from intrigo_balance.records.notation import notation_of
from intrigo_balance.variant import Variant

_LEARNERS = 2
_BATCHES = 500  # for each learner in a stretch, which ends with a checkpoint
_APART = 20  # batches, after which the learners' weights are averaged (local SGD)
_VISITS = 4  # to each variant in a stretch, since reading one takes as long as a game or two
_STRETCHES = 80
_REMEMBERED_BATCHES, _MEAN_BATCHES = 64, 400
# From and to. They fall in a straight line, so that the weights roam at first and settle at last.
_STEPS, _POLICY_STEPS = (3.5e-4, 2e-5), (0.04, 0.005)
_UNTRAINED = ("memory", "pile", "seat", "round")  # the blocks for adapting


def start_at_random(start: AllWeights, seed: int) -> None:
    """The layers are scaled by their number of inputs (He's rule). Rows start near 0, so a rare input adds no noise."""
    chance, blocks = np.random.default_rng(seed), dict(weights.blocks_of(start))
    for name, block in blocks.items():
        if name.startswith("network.") and name.removeprefix("network.") not in _UNTRAINED:
            block[:] = chance.uniform(-0.02, 0.02, block.shape)
    blocks["network.table"] += chance.uniform(0, 0.2, WIDTH).astype(np.float32)
    blocks["dense"][OWN_LAYER:TABLE_LAYER] = chance.uniform(-1, 1, (WIDTH, HIDDEN)) * np.sqrt(6 / WIDTH)
    blocks["dense"][TABLE_LAYER : 2 * WIDTH] = chance.uniform(-1, 1, (WIDTH, HIDDEN)) * np.sqrt(6 / WIDTH) / 4
    blocks["dense"][OUTPUT] = chance.uniform(-1, 1, HIDDEN) * np.sqrt(3 / HIDDEN)
    blocks["gates"][:] = chance.uniform(-0.1, 0.1, blocks["gates"].shape)
    blocks["gates"][HIDDEN :: HIDDEN + 1] += 0.5
    blocks["gates"][HIRING_GATE:] = 0


class Learner:
    """One of those who train side by side, each on games of its own."""

    def __init__(self, seed: int) -> None:
        mind = new(Mind)
        set_options(mind, parse_bot("expert"))
        start_at_random(mind.weights, seed)
        self.trainer = trainer = Trainer(mind, seed, _REMEMBERED_BATCHES)
        self.learned: list[Any] = [weights.numbers_of(mind.weights), trainer.numbers]
        self.learned += trainer.optimiser.squares, mind.policy_squares

    def begin_stretch(self, seed: int, batches: int) -> None:
        self.trainer.restart(seed)
        mix = islice(training_mix(seed + 1), -(-batches // _VISITS))
        self._variants = cycle([(each, notation_of(each).rules) for each in mix])
        self._sights = dict[Variant, Sight]()
        self._warming_up = min(_REMEMBERED_BATCHES // 4, batches - 1)  # until then it has seen too few kinds of rules

    def practise(self, progresses: Floats) -> None:
        """Plays and learns one batch for each number, which says how far the training has got, from 0 to 1."""
        mind = self.trainer.mind
        for progress, (variant, rules) in zip(progresses, self._variants, strict=False):
            if variant in self._sights:  # taking the pulse again would cost a tenth of the time
                copy_into(mind.sight, self._sights[variant])
            else:
                set_rules(mind, variant, is_adapted=False)
            mind.policy_step = float(np.interp(progress, (0, 1), _POLICY_STEPS))
            self.trainer.play_batch(rules, stop_flag())
            if variant not in self._sights:
                self._sights[variant] = copy_of(mind.sight)
            self._warming_up -= 1
            if self._warming_up < 0:
                self.trainer.learn(float(np.interp(progress, (0, 1), _STEPS)), 10 + _MEAN_BATCHES * progress)


def train(seed: int, stretches: int, checkpoint: Path, out: Path, batches: int = _BATCHES) -> None:
    learners, done = [Learner(seed) for _ in range(_LEARNERS)], np.zeros(2, np.int64)  # stretches, and games
    if checkpoint.exists():
        with np.load(checkpoint, allow_pickle=False) as stored:
            for learner in learners:
                for array, kept in zip([done, *learner.learned], stored.values(), strict=True):
                    array[:] = kept
    for stretch in range(done[0], stretches):
        began = time.monotonic()
        for number, learner in enumerate(learners):
            learner.begin_stretch(int(derive(derive(seed, stretch), number)), batches)
        with ThreadPoolExecutor(_LEARNERS) as threads:
            for first in range(0, batches, _APART):
                progresses = (stretch + np.arange(first, min(first + _APART, batches)) / batches) / stretches
                list(threads.map(Learner.practise, learners, repeat(progresses)))
                _average(learners)
        done += 1, sum(learner.trainer.play.games for learner in learners)
        np.savez(unfinished := checkpoint.with_suffix(".part.npz"), done, *learners[0].learned, allow_pickle=False)
        unfinished.replace(checkpoint)
        weights.save(checkpoint.with_suffix(".weights.npz"), learners[0].trainer.mind.weights)
        play = learners[0].trainer.play
        games = f"{done[1]:,} games, of {play.rounds / play.games:.2f} rounds and {play.hires / play.games:.1f} hires"
        print(f"{done[0]}/{stretches}: {games}; {time.monotonic() - began:.0f} s", flush=True)
    weights.save(out, learners[0].trainer.mind.weights)  # only now, since `out` may be the weights that every run uses
    print(f"The weights are in {out}.")


def _average(learners: list[Learner]) -> None:
    for alike in zip(*(learner.learned for learner in learners), strict=True):
        mean = sum(alike) / len(alike)
        for array in alike:
            array[:] = mean


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--stretches", type=int, default=_STRETCHES, help="of about 7,000 games each")
    parser.add_argument("--checkpoint", type=Path, help="default: expert-SEED.checkpoint.npz")
    parser.add_argument("--out", type=Path, default=weights.SHIPPED, help="default: the package's own weights")
    given = parser.parse_args()
    if given.stretches < 1 or not given.out.parent.is_dir():
        parser.error("--stretches must be at least 1, and --out in a folder that exists")
    train(given.seed, given.stretches, given.checkpoint or Path(f"expert-{given.seed}.checkpoint.npz"), given.out)


if __name__ == "__main__":
    main()
