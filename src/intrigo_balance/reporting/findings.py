"""Differences as sentences for a table, and as a forest plot."""

import math
import re
from collections.abc import Sequence

from pandas import DataFrame

from intrigo_balance.analysis.comparison import Difference
from intrigo_balance.reporting.numbers import rough, signed
from intrigo_balance.reporting.render.document import (
    Block,
    Bullets,
    Chart,
    Forest,
    ForestRow,
    Note,
    Paragraph,
)
from intrigo_balance.studies.compare import Comparison
from intrigo_balance.variant.wording import listed

_EXPLORATORY_SHOWN = 5
_OF_WINNERS = ("conditions", "areas", "seats", "places", "bots", "endings")
RESTATES_OTHERS = ("ledger", "rates", "players", "winners")


def sentence(difference: Difference) -> str:
    metric, size, is_up = difference.metric, abs(difference.change.estimate), difference.change.estimate > 0
    both = f"{rough(difference.estimate, metric)} against {rough(difference.baseline, metric)}"
    if difference.basis == "fair share":
        ours, theirs = difference.estimate * difference.players, difference.baseline * difference.players
        return f"{metric.label} {ours:.2f} times a fair share of games, against {theirs:.2f} times."
    if difference.basis:
        return (
            f"{metric.label}: {rough(difference.estimate, metric)}. Allowing for the number of players and rounds "
            f"that is {'high' if is_up else 'low'}: the baseline would give {rough(difference.baseline, metric)}."
        )
    if metric.event and size > 0.4:
        return f"Far {'more' if is_up else 'less'} often, a game {metric.event}: {both}."
    if metric.event:
        return f"About one {'more game' if is_up else 'game fewer'} in {round(1 / size):,} {metric.event}: {both}."
    if metric.change:
        words = re.sub(r"<(\w+)\|(\w+)>", r"\1" if is_up else r"\2", metric.change)
        return f"{words.format(rough(size, metric))}: {both}."
    return f"{metric.label}: {'up' if is_up else 'down'}, {both}."


def ranked(differences: Sequence[Difference], headline: bool) -> list[Difference]:
    """Those that are higher or lower, largest first."""
    found = [each for each in differences if each.metric.headline == headline and each.verdict in ("higher", "lower")]
    return sorted(found, key=lambda each: -each.size)


def findings(comparison: Comparison, differences: Sequence[Difference], brief: bool = False) -> list[Block]:
    def told(difference: Difference) -> str:
        small = " That may be too little to notice." if difference.size < 1 else ""
        return sentence(difference) + small + _robustness(comparison, difference)

    # Games without a winner lower every share of wins at once, so that is told first.
    unfinished = next(each for each in differences if each.metric.name == "unfinished")
    opening = ranked([unfinished], headline=False) if unfinished.size >= 1 else []
    untold = _OF_WINNERS if 1 in (unfinished.estimate, unfinished.baseline) else ()
    differences = [each for each in differences if each.metric.topic not in untold and each not in opening]
    headline = opening + ranked(differences, headline=True)
    blocks: list[Block] = [Bullets([told(each) for each in headline], numbered=True)] if headline else []
    if not headline:
        blocks.append(Paragraph("These games show no clear change in any headline figure."))
    same = [each for each in differences if each.metric.headline and each.verdict == "same"]
    if same:
        names = "; ".join(_name(each) + _robustness(comparison, each, bracketed=True) for each in same)
        blocks.append(Paragraph(f"{names}.", "No change that a table would notice:"))
    if unclear := [each for each in differences if each.metric.headline and each.verdict == "unclear"]:
        names = "; ".join(_name(each) + _games_needed(each) for each in unclear)
        blocks.append(Paragraph(f"{names}.", "Can't tell yet:"))
    others = [each for each in ranked(differences, headline=False) if each.metric.topic not in RESTATES_OTHERS]
    if others and not brief:
        blocks.append(Paragraph("The largest changes among the other figures, as leads to follow up:", "Exploratory."))
        blocks.append(Bullets([told(each) for each in others[:_EXPLORATORY_SHOWN]]))
    return blocks


def _name(difference: Difference) -> str:
    return difference.metric.label[0].lower() + difference.metric.label[1:]


def _games_needed(difference: Difference) -> str:
    return f" (try {difference.games_needed:,} games)" if difference.games_needed else ""


def _robustness(comparison: Comparison, difference: Difference, bracketed: bool = False) -> str:
    is_checked = comparison.baseline is not None and difference.against == comparison.baseline.matchup.variant.label
    rechecks = comparison.rechecks.get((difference.variant, difference.metric.name)) if is_checked else None
    if not rechecks:
        return ""
    differs, unclear = ([each.check for each in rechecks if each.standing == kind] for kind in ("differs", "unclear"))
    parts = [f"does not hold with {listed(differs, 'or')}"] if differs else []
    parts += [f"could not be confirmed with {listed(unclear, 'or')}"] if unclear else []
    text = ", and ".join(parts) or "holds everywhere we checked"
    return f" ({text})" if bracketed else f" It {text}."


def robustness_notes(comparison: Comparison) -> list[Block]:
    if not comparison.robust:
        return []
    checks = dict.fromkeys(each.check for rechecks in comparison.rechecks.values() for each in rechecks)
    text = f"Findings were checked again with {listed(checks)}, one change at a time." if checks else ""
    left_out = "; ".join(f"{check} ({why})" for check, why in comparison.checks_left_out.items())
    return [Note(f"{text} Not checked: {left_out}." if left_out else text)]


def robustness_frame(comparison: Comparison) -> DataFrame:
    rows = [
        (variant, metric, each.check, each.change.estimate, each.change.low, each.change.high, each.standing)
        for (variant, metric), rechecks in comparison.rechecks.items()
        for each in rechecks
    ]
    return DataFrame(rows, columns=["variant", "metric", "check", "difference", "low", "high", "standing"])


def forest(name: str, title: str, differences: Sequence[Difference], by_variant: bool = False) -> list[Block]:
    """Within each variant, or each family of metrics, the largest first."""

    def group(each: Difference) -> str:
        return (
            f"{each.variant} against {each.against}"
            if by_variant
            else "Headline"
            if each.metric.headline
            else "Exploratory"
        )

    known = [each for each in differences if math.isfinite(each.adjusted.high - each.adjusted.low)]
    groups = list(dict.fromkeys(map(group, known)))
    rows = []
    for each in sorted(known, key=lambda each: (groups.index(group(each)), -each.size)):
        span = each.adjusted.scaled(1 / each.metric.margin)
        text = signed(each.change.estimate, each.metric)
        rows.append(ForestRow(each.metric.label, span.estimate, span.low, span.high, each.verdict, text, group(each)))
    axis = "Difference, in multiples of the smallest change that a table would notice"
    return [Chart(name, title, Forest(rows, axis))] if rows else []


VERDICTS_NOTE = Note(
    "Verdicts. Same: the whole interval is too small for a table to notice. Higher or lower: it leaves out "
    "zero. Unclear: neither. They use intervals widened for the number of comparisons, as the chart does."
)
