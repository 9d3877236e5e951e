"""What the checks of `--robust` found, in words and as a table."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from pandas import DataFrame

from intrigo_balance.analysis.fairness import clear_edge
from intrigo_balance.catalog.metrics import Metric
from intrigo_balance.reporting import overview
from intrigo_balance.reporting.findings import says
from intrigo_balance.reporting.numbers import rough
from intrigo_balance.reporting.parts import label_of, occurs
from intrigo_balance.reporting.phrases import phrase
from intrigo_balance.reporting.render.document import Block, Bullets, Heading, Note
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.studies.compare import Comparison
from intrigo_balance.studies.robustness import FAIR_SHARE, OWN_FIGURE, Recheck
from intrigo_balance.variant.wording import counted, listed


def standing(rechecks: Sequence[Recheck]) -> str:
    """Completes "It ...", or is "" where nothing was checked."""
    if not rechecks:
        return ""
    differs, unclear, holds = ([e.check for e in rechecks if e.support == s] for s in ("differs", "unclear", "holds"))
    parts = [f"does not hold with {listed(differs, 'or')}"] if differs else []
    if unclear[2:] and not holds:
        parts.append("could not be confirmed by " + ("the other checks" if differs else "any check"))
    elif unclear:
        parts.append(f"could not be confirmed with {listed(unclear, 'or')}")
    return ", and ".join(parts) or "holds everywhere we checked"


def own_figures(comparison: Comparison) -> list[Block]:
    """For a variant with nothing to compare it to: how each headline figure fares."""
    if not comparison.robust or comparison.samples[1:]:
        return []
    (sample,) = comparison.samples
    told: dict[str, list[str]] = defaultdict(list)  # by theme
    seat = overview.seats(sample).metric  # the one furthest from fair speaks for them all
    headline = [
        seat if e.topic == "seats" and e not in comparison.settings.focus else e for e in comparison.settings.headline
    ]
    held: dict[str, bool] = {}  # by theme: whether every check confirms it
    for metric in (each for each in dict.fromkeys(headline) if occurs(each, [sample])):
        against = FAIR_SHARE if (label_of(sample), FAIR_SHARE, metric.name) in comparison.rechecks else OWN_FIGURE
        rechecks = comparison.rechecks.get((label_of(sample), against, metric.name), [])
        if differs := [each for each in rechecks if each.support == "differs"]:
            told[phrase(metric).theme].append(_exceptions(sample, metric, differs, against))
        elif rechecks:
            theme = phrase(metric).theme
            held[theme] = held.get(theme, True) and all(each.support == "holds" for each in rechecks)
    sure, unsure = ([theme for theme in held if held[theme] == kind and theme not in told] for kind in (True, False))
    items = [text for texts in told.values() for text in texts]
    items += [f"Every check confirms the figures on {listed(sure)}."] if sure else []
    if unsure:
        items.append(f"No check rules out the figures on {listed(unsure, 'or')}, but some could not confirm them.")
    return [Heading("Does it hold?"), Bullets(items), Note("robustness.csv has the result of every check.")]


def _exceptions(sample: Sample, metric: Metric, differs: Sequence[Recheck], against: str) -> str:
    """The report's figure, and then that of each check with which it does not hold."""
    ours = overview.value(sample, metric)
    if against == OWN_FIGURE:
        opening = f"{says(metric, ours)}. The figure"
        figures = [rough(ours + each.change.estimate, metric) for each in differs]
    else:
        edge = clear_edge(sample, metric)
        how = "not clearly off" if not edge else "over" if edge > 0 else "under"
        opening = f"{says(metric, ours)}, which is {how} a fair share. That"
        figures = [_from_fair(each.change.estimate) for each in differs]
    named = [replace(each, check=f"{each.check} ({text})") for each, text in zip(differs, figures, strict=True)]
    return f"{opening} {standing(named)}."


def _from_fair(edge: float) -> str:
    points = round(100 * edge)
    return f"{counted(abs(points), 'point')} {'over' if points > 0 else 'under'}" if points else "a fair share"


def robustness_notes(comparison: Comparison) -> list[Block]:
    if not comparison.robust:
        return []
    checks = dict.fromkeys(each.check for rechecks in comparison.rechecks.values() for each in rechecks)
    text = f"Findings were checked again with {listed(checks)}, one change at a time." if checks else ""
    games = comparison.samples[0].matchup.games
    fewer = {check: again[0].matchup.games for check, again in comparison.checks.items()}
    if sizes := [f"{count:,} with {check}" for check, count in fewer.items() if 4 * count < games]:
        text += f" Slow checks had fewer games, and so confirm less: {listed(sizes)}."
    left_out = "; ".join(f"{check} ({why})" for check, why in comparison.checks_left_out.items())
    return [Note(f"{text} Not checked: {left_out}." if left_out else text)]


def robustness_frame(comparison: Comparison) -> DataFrame:
    rows = [
        (variant, metric, each.check, each.change.estimate, each.change.low, each.change.high, each.support, against)
        for (variant, against, metric), rechecks in comparison.rechecks.items()
        for each in rechecks
    ]
    return DataFrame(rows, columns=["variant", "metric", "check", "difference", "low", "high", "standing", "against"])
