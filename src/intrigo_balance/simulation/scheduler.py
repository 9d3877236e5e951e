"""Gets matchups played: compiles what they need, prepares their bots, and says which work there is to do."""

from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import replace
from types import TracebackType
from typing import Any, Self

import numba
import numpy as np

from intrigo_balance.bots.expert.adapting import Pass
from intrigo_balance.bots.kind import Work, kind_of
from intrigo_balance.bots.options import check_options
from intrigo_balance.bots.watchdog import load_watched
from intrigo_balance.cache import Job, key_of
from intrigo_balance.catalog.bot_names import parse_bot
from intrigo_balance.catalog.bots import OWN
from intrigo_balance.native.ahead import compile_ahead
from intrigo_balance.native.jit import Entry
from intrigo_balance.native.sources import code_fingerprint
from intrigo_balance.native.stored import compiled_folder
from intrigo_balance.progress import Progress, warn
from intrigo_balance.rules.written.interpreter import interpreter
from intrigo_balance.simulation.batch import BatchResult, batch_of, pack_rules, time_batch
from intrigo_balance.simulation.dispatch import Dispatcher, Request, Task
from intrigo_balance.simulation.failure import RuleFailure
from intrigo_balance.simulation.loop import play
from intrigo_balance.simulation.matchup import Matchup, game_cost
from intrigo_balance.simulation.own_games import can_keep
from intrigo_balance.simulation.preparing import ENTRIES, Preparation, prepare, usual_cost
from intrigo_balance.simulation.runners import Runner, Threads, core_count
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.simulation.timing import Timing
from intrigo_balance.variant import Variant
from intrigo_balance.version import __version__

_PROBE_COST = 50


Watch = Callable[[Sample], None]


class Scheduler:
    def __init__(self, jobs: int | None = None, cluster: str | None = None, progress: Progress | None = None) -> None:
        self.progress = progress or Progress()
        self._runner = _runner(jobs, cluster, self.progress)
        self._job = Job()
        self._job.claim(f"compiled/{compiled_folder().name}")
        self._dispatcher = Dispatcher(self._runner, self._job, self.progress)
        self._entries: list[Entry[..., Any]] = []
        self._is_local = cluster is None
        self._expected = Counter[Matchup]()
        self._prepared: dict[str, Preparation] = {}
        self._to_prepare: set[str] = set()
        self._variants: dict[Variant, None] = {}
        self._timing = Timing(self.progress, self._runner.threads)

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

    def will_need(self, *entries: Entry[..., Any]) -> None:
        """So that they are compiled beside the first games' code, and not one by one later."""
        self._entries += entries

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
        self._dispatcher.carry_out(tasks)
        return samples

    def prepared(self, matchup: Matchup) -> Preparation:
        """For its bots under its rules, without playing its games."""

        def task() -> Task:
            yield from self._prepare(matchup)

        self._compile([matchup])
        self.progress.plan(self._cost_to_prepare(matchup))
        self._dispatcher.carry_out(deque([iter([task()])]))
        return self._prepared[_bots_folder(matchup)]

    def results(self, matchup: Matchup, works: Sequence[Work], doing: str) -> list[bytes]:
        """Of other work under its rules."""
        results: list[bytes] = []

        def task() -> Task:
            results[:] = yield [Request(work, _games_folder(matchup, doing), doing) for work in works]

        self.progress.plan(sum(work.cost for work in works))
        self.progress.doing(doing)
        self._dispatcher.carry_out(deque([iter([task()])]))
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
            compile_ahead([*entries, *self._entries], self.progress, min(self._runner.threads(), core_count()))

    def _time_a_game(self, matchup: Matchup) -> float:
        """Seconds on one thread for a greedy game's worth of work, from a few games that count for nothing else."""
        quick = [bot for bot in matchup.bots if bot.cost <= _PROBE_COST / 4] or [parse_bot("untrained")]
        probe = replace(matchup, bots=(max(quick, key=lambda bot: bot.cost),) * len(matchup.bots), keeps_rows=False)
        batch = batch_of(probe, range(min(50, int(_PROBE_COST / game_cost(probe.bots)))))
        return self._dispatcher.result_of(self._runner.submit(batch, time_batch)) / batch.cost

    def _prepare(self, matchup: Matchup) -> Generator[list[Request], list[bytes], Preparation]:
        """Its work stays in the cache, so the next time every step is found there."""
        folder, variant = _bots_folder(matchup), matchup.trained_on or matchup.variant
        if folder in self._prepared or not matchup.learns:
            return self._prepared.setdefault(folder, Preparation())
        steps, planned = prepare(variant, matchup.effort.name), usual_cost(matchup.effort.name, variant.players)
        works = next(steps)
        while True:
            self.progress.plan(sum(work.cost for work in works) - planned)
            requests = [Request(work, folder, f"Checking the bots under {variant.label}") for work in works]
            if not planned and isinstance(works[0], Pass) and self._dispatcher.kept(requests[0]) is None:
                self._timing.tell_of_practice(variant.label, works[0].cost)
            try:
                works, planned = steps.send((yield requests)), 0
            except StopIteration as done:
                return self._prepared.setdefault(folder, done.value)

    def _play(self, sample: Sample, group: int, watch: Watch | None) -> Task:
        matchup, doing = sample.matchup, f"Playing {sample.matchup.variant.label}"
        folder, own = _games_folder(matchup, matchup.bots), tuple(bot for bot in matchup.bots if bot.kind == OWN)
        batches = (batch_of(matchup, deals, sample.preparation.learned) for deals in matchup.batches_of(group))
        for packed in (yield [Request(batch, folder, doing, own) for batch in batches]):
            sample.add(group, BatchResult.unpack(packed))
        if watch:
            watch(sample)


def _runner(jobs: int | None, cluster: str | None, progress: Progress) -> Runner:
    if cluster is None:
        return Threads(jobs)
    from intrigo_balance.simulation.cluster import Cluster  # Dask is an extra, and slow to import

    return Cluster(cluster, progress)


def _engine() -> tuple[str, ...]:
    """Another compiler may round otherwise, and one rounding can change a game."""
    return __version__, code_fingerprint(), numba.__version__, np.__version__


def _games_folder(matchup: Matchup, what: object) -> str:
    """Kept beyond the report, unless a user's bot plays: that may read files of which the cache knows nothing."""
    shelf = "work" if any(bot.kind == OWN for bot in matchup.bots) else "games"
    return f"{shelf}/" + key_of(_engine(), pack_rules(matchup.variant), matchup.seed, what)


def _bots_folder(matchup: Matchup) -> str:
    """Matchups with the same one share their preparation. Bots that never adapt need none."""
    rules = pack_rules(matchup.trained_on or matchup.variant)
    return "bots/" + key_of(_engine(), rules, matchup.effort.name) if matchup.learns else ""
