"""Gets matchups played: trains their groups, hands out work, and keeps each finished piece in the cache."""

from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field, replace
from types import TracebackType
from typing import Any, Self

from intrigo_balance.bots.kind import Trained, Training, Work, kind_of
from intrigo_balance.bots.watchdog import load_watched
from intrigo_balance.cache import Job, key_of
from intrigo_balance.catalog.bots import OWN, BotSpec, check_bans, parse_bot
from intrigo_balance.native.ahead import compile_ahead
from intrigo_balance.native.jit import Entry
from intrigo_balance.native.sources import code_fingerprint
from intrigo_balance.native.stored import compiled_folder
from intrigo_balance.progress import Progress, warn
from intrigo_balance.rules.written.interpreter import interpreter
from intrigo_balance.simulation.batch import Batch, BatchResult, Learned, batch_of, pack_rules, time_batch
from intrigo_balance.simulation.failure import RuleFailure
from intrigo_balance.simulation.loop import play
from intrigo_balance.simulation.matchup import Matchup, game_cost
from intrigo_balance.simulation.own_games import OwnGames, can_keep
from intrigo_balance.simulation.runners import Runner, Threads, core_count
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.simulation.timing import Timing
from intrigo_balance.simulation.training import (
    further_training_cost,
    get_trained,
    recall_trained,
    training_cost,
    training_folder,
    trainings_of,
)
from intrigo_balance.variant import Variant
from intrigo_balance.version import __version__

_IN_FLIGHT_PER_THREAD = 3
_PROBE_COST = 200


@dataclass(frozen=True)
class _Request:
    work: Work
    folder: str  # in the cache, where its result is kept
    doing: str
    own_bots: tuple[BotSpec, ...] = ()


Task = Generator[list[_Request], list[bytes], None]  # it yields work, and is sent the results
Watch = Callable[[Sample], None]


@dataclass
class _Waiting:
    """A task, and the results of the work that it last asked for."""

    task: Task
    results: list[bytes] = field(default_factory=list)
    missing: int = 0


