"""`--focus`: the answer on the figures that were asked about, and their charts, before all else in a report."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial, reduce
from itertools import zip_longest
from operator import add

from intrigo_balance.analysis import fairness
from intrigo_balance.analysis.estimates import jackknife
from intrigo_balance.analysis.intervals import Interval
from intrigo_balance.catalog.metrics import Metric, card_metric
from intrigo_balance.reporting import findings as said
from intrigo_balance.reporting import overview
from intrigo_balance.reporting.changes import Changes
from intrigo_balance.reporting.findings import Finding, lower
from intrigo_balance.reporting.numbers import rough
from intrigo_balance.reporting.parts import label_of, measured, occurs, players_text, series, series_by_sample, topic
from intrigo_balance.reporting.render.document import Block, Chart, Paragraph, Report, Verdict
from intrigo_balance.reporting.render.plots import Bars, Panels
from intrigo_balance.reporting.whom import CASUAL, Whom
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.studies.compare import Comparison
from intrigo_balance.variant.wording import listed

_NEGLECTED = 0.5  # of the hires of an average other pile
_CARDS_NAMED = 3


def lead_with(report: Report, answers: Sequence[str], charts: Sequence[Chart]) -> Report:
    """The first answer becomes the verdict. What is left of the old one follows, then the notes and the charts."""
    if not answers:
        return report
    charts = [replace(chart, name=f"focus_{number}") for number, chart in enumerate(charts, 1)]

    def led(blocks: Sequence[Block]) -> list[Block]:
        verdict, *rest = blocks
        assert isinstance(verdict, Verdict)
        text = verdict.text.removesuffix(".")
        left = ". ".join(each for each in text.split(". ") if not any(each in answer for answer in answers))
        notes = next((at for at, each in enumerate(rest) if not isinstance(each, Paragraph)), len(rest))
        besides = [Paragraph(f"{left}.", "Besides:")] if left else []
        return [Verdict(answers[0]), *map(Paragraph, answers[1:]), *besides, *rest[:notes], *charts, *rest[notes:]]

    return replace(report, blocks=led(report.blocks), summary=led(report.summary))


def focused(report: Report, comparison: Comparison) -> Report:
    """For a report on some variants, with or without a baseline."""
    focus, variants = comparison.settings.focus, comparison.variants
    changes: list[Changes | None] = [Changes(comparison, each) for each in comparison.against_baseline]
    answers = [
        f"{label_of(sample)}: " * (len(variants) > 1) + _answer(metric, Whom(sample, comparison.casual), against)
        for metric in focus
        for sample, against in zip_longest(variants, changes)
    ]
    return lead_with(report, answers, [_chart(metric, comparison) for metric in focus])


def span(metric: Metric, figures: Mapping[str, Interval]) -> str:
    """The answer for a report on many settings or matches. `figures` are by their names."""
    known = {name: each.estimate for name, each in figures.items() if not math.isnan(each.estimate)}
    if not known:
        return _no_figure(metric)
    least, most = (pick(known, key=known.__getitem__) for pick in (min, max))
    if known[least] == known[most]:
        return Finding(metric, f"{said.says(metric, known[most])} throughout.").text
    text = f"{said.says(metric, known[most])} at most ({most}), and {rough(known[least], metric)} at least ({least})."
    return Finding(metric, text).text


def bars(metric: Metric, figures: Mapping[str, Interval]) -> Chart:
    plot = Bars(list(figures), [series("", figures.values())], "", metric.unit == "share", horizontal=True)
    return Chart("focus", metric.label, plot)


def _no_figure(metric: Metric) -> str:
    return f"These games give no figure for {metric.name}."


def _answer(metric: Metric, whom: Whom, changes: Changes | None) -> str:
    sample = whom.sample
    if math.isnan(measured(sample, metric).estimate):
        return _no_figure(metric)
    difference = next((e for e in changes.differences if e.metric.name == metric.name), None) if changes else None
    has_winners, found = overview.has_winners(sample), []
    if changes and difference and not math.isnan(difference.baseline):
        found.append(changes.answer(difference))
    if metric.name == "last_mover_wins" and has_winners:
        found.append(whom.figure(partial(overview.turn_order, has_shrunk=bool(changes and changes.has_shrunk))))
        found += _last_players_ways(whom)
    elif not found:
        found.append(whom.figure(partial(_own_figure, metric)))
    if metric.topic == "seats" and has_winners:
        found.append(whom.figure(overview.seats))
    if metric.family == "CARD_hires":
        found += _use(metric.card, whom, changes)
    return " ".join(map(str, found))


def _own_figure(metric: Metric, sample: Sample) -> Finding:
    found = measured(sample, metric)
    low, high = (rough(end, metric) for end in (found.low, found.high))
    doubt = f" (probably {low} to {high})" if low != high and math.isfinite(found.high - found.low) else ""
    return Finding(metric, f"{said.says(metric, found.estimate)}{doubt}.")


def _ways(samples: Sequence[Sample]) -> list[Metric]:
    """In which the last player makes their own winning move, the commonest first."""
    ways = [metric for metric in topic("last_mover", samples) if occurs(metric, samples)]
    return sorted(ways, key=lambda metric: -overview.value(samples[0], metric))


def _way(metric: Metric) -> str:
    return metric.label.removeprefix("The last player wins by ")


def _last_players_ways(whom: Whom) -> list[Finding]:
    def tell(sample: Sample) -> list[Finding]:
        if not (ways := _ways([sample])):
            return []
        cards = [metric for metric in ways if metric.card]
        named = [*cards[:_CARDS_NAMED], *(metric for metric in ways if not metric.card)]
        parts = [f"with {_way(metric)} in {overview.figure(sample, metric)}" for metric in named]
        parts[0] += " of all games"
        if rest := sum(overview.value(sample, metric) for metric in cards[_CARDS_NAMED:]):
            parts.insert(_CARDS_NAMED, f"with other hires in {rough(rest, ways[0])}")
        return [Finding(named[0], f"The last player clinches it {listed(parts)}.", also=tuple(named[1:]))]

    found, sample = whom.figures(tell), whom.sample
    rest = overview.value(sample, "last_mover_wins") - sum(overview.value(sample, way) for way in _ways([sample]))
    if found and rest >= 0.005:  # or the figures would not add up to the last player's wins
        rules = sample.matchup.variant
        others = " or in the market" * bool(overview.value(sample, "decided_by_market"))
        others += " or on points" * (rules.victory.at_max_rounds == "most_points")
        return [found[0].with_remark(f"Their other wins come by a rival's move{others}.")]
    return found


def _is_neglected(sample: Sample, card: str) -> bool | None:
    """Whether it is hired under half as often as the average other pile. None where the games can't tell."""
    piles = [pile.name for pile in sample.matchup.variant.piles if pile.prices]
    others = [jackknife(sample, card_metric(name, "hires")) for name in piles if name != card]
    if card not in piles or not others:
        return None
    bar = reduce(lambda one, other: one.combined(other, add), others) * (_NEGLECTED / len(others))
    lead = (jackknife(sample, card_metric(card, "hires")) - bar).interval()
    return True if lead.high < 0 else False if lead.low > 0 else None


