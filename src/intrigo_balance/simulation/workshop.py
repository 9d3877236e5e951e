"""Gets matchups played: trains their groups, hands out batches, and keeps each finished one for a resumed run."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field, replace
from types import TracebackType
from typing import Self

from intrigo_balance.bots.own import load_class
from intrigo_balance.cache import Job, key_of
from intrigo_balance.catalog.bots import parse_bot
from intrigo_balance.native.jit import code_fingerprint, compiled_folder
from intrigo_balance.progress import Progress
from intrigo_balance.simulation.batch import Batch, Outcome, batch_of, time_batch
from intrigo_balance.simulation.loop import play
from intrigo_balance.simulation.matchup import Matchup, game_cost
from intrigo_balance.simulation.runners import Runner, Threads
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.simulation.training import recall_trained, train, training_cost, training_folder

Errand = Generator[list[Batch], list[bytes], None]
_IN_FLIGHT_PER_THREAD = 3
_LONG_JOB_SECONDS = 60
_PROBE_GAMES = 50


@dataclass
class _Waiting:
    """An errand, and the outcomes of the batches that it last asked for."""

    errand: Errand
    label: str
    outcomes: list[bytes] = field(default_factory=list)
    missing: int = 0


class Workshop:
    def __init__(self, jobs: int | None = None, cluster: str | None = None, progress: Progress | None = None) -> None:
        self.progress = progress or Progress()
        self._runner = _runner(jobs, cluster, self.progress)
        self._job = Job()
        self._job.claim(f"compiled/{compiled_folder().name}")
        self._is_local = cluster is None
        self._expected: list[Matchup] = []
        self._expected_groups: dict[str, int] = {}
        self._seconds_a_game = 0.0
        self._has_told_time = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self._runner.close()
        self._job.close()

    @property
    def work_folders(self) -> list[str]:
        """In the cache. They are of no more use once the report is written."""
        work = (folder for folder in self._job.folders if folder.startswith("work/"))
        return sorted(folder for folder in work if self._job.has_used_all(folder))

    def expect(self, matchups: Iterable[Matchup]) -> None:
        """Counts games that will be played later into the progress bar and the expected time."""
        cost = 0.0
        for matchup in matchups:
            for bot in matchup.bots:
                if bot.kind == "own":
                    load_class(bot)
            self._expected.append(matchup)
            cost += matchup.games * game_cost(matchup.bots) + self._training_to_come(matchup)
        if self._expected and not self._seconds_a_game:
            self._seconds_a_game = self._time_a_game(self._expected[0])
        self.announce(cost)
        self.progress.plan(cost)

    def announce(self, cost: float) -> None:
        """States the expected time for so many greedy games' worth of work, once, if it is long."""
        seconds = cost * self._seconds_a_game / self._runner.threads()
        if seconds > _LONG_JOB_SECONDS and not self._has_told_time:
            self._has_told_time = True
            self.progress.say(f"This will take about {_duration(seconds)}. Ctrl-C stops it and keeps what is done.")

    def play(self, matchups: Sequence[Matchup]) -> list[Sample]:
        unexpected = []
        for matchup in matchups:
            if matchup in self._expected:
                self._expected.remove(matchup)
            else:
                unexpected.append(matchup)
        self.expect(unexpected)
        del self._expected[len(self._expected) - len(unexpected) :]
        samples = [Sample(matchup) for matchup in matchups]
        self._carry_out(self._errands(samples))
        return samples

    def learned(self, matchup: Matchup, group: int) -> bytes | None:
        """One group's trained values, from the cache or by training them."""
        found: list[bytes] = []

        def errand() -> Errand:
            trained = recall_trained(matchup, group, self._job) or (yield from train(matchup, group, self._job))
            found.append(trained.values)

        if not self._seconds_a_game:
            self._wake_engine()
        self._carry_out(iter([_Waiting(errand(), matchup.variant.label)] if matchup.learns else []))
        return found[0] if found else None

    def _training_to_come(self, matchup: Matchup) -> float:
        """Groups are trained in order, so the first that the cache lacks stands for all after it."""
        folder, groups = training_folder(matchup), matchup.group_count if matchup.learns else 0
        ready = self._expected_groups.get(folder, 0)
        while ready < groups and recall_trained(matchup, ready, self._job):
            ready += 1
        self._expected_groups[folder] = max(ready, groups)
        return training_cost(matchup) * max(0, groups - ready)

    def _wake_engine(self) -> None:
        if self._is_local and play.needs_compiling():
            self.progress.say("Compiling the engine. This takes about a minute, and only happens once.")
            self.progress.doing("Compiling")

    def _time_a_game(self, matchup: Matchup) -> float:
        """Seconds on one thread, from a few games that count for nothing else."""
        self._wake_engine()
        probe = replace(matchup, bots=(parse_bot("untrained"),) * len(matchup.bots), keeps_rows=False)
        future = self._runner.submit(batch_of(probe, range(_PROBE_GAMES), None), time_batch)
        while not wait([future], timeout=0.2).done:
            self._runner.threads()  # a cluster that has gone says so
        return future.result() / _PROBE_GAMES

    def _errands(self, samples: list[Sample]) -> Iterator[_Waiting]:
        """One for each group. Samples under the same rules share it, so that its bots are trained once."""
        sharing: dict[str, list[Sample]] = {}
        for sample in samples:
            sharing.setdefault(training_folder(sample.matchup), []).append(sample)
        for together in sharing.values():
            for group in range(max(sample.matchup.group_count for sample in together)):
                in_group = [sample for sample in together if group < sample.matchup.group_count]
                yield _Waiting(self._train_and_play(in_group, group), in_group[0].matchup.variant.label)

    def _train_and_play(self, samples: list[Sample], group: int) -> Errand:
        learned = None
        if learners := [sample for sample in samples if sample.matchup.learns]:
            matchup = learners[0].matchup
            trained = recall_trained(matchup, group, self._job) or (yield from train(matchup, group, self._job))
            learned = trained.values
            for sample in learners:
                sample.training[group] = trained.last_passes
        wanted = [(sample, deals) for sample in samples for deals in sample.matchup.batches_of(group)]
        outcomes = yield [batch_of(sample.matchup, deals, learned) for sample, deals in wanted]
        for (sample, _), packed in zip(wanted, outcomes, strict=True):
            sample.add(group, Outcome.unpack(packed))

    def _carry_out(self, errands: Iterator[_Waiting]) -> None:
        """Starts a new errand only when there is room for more batches, so memory stays flat."""
        ready: deque[tuple[_Waiting, int, Batch]] = deque()
        in_flight: dict[Future[bytes], tuple[_Waiting, int, Batch]] = {}

        def go_on(waiting: _Waiting, outcomes: list[bytes] | None) -> None:
            try:
                batches = next(waiting.errand) if outcomes is None else waiting.errand.send(outcomes)
            except StopIteration:
                return
            waiting.outcomes, waiting.missing = [b""] * len(batches), len(batches)
            ready.extend((waiting, index, batch) for index, batch in enumerate(batches))

        def deliver(waiting: _Waiting, index: int, batch: Batch, packed: bytes) -> None:
            self.progress.doing(f"{'Training bots for' if batch.training_rounds else 'Playing'} {waiting.label}")
            self.progress.advance(batch.cost)
            waiting.outcomes[index] = packed
            waiting.missing -= 1
            if waiting.missing == 0:
                go_on(waiting, waiting.outcomes)

        while True:
            room = _IN_FLIGHT_PER_THREAD * self._runner.threads()
            while len(in_flight) < room:
                if ready:
                    asked = ready.popleft()
                    if (kept := self._job.load(_work_folder(asked[2]), asked[2].key)) is None:
                        in_flight[self._runner.submit(asked[2])] = asked
                    else:
                        deliver(*asked, kept)
                elif waiting := next(errands, None):
                    go_on(waiting, None)
                else:
                    break
            if not in_flight:
                return
            for future in wait(in_flight, timeout=0.2, return_when=FIRST_COMPLETED).done:
                asked = in_flight.pop(future)
                self._keep(asked[2], future.result())
                deliver(*asked, future.result())

    def _keep(self, batch: Batch, packed: bytes) -> None:
        had_lost_work = self._job.lost_work
        self._job.save(_work_folder(batch), batch.key, packed)
        if self._job.lost_work and not had_lost_work:
            self.progress.say("Cannot write to the cache; is the disk full? Going on without keeping finished games.")


def _runner(jobs: int | None, cluster: str | None, progress: Progress) -> Runner:
    if cluster is None:
        return Threads(jobs)
    from intrigo_balance.simulation.cluster import Cluster  # Dask is an extra, and slow to import

    return Cluster(cluster, progress)


def _work_folder(batch: Batch) -> str:
    games = None if batch.training_rounds else (batch.seed, batch.bots)
    return "work/" + key_of(code_fingerprint(), batch.rules, games)


def _duration(seconds: float) -> str:
    minutes = round(seconds / 60)
    return "a minute" if minutes <= 1 else f"{minutes} minutes" if minutes < 120 else f"{minutes / 60:.0f} hours"