class Scheduler:
    def __init__(self, jobs: int | None = None, cluster: str | None = None, progress: Progress | None = None) -> None:
        self.progress = progress or Progress()
        self._runner = _runner(jobs, cluster, self.progress)
        self._job = Job()
        self._job.claim(f"compiled/{compiled_folder().name}")
        self._own_games = OwnGames(self._job, self.progress, lambda work: self._result_of(self._runner.submit(work)))
        self._slow_bots: set[str] = set()
        self._is_local = cluster is None
        self._expected = Counter[Matchup]()
        self._expected_groups: dict[str, int] = {}
        self._variants: dict[Variant, None] = {}
        self._timing = Timing(self.progress, self._runner.threads)
        self._has_told_of_lost_work = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self._runner.close()
        self._job.close()
        if isinstance(error, RuleFailure):
            raise error.explained(list(self._variants)) from None

    @property
    def work_folders(self) -> list[str]:
        """In the cache. They are of no more use once the report is written."""
        work = (folder for folder in self._job.folders if folder.startswith("work/"))
        return sorted(folder for folder in work if self._job.has_used_all(folder))

    def expect(self, matchups: Iterable[Matchup]) -> None:
        """Counts games that will be played later into the progress bar and the expected time."""
        matchups = list(matchups)
        self._plan(matchups)
        self._expected.update(matchups)

    def announce(self, cost: float, further_cost: float = 0.0) -> None:
        """States the expected time for so many greedy games' worth of work, and the most that training may add."""
        self._timing.announce(cost, further_cost)

    def play(self, matchups: Sequence[Matchup], watch: Watch | None = None) -> list[Sample]:
        """`watch` is given a sample each time that one of its groups has been played."""
        unexpected = []
        for matchup in matchups:
            if self._expected[matchup]:
                self._expected[matchup] -= 1
            else:
                unexpected.append(matchup)
        self._plan(unexpected)
        samples = [Sample(matchup) for matchup in matchups]
        self._carry_out(self._tasks(samples, watch))
        return samples

    def learned(self, matchup: Matchup, group: int) -> Learned:
        """What one group's bots have learned, from the cache or by training them."""
        found: dict[str, bytes] = {}

        def task(training: Training) -> Task:
            found[training.name] = (yield from self._train(matchup, training, group)).learned

        self._compile([matchup])
        to_come = [each for each in trainings_of(matchup) if not recall_trained(matchup, each, group, self._job)]
        self.progress.plan(sum(training_cost(matchup, each) for each in to_come))
        self._carry_out(map(task, trainings_of(matchup)))
        return found

    def for_groups(
        self, matchup: Matchup, groups: int, work_for: Callable[[int, Learned], Work], doing: str
    ) -> list[bytes]:
        """The results of other work for the first so many groups, each with what its bots have learned."""
        results = [b""] * groups

        def task(group: int) -> Task:
            learned = {}
            for training in trainings_of(matchup):
                learned[training.name] = (yield from self._train(matchup, training, group)).learned
            work = work_for(group, learned)
            (results[group],) = yield [_Request(work, _games_folder(matchup, doing), doing)]

        self.progress.plan(groups * work_for(0, self.learned(matchup, 0)).cost)
        self.progress.doing(doing)
        self._carry_out(map(task, range(groups)))
        return results

    def _plan(self, matchups: Sequence[Matchup]) -> None:
        self._variants |= dict.fromkeys(matchup.variant for matchup in matchups)
        for bot in dict.fromkeys(bot for matchup in matchups for bot in matchup.bots):
            check_bans([bot], dict.fromkeys(card for variant in self._variants for card in variant.card_names))
            self._timing.keeps_work &= can_keep([bot]) and self._job.keeps_all
            if bot.kind == OWN:
                load_watched(bot, lambda message: warn(self.progress, message))
        untrained = [(m, each, self._groups_to_train(m, each)) for m in matchups for each in trainings_of(m)]
        cost = sum(matchup.games * game_cost(matchup.bots) for matchup in matchups)
        cost += sum(groups * training_cost(matchup, each) for matchup, each, groups in untrained)
        self._compile(matchups, play)
        if matchups and not self._timing.seconds_a_game:
            self._timing.seconds_a_game = self._time_a_game(matchups[0])
        self.announce(cost, sum(groups * further_training_cost(matchup, each) for matchup, each, groups in untrained))
        self.progress.plan(cost)

    def _groups_to_train(self, matchup: Matchup, training: Training) -> int:
        """Groups are trained in order, so the first that the cache lacks stands for all after it."""
        folder = training_folder(matchup, training)
        ready = self._expected_groups.get(folder, 0)
        while ready < matchup.group_count and recall_trained(matchup, training, ready, self._job):
            ready += 1
        self._expected_groups[folder] = max(ready, matchup.group_count)
        return max(0, matchup.group_count - ready)

    def _compile(self, matchups: Sequence[Matchup], *also: Entry[..., Any]) -> None:
        entries = [*also, *(kind_of(bot).choose for each in matchups for bot in each.bots if bot.kind != OWN)]
        entries += [interpreter for each in matchups if each.variant.house_rules]
        entries += [entry for each in matchups for training in trainings_of(each) for entry in training.entries]
        if self._is_local:
            compile_ahead(entries, self.progress, min(self._runner.threads(), core_count()))

    def _time_a_game(self, matchup: Matchup) -> float:
        """Seconds on one thread for a greedy game's worth of work, from a few games that count for nothing else."""
        quick = [bot for bot in matchup.bots if bot.cost <= _PROBE_COST / 4] or [parse_bot("untrained")]
        probe = replace(matchup, bots=(max(quick, key=lambda bot: bot.cost),) * len(matchup.bots), keeps_rows=False)
        batch = batch_of(probe, range(min(50, int(_PROBE_COST / game_cost(probe.bots)))), {})
        return self._result_of(self._runner.submit(batch, time_batch)) / batch.cost

    def _result_of(self, future: Future[Any]) -> Any:
        while not wait([future], timeout=0.2).done:
            self._runner.threads()  # a cluster that has gone says so
            self._name_slow_bots()
        return future.result()

    def _name_slow_bots(self) -> None:
        for bot, message in self._runner.slow_bots():
            if bot not in self._slow_bots:
                self._slow_bots.add(bot)
                warn(self.progress, message)

    def _tasks(self, samples: list[Sample], watch: Watch | None) -> Iterator[Task]:
        """One for each group. Samples under the same rules share it, so that its bots are trained once."""
        sharing: dict[object, list[Sample]] = {}
        for sample in samples:
            matchup = sample.matchup
            trained_alike = (pack_rules(matchup.trained_on or matchup.variant), matchup.bot_seed)
            sharing.setdefault(trained_alike, []).append(sample)
        for together in sharing.values():
            for group in range(max(sample.matchup.group_count for sample in together)):
                yield self._train_and_play(
                    [each for each in together if group < each.matchup.group_count], group, watch
                )

    def _train_and_play(self, samples: list[Sample], group: int, watch: Watch | None) -> Task:
        trained: dict[str, Trained] = {}
        wanted: list[tuple[Sample, _Request]] = []
        for sample in samples:
            matchup, learned = sample.matchup, {}
            for training in trainings_of(matchup):
                if (folder := training_folder(matchup, training)) not in trained:
                    trained[folder] = yield from self._train(matchup, training, group)
                learned[training.name] = trained[folder].learned
                sample.training[training.name][group] = trained[folder].last_passes
            folder, doing = _games_folder(matchup, matchup.bots), f"Playing {matchup.variant.label}"
            batches = (batch_of(matchup, deals, learned) for deals in matchup.batches_of(group))
            own = tuple(bot for bot in matchup.bots if bot.kind == OWN)
            wanted += [(sample, _Request(batch, folder, doing, own)) for batch in batches]
        results = yield [request for _, request in wanted]
        for (sample, _), packed in zip(wanted, results, strict=True):
            sample.add(group, BatchResult.unpack(packed))
        if watch:
            for sample in samples:
                watch(sample)

    def _train(
        self, matchup: Matchup, training: Training, group: int
    ) -> Generator[list[_Request], list[bytes], Trained]:
        steps, doing = get_trained(matchup, training, group, self._job), f"Training bots for {matchup.variant.label}"
        planned, further = training_cost(matchup, training), 0  # a training may stop early, or go on for longer
        try:
            work = next(steps)
        except StopIteration as done:
            return done.value
        while True:
            if (planned := planned - work.cost) < -1:
                further += 1
                label = (matchup.trained_on or matchup.variant).label
                self._timing.tell_of_more_training(label, further, work.cost, matchup.group_count)
                self.progress.plan(-planned)
                planned = 0
            (result,) = yield [_Request(work, _work_folder(matchup, training.name), doing)]
            try:
                work = steps.send(result)
            except StopIteration as done:
                if planned > 1:
                    self.progress.plan(-planned)
                return done.value

    def _carry_out(self, tasks: Iterator[Task]) -> None:
        """Starts a new task only when there is room for more work, so memory stays flat."""
        ready: deque[tuple[_Waiting, int, _Request]] = deque()
        in_flight: dict[Future[bytes], tuple[_Waiting, int, _Request]] = {}

        def go_on(waiting: _Waiting, results: list[bytes] | None) -> None:
            try:
                requests = next(waiting.task) if results is None else waiting.task.send(results)
            except StopIteration:
                return
            waiting.results, waiting.missing = [b""] * len(requests), len(requests)
            ready.extend((waiting, index, request) for index, request in enumerate(requests))

        def deliver(waiting: _Waiting, index: int, request: _Request, packed: bytes) -> None:
            self.progress.doing(request.doing)
            self.progress.advance(request.work.cost)
            waiting.results[index] = packed
            waiting.missing -= 1
            if waiting.missing == 0:
                go_on(waiting, waiting.results)

        while True:
            room = _IN_FLIGHT_PER_THREAD * self._runner.threads()
            while len(in_flight) < room:
                if ready:
                    asked = ready.popleft()
                    if (kept := self._kept(asked[2])) is None:
                        in_flight[self._runner.submit(asked[2].work)] = asked
                    else:
                        deliver(*asked, kept)
                elif task := next(tasks, None):
                    go_on(_Waiting(task), None)
                else:
                    break
            if not in_flight:
                return
            self._name_slow_bots()
            for future in wait(in_flight, timeout=0.2, return_when=FIRST_COMPLETED).done:
                asked = in_flight.pop(future)
                self._keep(asked[2], future.result())
                deliver(*asked, future.result())

    def _kept(self, request: _Request) -> bytes | None:
        if request.own_bots:
            return self._own_games.load(request.folder, request.work, request.own_bots)
        kept = self._job.load(request.folder, request.work.key)
        if kept is None and isinstance(request.work, Batch):  # today's baseline may be yesterday's variant
            return self._job.load(request.folder, replace(request.work, keeps_rows=True).key)
        return kept

    def _keep(self, request: _Request, packed: bytes) -> None:
        if not can_keep(request.own_bots):
            return
        self._job.save(request.folder, request.work.key, packed)
        if self._job.lost_work and not self._has_told_of_lost_work:  # trained bots may have been the first to go
            self._has_told_of_lost_work = True
            self.progress.say("Cannot write to the cache; is the disk full? Going on without keeping finished games.")


def _runner(jobs: int | None, cluster: str | None, progress: Progress) -> Runner:
    if cluster is None:
        return Threads(jobs)
    from intrigo_balance.simulation.cluster import Cluster  # Dask is an extra, and slow to import

    return Cluster(cluster, progress)


def _work_folder(matchup: Matchup, *what: object, shelf: str = "work") -> str:
    return f"{shelf}/" + key_of(__version__, code_fingerprint(), pack_rules(matchup.variant), what)


def _games_folder(matchup: Matchup, what: object) -> str:
    """Kept beyond the report, unless a user's bot plays: that may read files of which the cache knows nothing."""
    shelf = "work" if any(bot.kind == OWN for bot in matchup.bots) else "games"
    return _work_folder(matchup, matchup.seed, what, shelf=shelf)
