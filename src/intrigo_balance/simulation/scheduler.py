"""Gets matchups played: prepares their bots, hands out work, and keeps each finished piece in the cache."""

from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field, replace
from types import TracebackType
from typing import Any, Self

from intrigo_balance.bots.expert.adapting import Pass
from intrigo_balance.bots.kind import Work, kind_of
from intrigo_balance.bots.options import check_options
from intrigo_balance.bots.watchdog import load_watched
from intrigo_balance.cache import Job, key_of
from intrigo_balance.catalog.bots import OWN, BotSpec, parse_bot
from intrigo_balance.native.ahead import compile_ahead
from intrigo_balance.native.jit import Entry
from intrigo_balance.native.sources import code_fingerprint
from intrigo_balance.native.stored import compiled_folder
from intrigo_balance.progress import Progress, warn
from intrigo_balance.rules.written.interpreter import interpreter
from intrigo_balance.simulation.batch import Batch, BatchResult, batch_of, pack_rules, time_batch
from intrigo_balance.simulation.failure import RuleFailure
from intrigo_balance.simulation.loop import play
from intrigo_balance.simulation.matchup import Matchup, game_cost
from intrigo_balance.simulation.own_games import OwnGames, can_keep
from intrigo_balance.simulation.preparing import ENTRIES, Preparation, prepare, usual_cost
from intrigo_balance.simulation.runners import Runner, Threads, core_count
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.simulation.timing import Timing
from intrigo_balance.variant import Variant
from intrigo_balance.version import __version__

