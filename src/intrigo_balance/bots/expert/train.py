"""Trains the shipped weights from nothing, on one core:  python -m intrigo_balance.bots.expert.train

It keeps a checkpoint, so the same command goes on after a stop. With one seed it always ends with the same weights.
"""

import argparse
import time
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import numpy as np

from intrigo_balance.bots.expert import weights
from intrigo_balance.bots.expert.making import set_options, set_rules
from intrigo_balance.bots.expert.mind import HIRING_GATE, AllWeights, Mind
from intrigo_balance.bots.expert.mix import training_mix
from intrigo_balance.bots.expert.network import HIDDEN, OUTPUT, OWN_LAYER, TABLE_LAYER, WIDTH
from intrigo_balance.bots.expert.trainer import Trainer
from intrigo_balance.bots.player import stop_flag
from intrigo_balance.catalog.bot_names import parse_bot
from intrigo_balance.native.record import new
from intrigo_balance.native.streams import derive
from intrigo_balance.records.notation import notation_of

_BATCHES = 1_000  # in a stretch, which ends with a checkpoint
_VISITS = 4  # to each variant in a stretch, since reading one takes as long as a game or two
_STRETCHES = 60
_REMEMBERED_BATCHES, _MEAN_BATCHES = 64, 500
# From and to. They fall in a straight line, so that the weights roam at first and settle at last.
_STEPS, _POLICY_STEPS = (3e-4, 2e-5), (0.03, 0.005)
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


def train(seed: int, stretches: int, checkpoint: Path, out: Path, batches: int = _BATCHES) -> None:
    mind = new(Mind)
    set_options(mind, parse_bot("expert"))
    mind.last_lap_worlds = 0
    start_at_random(mind.weights, seed)
    trainer, done = Trainer(mind, seed, _REMEMBERED_BATCHES), np.zeros(2, np.int64)  # stretches, and games
    kept: dict[str, Any] = {"done": done, "mean": weights.numbers_of(mind.weights), "numbers": trainer.numbers}
    kept |= {"squares": trainer.optimiser.squares, "policy_squares": mind.policy_squares}
    if checkpoint.exists():
        with np.load(checkpoint, allow_pickle=False) as stored:
            for name, array in kept.items():
                array[:] = stored[name]
    for stretch in range(done[0], stretches):
        began, play, error = time.process_time(), trainer.restart(int(derive(seed, stretch))), 0.0
        mix = training_mix(int(derive(seed + 1, stretch)))
        variants = [(each, notation_of(each).rules) for each in islice(mix, -(-batches // _VISITS))]
        for batch, (variant, rules) in enumerate(islice(cycle(variants), batches)):
            progress = (stretch + batch / batches) / stretches
            set_rules(mind, variant, is_adapted=False)
            mind.policy_step = np.interp(progress, (0, 1), _POLICY_STEPS)
            trainer.play_batch(rules, stop_flag())
            error += trainer.error(mind.weights.network) if batch % 10 == 0 else 0
            if batch >= min(_REMEMBERED_BATCHES // 4, batches - 1):  # until then it has seen too few kinds of rules
                trainer.learn(float(np.interp(progress, (0, 1), _STEPS)), 20 + _MEAN_BATCHES * progress)
        done += 1, play.games
        np.savez(unfinished := checkpoint.with_suffix(".part.npz"), allow_pickle=False, **kept)
        unfinished.replace(checkpoint)
        weights.save(checkpoint.with_suffix(".weights.npz"), mind.weights)
        games = f"{done[1]:,} games, of {play.rounds / play.games:.2f} rounds and {play.hires / play.games:.1f} hires"
        print(
            f"{done[0]}/{stretches}: {games}; error {10 * error / batches:.4f}; {time.process_time() - began:.0f} s",
            flush=True,
        )
    weights.save(out, mind.weights)  # only now, since `out` may be the weights that every run uses
    print(f"The weights are in {out}.")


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