def _use(card: str, whom: Whom, changes: Changes | None) -> list[Finding]:
    """Is the card in regular use, and did these rules bring that about?"""

    def tell(sample: Sample) -> list[Finding]:
        piles = [pile.name for pile in sample.matchup.variant.piles if pile.prices]
        others = [overview.value(sample, card_metric(name, "hires")) for name in piles if name != card]
        if card not in piles or not others:
            return []
        before = changes.theirs if changes else None
        if before and whom.casual and sample is not whom.sample:
            before = whom.casual.samples[label_of(before)]
        was, now = _is_neglected(before, card) if before else None, _is_neglected(sample, card)
        if now is None:
            claim = f"It is too close to call whether the {card} is in regular use"
        elif now:
            claim = f"The {card} is {'still ' if was else ''}neglected"
        elif was:
            claim = f"The {card} is mended, from neglected to in regular use"
        else:
            claim = f"The {card} is in regular use" + (", and needed no mending" if was is False else "")
        metric = card_metric(card, "hires")
        text = f"{claim} (the other piles average {rough(sum(others) / len(others), metric)} hires a game)."
        return [Finding(metric, text, claims=frozenset({claim}))]

    found = tell(whom.sample)
    if found and whom.casual:  # their figure has just been given, so only their conclusion is left to tell
        ((ours,), (theirs,)) = found, tell(whom.casual.samples[label_of(whom.sample)])
        if ours.claims != theirs.claims:
            text = f"Among {whom.players}, {lower(ours.sentence)[:-1]}; among {CASUAL}, {lower(*theirs.claims)}."
            return [replace(ours, sentence=text)]
    return found


def _chart(metric: Metric, comparison: Comparison) -> Chart:
    samples, casual, is_share = comparison.samples, comparison.casual, metric.unit == "share"
    kinds = [series(players_text(samples[0].matchup.bots), (measured(each, metric) for each in samples))]
    if casual:
        kinds.append(series(CASUAL, (measured(each, metric) for each in casual.samples.values())))
    is_one_size = len({each.matchup.variant.players for each in samples}) == 1
    fair = fairness.fair_share(samples[0]) if metric.topic in fairness.TOPICS and is_one_size else None
    plot = Bars([*map(label_of, samples)], kinds, "", is_share, fair, "fair share", horizontal=True)
    if metric.name == "last_mover_wins" and (ways := _ways(samples)):
        title, names = "Their winning move", [_way(each) for each in ways]
    elif metric.card:
        cards = topic(metric.topic, samples)
        ways = [each for each in cards if each.family == metric.family and occurs(each, samples)]
        title, names = "Each card", [each.card for each in ways]
    else:
        ways = []
    if not ways:
        return Chart("focus", metric.label, plot)
    beside = Bars(names, series_by_sample(samples, ways, comparison.baseline), "", is_share, horizontal=True)
    return Chart(
        "focus",
        metric.label,
        Panels([("By who plays", plot), (f"{title}: {kinds[0].label}" if casual else title, beside)]),
    )
