"""Training one group's bots by self-play: play a pass, fit new values, and play the next pass with those."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Annotated

from intrigo_balance.cache import Job, key_of
from intrigo_balance.catalog.bots import parse_bot
from intrigo_balance.native.jit import code_fingerprint
from intrigo_balance.native.record import Ints, dtype_of, from_bytes, new, to_bytes
from intrigo_balance.native.streams import derive
from intrigo_balance.rules.state import Rules
from intrigo_balance.simulation.batch import Batch, Outcome, pack_rules, pack_values
from intrigo_balance.simulation.fitting import Learner
from intrigo_balance.simulation.matchup import ROUNDS_A_GAME, Matchup

_TRAINING = 1_000  # sets training's deals apart from those that are reported on


class LastPasses:
    """How the games went in the last pass but one, and in the last."""

    games: Annotated[Ints, 2]
    finished: Annotated[Ints, 2]
    rounds: Annotated[Ints, 2]
    hires: Annotated[Ints, 2]


@dataclass(frozen=True)
class Trained:
    values: bytes
    last_passes: LastPasses


def training_folder(matchup: Matchup) -> str:
    """Matchups with the same folder share their trained bots."""
    rules, _ = pack_rules(matchup.trained_on or matchup.variant)
    return "bots/" + key_of(code_fingerprint(), rules, matchup.bot_seed, matchup.effort.passes)


def training_cost(matchup: Matchup) -> float:
    """Of one group."""
    return sum(rounds for rounds, _ in matchup.effort.passes) / ROUNDS_A_GAME


def recall_trained(matchup: Matchup, group: int, job: Job) -> Trained | None:
    stored, size = job.load(training_folder(matchup), f"group-{group}"), dtype_of(LastPasses).itemsize
    return None if stored is None else Trained(stored[size:], from_bytes(LastPasses, stored[:size]))


def train(matchup: Matchup, group: int, job: Job) -> Generator[list[Batch], list[bytes], Trained]:
    """Yields the batches to be played, and is sent their outcomes."""
    rules, written_rules = pack_rules(matchup.trained_on or matchup.variant)
    learner, last = Learner(from_bytes(Rules, rules)), new(LastPasses)
    bots = (parse_bot("greedy"),) * matchup.variant.players
    for number, (rounds, memory) in enumerate(matchup.effort.passes):
        seed = int(derive(derive(derive(matchup.bot_seed, _TRAINING), group), number))
        values = pack_values(learner.values)
        (packed,) = yield [Batch(rules, written_rules, bots, values, seed, seed, range(rounds), training_rounds=rounds)]
        outcome = Outcome.unpack(packed)
        learner.learn(outcome.lessons, memory)
        for name in dtype_of(LastPasses).names or ():
            getattr(last, name)[:] = getattr(last, name)[1], getattr(outcome.tally, name)
    trained = Trained(pack_values(learner.values), last)
    job.save(training_folder(matchup), f"group-{group}", to_bytes(last) + trained.values)
    return trained
