"""Getting one group's bots trained, from the cache or by each kind's own self-play."""

from collections.abc import Generator

from intrigo_balance.bots.kind import LastPasses, Trained, Training, Work, training_of
from intrigo_balance.cache import Job, key_of
from intrigo_balance.native.record import dtype_of, from_bytes, to_bytes
from intrigo_balance.native.streams import derive
from intrigo_balance.simulation.batch import pack_rules
from intrigo_balance.simulation.matchup import Matchup

_TRAINING = 1_000  # sets training's deals apart from those that are reported on


def trainings_of(matchup: Matchup) -> list[Training]:
    """One for each way in which its bots learn."""
    return list(dict.fromkeys(filter(None, map(training_of, matchup.bots))))


def training_folder(matchup: Matchup, training: Training) -> str:
    """Matchups with the same folder share their trained bots."""
    rules = pack_rules(matchup.trained_on or matchup.variant)
    return "bots/" + key_of(training.name, training.key(matchup.effort.name), rules, matchup.bot_seed)


def training_cost(matchup: Matchup, training: Training | None = None) -> float:
    """Of one group: for one training, or for all."""
    variant, trainings = matchup.trained_on or matchup.variant, [training] if training else trainings_of(matchup)
    return sum(each.cost(variant, matchup.effort.name) for each in trainings)


def further_training_cost(matchup: Matchup, training: Training | None = None) -> float:
    """The most that one group adds to `training_cost`, if it keeps gaining."""
    variant, trainings = matchup.trained_on or matchup.variant, [training] if training else trainings_of(matchup)
    return sum(each.further_cost(variant, matchup.effort.name) for each in trainings)


def recall_trained(matchup: Matchup, training: Training, group: int, job: Job) -> Trained | None:
    stored, size = job.load(training_folder(matchup, training), f"group-{group}"), dtype_of(LastPasses).itemsize
    return None if stored is None else Trained(stored[size:], from_bytes(LastPasses, stored[:size]))


def get_trained(matchup: Matchup, training: Training, group: int, job: Job) -> Generator[Work, bytes, Trained]:
    """Yields the work to be played, if the cache lacks these bots, and is sent each result."""
    if trained := recall_trained(matchup, training, group, job):
        return trained
    seed = int(derive(derive(matchup.bot_seed, _TRAINING), group))
    trained = yield from training.train(matchup.trained_on or matchup.variant, matchup.effort.name, seed)
    job.save(training_folder(matchup, training), f"group-{group}", to_bytes(trained.last_passes) + trained.learned)
    return trained
