"""Reading aims and targets: what the user wants of a metric. `check` uses this, so it loads no engine."""

import contextlib
import math
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from intrigo_balance import numerals
from intrigo_balance.catalog.aims import NAMED_AIMS, Side
from intrigo_balance.catalog.hints import bare, hint
from intrigo_balance.catalog.metrics import METRICS, Metric, metric_named
from intrigo_balance.catalog.words import quoted
from intrigo_balance.errors import InputError
from intrigo_balance.variant import Variant, changed_keys

Goals = str | Sequence[str] | Mapping[str, object]
Loader = Callable[[str], Variant]

ROUNDING = 1e-9
_TARGET = re.compile(r"([^<>=]+)(<=|>=|==|<|>|=)([^<>=].*)")
_RANGE = re.compile(r"(.*[^./\\])\.\.([^/\\].*)")  # the dots of a path stand beside a slash
_DASHED_RANGE = re.compile(r"([0-9.,]+ ?%?) ?- ?([0-9.,]+ ?%?)")


class NoBaseline(InputError):
    """An aim is held against the baseline, and there is none."""


@dataclass(frozen=True)
class Limit:
    """The metric must lie above (`side` 1) or below (-1) the bound, or within `allowance` of it.

    A named aim has an allowance below zero, since it asks for a change that a table would notice.
    """

    side: Side
    bound: float | Variant
    allowance: float = 0.0
    strict: bool = False


@dataclass(frozen=True)
class Target:
    text: str
    metric: Metric
    limits: tuple[Limit, ...]
    is_relative: bool = False  # to the baseline alone
    needs_winners: bool = False  # rules that leave many games unfinished miss it

    @property
    def is_named(self) -> bool:
        return self.text in NAMED_AIMS

    @property
    def references(self) -> list[Variant]:
        return [limit.bound for limit in self.limits if isinstance(limit.bound, Variant)]


def read_targets(
    goals: Goals, variant: Variant, baseline: Variant | None, load: Loader, where: str, players: int | None = None
) -> list[Target]:
    """From texts such as `shorter` or `rounds=4..5`, or a mapping of metrics to goals: `0.5`, `(4, 5)`, `">=baseline"`.

    Messages name `where` as their source. `players` is the largest table to be played, if that is not the variant's.
    """
    if isinstance(goals, Mapping):
        goals = [_as_text(name, goal) for name, goal in goals.items()]
    texts = list(goals) if isinstance(goals, Iterable) and not isinstance(goals, str) else [goals]
    targets = [_target(str(text), variant, baseline, load, where) for text in texts]
    for number, target in enumerate(targets):
        for seats in (players or variant.players, *(each.players for each in target.references)):
            if not target.metric.exists_at(seats):
                raise InputError(f"{where} {target.text}: a game for {seats} players has no {target.metric.name}.")
        if any((each.metric, each.limits) == (target.metric, target.limits) for each in targets[:number]):
            raise InputError(f"{where} {target.text} is given twice; keep one.")
        _refuse_impossible([each for each in targets if each.metric == target.metric], where)
    return targets


def read_aims(variant: Variant, given: Goals | None, baseline: Variant | None, load: Loader) -> list[Target]:
    """Those `given`, or else the variant's own, less any that need a baseline where there is none."""
    if given is not None:
        return read_targets(() if given in ("none", ["none"]) else given, variant, baseline, load, "--aim")

    def load_beside(name: str) -> Variant:
        """As `extends` does, a path starts from the folder of the file that holds it."""
        near = Path(variant.files[-1]).parent / name if variant.files else None
        return load(str(near) if near and os.path.isfile(near) else name)  # noqa: PTH113 - never raises

    usable: list[str] = []
    for text, place in zip(variant.aims, variant.aim_places, strict=True):
        with contextlib.suppress(NoBaseline):
            read_targets([*usable, text], variant, baseline, load_beside, f"{place}: aims")
            usable.append(text)
    return read_targets(usable, variant, baseline, load_beside, "aims")


def _as_text(name: str, goal: object) -> str:
    text = "..".join(map(str, goal)) if isinstance(goal, tuple | list) else str(goal).strip()
    return f"{name}{'' if text.startswith(tuple('<>=')) else '='}{text}"