_IN_FLIGHT_PER_THREAD = 3
_PROBE_COST = 50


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
        self._prepared: dict[str, Preparation] = {}
        self._to_prepare: set[str] = set()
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

    def announce(self, cost: float) -> None:
        """States the expected time for so many greedy games' worth of work."""
        self._timing.announce(cost)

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
        sharing: dict[str, list[Sample]] = {}
        for sample in samples:
            sharing.setdefault(_bots_folder(sample.matchup), []).append(sample)

        def task(together: list[Sample]) -> Task:
            preparation = yield from self._prepare(together[0].matchup)
            for sample in together:
                sample.preparation = preparation
            tasks.appendleft(
                self._play(each, group, watch) for each in together for group in range(each.matchup.group_count)
            )

        tasks: deque[Iterator[Task]] = deque([map(task, sharing.values())])
        self._carry_out(tasks)
        return samples

    def prepared(self, matchup: Matchup) -> Preparation:
        """For its bots under its rules, without playing its games."""

        def task() -> Task:
            yield from self._prepare(matchup)

        self._compile([matchup])
        self.progress.plan(self._cost_to_prepare(matchup))
        self._carry_out(deque([iter([task()])]))
        return self._prepared[_bots_folder(matchup)]

    def results(self, matchup: Matchup, works: Sequence[Work], doing: str) -> list[bytes]:
        """Of other work under its rules."""
        results: list[bytes] = []

        def task() -> Task:
            results[:] = yield [_Request(work, _games_folder(matchup, doing), doing) for work in works]

        self.progress.plan(sum(work.cost for work in works))
        self.progress.doing(doing)
        self._carry_out(deque([iter([task()])]))
        return results

    def _plan(self, matchups: Sequence[Matchup]) -> None:
        self._variants |= dict.fromkeys(matchup.variant for matchup in matchups)
        for bot in dict.fromkeys(bot for matchup in matchups for bot in matchup.bots):
            check_options([bot], [each.variant for each in matchups if bot in each.bots], self._variants)
            self._timing.keeps_work &= can_keep([bot]) and self._job.keeps_all
            if bot.kind == OWN:
                load_watched(bot, lambda message: warn(self.progress, message))
        cost = sum(matchup.games * game_cost(matchup.bots) + self._cost_to_prepare(matchup) for matchup in matchups)
        self._compile(matchups, play)
        if matchups and not self._timing.seconds_a_game:
            self._timing.seconds_a_game = self._time_a_game(matchups[0])
        self.announce(cost)
        self.progress.plan(cost)

    def _cost_to_prepare(self, matchup: Matchup) -> float:
        """0 from the second time that it is asked."""
        if not matchup.learns or (folder := _bots_folder(matchup)) in self._to_prepare:
            return 0.0
        self._to_prepare.add(folder)
        return usual_cost(matchup.effort.name, matchup.variant.players)

    def _compile(self, matchups: Sequence[Matchup], *also: Entry[..., Any]) -> None:
        entries = [kind_of(bot).choose for each in matchups for bot in each.bots if bot.kind != OWN]
        entries += [*also, *(ENTRIES if any(each.learns for each in matchups) else ())]
        entries += [interpreter for each in matchups if each.variant.house_rules]
        if self._is_local:
            compile_ahead(entries, self.progress, min(self._runner.threads(), core_count()))

    def _time_a_game(self, matchup: Matchup) -> float:
        """Seconds on one thread for a greedy game's worth of work, from a few games that count for nothing else."""
        quick = [bot for bot in matchup.bots if bot.cost <= _PROBE_COST / 4] or [parse_bot("untrained")]
        probe = replace(matchup, bots=(max(quick, key=lambda bot: bot.cost),) * len(matchup.bots), keeps_rows=False)
        batch = batch_of(probe, range(min(50, int(_PROBE_COST / game_cost(probe.bots)))))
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

    def _prepare(self, matchup: Matchup) -> Generator[list[_Request], list[bytes], Preparation]:
        """Its work stays in the cache, so the next time every step is found there."""
        folder, variant = _bots_folder(matchup), matchup.trained_on or matchup.variant
        if folder in self._prepared or not matchup.learns:
            return self._prepared.setdefault(folder, Preparation())
        steps, planned = prepare(variant, matchup.effort.name), usual_cost(matchup.effort.name, variant.players)
        works = next(steps)
        while True:
            self.progress.plan(sum(work.cost for work in works) - planned)
            requests = [_Request(work, folder, f"Checking the bots under {variant.label}") for work in works]
            if not planned and isinstance(works[0], Pass) and self._kept(requests[0]) is None:
                self._timing.tell_of_practice(variant.label, works[0].cost)
            try:
                works, planned = steps.send((yield requests)), 0
            except StopIteration as done:
                return self._prepared.setdefault(folder, done.value)

    def _play(self, sample: Sample, group: int, watch: Watch | None) -> Task:
        matchup, doing = sample.matchup, f"Playing {sample.matchup.variant.label}"
        folder, own = _games_folder(matchup, matchup.bots), tuple(bot for bot in matchup.bots if bot.kind == OWN)
        batches = (batch_of(matchup, deals, sample.preparation.learned) for deals in matchup.batches_of(group))
        for packed in (yield [_Request(batch, folder, doing, own) for batch in batches]):
            sample.add(group, BatchResult.unpack(packed))
        if watch:
            watch(sample)

    def _carry_out(self, tasks: deque[Iterator[Task]]) -> None:
        """Starts a new task only when there is room for more work, so memory stays flat. A task may add others."""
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
                elif not tasks:
                    break
                elif task := next(tasks[0], None):
                    go_on(_Waiting(task), None)
                else:
                    tasks.popleft()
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
        if self._job.lost_work and not self._has_told_of_lost_work:
            self._has_told_of_lost_work = True
            self.progress.say("Cannot write to the cache; is the disk full? Going on without keeping finished games.")


def _runner(jobs: int | None, cluster: str | None, progress: Progress) -> Runner:
    if cluster is None:
        return Threads(jobs)
    from intrigo_balance.simulation.cluster import Cluster  # Dask is an extra, and slow to import

    return Cluster(cluster, progress)


def _games_folder(matchup: Matchup, what: object) -> str:
    """Kept beyond the report, unless a user's bot plays: that may read files of which the cache knows nothing."""
    shelf = "work" if any(bot.kind == OWN for bot in matchup.bots) else "games"
    return f"{shelf}/" + key_of(__version__, code_fingerprint(), pack_rules(matchup.variant), matchup.seed, what)


def _bots_folder(matchup: Matchup) -> str:
    """Matchups with the same one share their preparation. Bots that never adapt need none."""
    rules = pack_rules(matchup.trained_on or matchup.variant)
    return "bots/" + key_of(__version__, code_fingerprint(), rules, matchup.effort.name) if matchup.learns else ""
