"""What all public functions share: their options, and the steps from those to a result."""

import dataclasses
from collections.abc import Callable, Collection, Sequence
from typing import Any, TypedDict

from intrigo_balance.api.bar import following
from intrigo_balance.api.result import Out, Result, Sources, csv_style
from intrigo_balance.catalog.bots import Bots
from intrigo_balance.catalog.hints import hint
from intrigo_balance.errors import InputError
from intrigo_balance.progress import Progress, warn
from intrigo_balance.reporting.render.document import Report
from intrigo_balance.reporting.render.folder import check_folder
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.settings import MOST_JOBS, Settings, read_focus, whole_number


@dataclasses.dataclass(frozen=True)
class Later:
    """An `out` that is only checked. The caller shows the verdict first, and then writes the report."""

    out: Out


class Options(TypedDict, total=False):
    """As the command line's options of the same names."""

    effort: str
    games: int | None
    seed: int
    bots: Bots
    seating: str | None
    jobs: int | None
    cluster: str | None
    progress: Progress | bool | None
    out: Out | Later | None
    csv: str
    focus: str | Sequence[str] | None


def conduct(
    study: Callable[[Scheduler, Settings], Report],
    options: Options,
    sources: Sources,
    more_files: Collection[str] = (),
) -> Result:
    """Checks the options, plays, and writes the report if `out` is given.

    The report may hold `more_files` than the usual.
    """
    _refuse_unknown(options)
    chosen: dict[str, Any] = dict(options)
    jobs, cluster, progress, out = (chosen.pop(name, None) for name in ("jobs", "cluster", "progress", "out"))
    csv, focus = csv_style(chosen.pop("csv", "standard")), read_focus(chosen.pop("focus", None), sources.variants)
    settings = Settings(**chosen, focus=focus).for_rules(sources.variants)
    jobs = None if jobs is None else whole_number(jobs, "--jobs", 1, MOST_JOBS)
    if out is not None:
        check_folder(sources.folder(out.out if isinstance(out, Later) else out), sources.inputs, more_files)
    with following(progress) as follower:
        for warning in dict.fromkeys(each for rules in sources.variants for each in rules.warnings):
            warn(follower, f"Warning: {warning}")
        with Scheduler(jobs, cluster, follower) as scheduler:
            result = Result(study(scheduler, settings), scheduler, sources)
        if out is not None and not isinstance(out, Later):
            follower.doing("Writing the report")
            result.write(out, csv)
    return result


def _refuse_unknown(options: Options) -> None:
    known = list(Options.__annotations__)
    for name in options:
        if name not in known:
            advice = " To change a rule, use Variant.with_rules." if name.startswith("set") else hint(name, known)
            raise InputError(
                f"This function has no option {name!r}.{advice} Besides its own arguments it takes {', '.join(known)}."
            )