def _target(typed: str, variant: Variant, baseline: Variant | None, load: Loader, where: str) -> Target:
    plain = typed.strip().strip("'\"")  # Windows passes single quotes on
    for spelling, sign in (("≥", ">="), ("≤", "<="), ("=>", ">="), ("=<", "<=")):
        plain = plain.replace(spelling, sign)
    if name := next((name for name in NAMED_AIMS if bare(name) == bare(plain)), None):
        metric, side = METRICS[NAMED_AIMS[name][0]], NAMED_AIMS[name][1]
        limit = Limit(side, _baseline(baseline, f"{where} {name}"), -metric.margin, strict=True)
        return Target(name, metric, (limit,), is_relative=True)
    if not (found := _TARGET.fullmatch(plain)):
        advice = (
            hint(plain, NAMED_AIMS) or " Put double quotes round one with < or >, or the shell takes it for a file."
        )
        raise InputError(
            f'{where}: expected an aim such as shorter, or a metric and a goal as in rounds=4..5 or "hires>=9", '
            f"not {quoted(typed)}.{advice} `intrigo-balance list` shows the aims."
        )
    metric = metric_named(found[1].strip(), where, [variant, baseline or variant])
    sign, goal = found[2].replace("==", "="), found[3].strip()
    text = f"{metric.name}{sign}{goal}"
    ends = _RANGE.fullmatch(goal) or _DASHED_RANGE.fullmatch(numerals.with_hyphens(goal))
    try:
        bounds = [_bound(end.strip(), metric, baseline, load) for end in (ends.groups() if ends else [goal])]
    except InputError as error:
        raise type(error)(f"{where} {text}: {error}") from None
    is_relative = all(isinstance(each, Variant) and baseline and not changed_keys(each, baseline) for each in bounds)
    if ends and sign != "=":
        raise InputError(f"{where} {text}: a range goes with =, as in {metric.name}={goal}.")
    if sign != "=":
        return Target(text, metric, (Limit(1 if ">" in sign else -1, bounds[0], strict="=" not in sign),), is_relative)
    low, high, allowance = bounds[0], bounds[-1], 0.0 if ends else metric.margin
    if isinstance(low, float) and isinstance(high, float) and low > high:
        raise InputError(f"{where} {text}: the range runs backwards; put the lower end first.")
    return Target(text, metric, (Limit(1, low, allowance), Limit(-1, high, allowance)), is_relative)


def _baseline(baseline: Variant | None, subject: str) -> Variant:
    if baseline is None:
        raise NoBaseline(f"{subject} needs rules to compare with: name them with --baseline.")
    return baseline


def _bound(text: str, metric: Metric, baseline: Variant | None, load: Loader) -> float | Variant:
    if text.lower() == "baseline":
        return _baseline(baseline, "that")
    if (value := numerals.fraction(text)) is None:
        try:
            return load(text)
        except InputError as error:
            raise InputError(f"{quoted(text)} is not a number, nor baseline, nor a usable variant: {error}") from None
    if "%" in text and metric.unit != "share":
        raise InputError(f"{metric.name} is not a share; leave out the %.")
    if metric.unit == "share" and not 0 <= value <= 1:
        raise InputError(f"{metric.name} is a share, from 0 to 1; write a half as 0.5 or 50%.")
    if value < 0:
        raise InputError(f"{metric.name} is never below 0.")
    return value


def _refuse_impossible(targets: Sequence[Target], where: str) -> None:
    """They are all about one metric."""
    metric = targets[0].metric
    edges = {1: [0.0], -1: [1.0 if metric.unit == "share" else math.inf]}
    for limit in (limit for target in targets for limit in target.limits):
        if not isinstance(limit.bound, Variant):
            edges[limit.side].append(limit.bound + limit.side * (2 * ROUNDING * limit.strict - limit.allowance))
    relative = [limit for target in targets if target.is_relative for limit in target.limits]
    is_torn = any(a.side != b.side and a.strict and b.allowance <= 0 for a in relative for b in relative)
    if is_torn or max(edges[1]) > min(edges[-1]) + ROUNDING:
        raise InputError(f"{where}: no game can have {' and '.join(target.text for target in targets)}.")
