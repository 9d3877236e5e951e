"""The words for findings and caveats. Each sentence is made from the data that its row of a table is made from.

A metric needs no entry here: its label will do.
"""

import math
import re
from collections.abc import Iterable, Sequence

from intrigo_balance.analysis import fairness
from intrigo_balance.analysis.card_use import hires_by_pile, is_neglected
from intrigo_balance.analysis.caveats import Caveat
from intrigo_balance.analysis.findings import Finding, Findings
from intrigo_balance.catalog.metrics import METRICS, Metric
from intrigo_balance.catalog.words import listed
from intrigo_balance.reporting.figures import topic
from intrigo_balance.reporting.numbers import rough, signed, told_apart

CASUAL, FAILS, SCALED = "†", "‡", "*"
MARKS = {
    CASUAL: "Casual players differ.",
    FAILS: "Fails a check of robustness.",
    SCALED: "Scaled to this table: wins by the fair share, money and hires per player and round.",
}
# By a metric's name or its family's, with <up|down>. @ stands for its card.
_GISTS = {
    "minutes": "a <longer|shorter> game",
    "rounds_spread": "a length that varies <more|less>",
    "unfinished": "<more|fewer> games that nobody wins",
    "seat_gap": "<less fair|fairer> seats",
    "ways_gap": "<less|more> balance between the ways to win",
    "won_by_tie_break": "<more|fewer> tie-breaks",
    "kingmaker": "<more|less> kingmaking",
    "close_finish": "<more|fewer> close finishes",
    "crowded_finish": "<more|fewer> finishes with several rivals close",
    "runner_up_short": "<clearer|narrower> wins",
    "early_trailer_wins": "<more|fewer> comebacks",
    "hires": "<more|less> hiring",
    "coin_fight": "<more|fewer> fights over coins",
    "bank_ran_dry": "the bank running dry <more|less> often",
    "ducats_in_play": "<more|fewer> ducats out of the bank",
    "ducats_trailing_bonus": "a <larger|smaller> bonus for trailing",
    "largest_pile": "<larger|smaller> piles of ducats",
    "CARD_price": "a <dearer|cheaper> @",
    "CARD_round": "<later|earlier> hires of the @",
    "CARD_sold_out": "the @ selling out <more|less>",
}
PLURAL = r"((\w+ )?\w+s\b.*)"  # a label that names things to count
# Otherwise the first of these patterns that fits the label makes the gist.
_PATTERNS = (
    (r"((won|decided) .*)", r"<more|fewer> games \1"),
    (r"winning seal: (.*)", r"<more|fewer> wins with \1"),
    (r"(.*) wins(.*)", r"<more|fewer> wins for \1\2"),
    (PLURAL, r"<more|fewer> \1"),
    (r"(.*)", r"<more|less> \1"),
)
_OUT_OF = {"games": "games", "turns": "turns", "asked_turns": "turns", "rooms_scored": "rooms", "hires": "hires"}
_OUT_OF |= {"measured": "games", "traced": "games"}
_CAVEATS = {
    "no_winners": "No game of {variant} finished by round {limit}, so nothing can be said of its winners.",
    "few_winners": "{share:.0%} of the games of {variant} had no winner after round {limit}. Is max_rounds too low?",
    "all_lose": "In {share:.0%} of the games of {variant}, a written rule ends the game with no winner.",
    "never_acts": "The rule {rule} of {variant} never acted in {games:,} games, so no figure here is its doing.",
    "upset": "The bots are out of their depth under {variant}: one {bot} bot won {wins:,} of {games:,} games against "
    "experts, where {fair:,.0f} would be fair. The figures show only how these bots play. Run it with {option}.",
    "unsettled": "The bots were still getting better at {variant} when their practice ended.",
    "rotations": "{asked:,} games were rounded up to {games:,}, to seat each bot everywhere.",
    "waves": "{asked:,} games were rounded up to {games:,}, in whole waves, to reach the precision.",
    "no_deals": "{variant} allows deals, but these bots make none.",
    "seats_kept": "Starting ducats differ by seat, so each player kept one seat, in the order of --bots.",
    "seats_left": "The starting ducats stayed with the seats, while the players moved round. The bot option extra=N "
    "stays with a player.",
    "no_baseline": "With no baseline, some aims of {variant} can't be judged.",
}
_CARD_USE = {  # by whether it was neglected, and is
    (True, True): "still neglected",
    (True, False): "mended, from neglected to in regular use",
    (False, False): "in regular use, and needed no mending",
}


def lower(text: str) -> str:
    return text[:1].lower() + text[1:]


def upper(text: str) -> str:
    return text[:1].upper() + text[1:]


def gist(metric: Metric, direction: int) -> str:
    """`more hiring`, to follow "you want"."""
    text = _GISTS.get(metric.family or metric.name, "").replace("@", metric.card)
    label = lower(metric.label).removesuffix(" a game")
    text = text or next(found.expand(form) for each, form in _PATTERNS if (found := re.fullmatch(each, label)))
    return re.sub(r"<([^|]*)\|([^>]*)>", r"\1" if direction > 0 else r"\2", text)


def gist_of(finding: Finding) -> str:
    """What is gone is not merely less, nor is what is new merely more."""
    text = gist(finding.metric, finding.direction)
    if finding.figure.estimate == 0:
        return re.sub("^(less|fewer) ", "no ", text)
    return text.removeprefix("more ") if finding.is_new else text


def marks(finding: Finding) -> str:
    return CASUAL * finding.is_disputed + FAILS * finding.fails


def both(finding: Finding) -> tuple[str, str]:
    """The figure and the baseline's, as tables and sentences alike show them."""
    pair, metric = (finding.figure.estimate, finding.before), finding.metric
    now, before = told_apart(*pair, metric) if finding.direction else (rough(each, metric) for each in pair)
    return now, "" if math.isnan(finding.before) else before + scaled(finding)


def scaled(finding: Finding) -> str:
    return SCALED * bool(finding.change and finding.change.basis)


def _unit(metric: Metric) -> str:
    if metric.statistic == "gap":
        return " apart"
    if metric.unit == "share":
        return f" of {_OUT_OF.get(metric.per, 'the time')}"
    if metric.unit in ("rounds", "minutes") or metric.per != "games" or not metric.is_compared:
        return "" if metric.family == "CARD_round" else f" {metric.unit}"
    return " a game"


def figures(finding: Finding, has_unit: bool = True) -> str:
    """`14.6 a game, up from 11.8`."""
    now, before = both(finding)
    text = now + _unit(finding.metric) * has_unit + marks(finding)
    if finding.is_new:
        return f"{text}, new"
    if finding.verdict == "same":
        return f"{text}, as before" if now == before else f"{text}, about the same as {before}"
    if finding.verdict == "unclear" and now == before:
        return f"{text}, with no clear change"
    told = {"higher": "up from {}", "lower": "down from {}", "unclear": "not clearly changed from {}"}
    return f"{text}, {told.get(finding.verdict, 'against {}').format(before)}" if before else text


def in_brief(findings: Iterable[Finding]) -> str:
    """`more hiring (14.6, up from 11.8); fewer rounds (...)`."""
    return "; ".join(f"{gist_of(each)} ({figures(each, each.metric.unit == 'minutes')})" for each in findings)


def statement(finding: Finding) -> str:
    """`The last player wins 21% of games, as before`, whether it changed or not."""
    metric = finding.metric
    if math.isnan(finding.figure.estimate):
        return f"These games give no figure for {metric.name}"
    subject = metric.label + ":" * (not metric.label.endswith(" wins"))
    return f"{subject} {figures(finding.as_figure, metric.unit == 'share')}"


def sentence(finding: Finding) -> str:
    """With all that qualifies it."""
    is_slight = finding.direction and finding.size < 1
    text = f"{upper(gist_of(finding))}: {figures(finding)}" if finding.direction else statement(finding)
    low, high = (rough(end, finding.metric) for end in (finding.figure.low, finding.figure.high))
    if not finding.change and low != high and math.isfinite(finding.figure.high - finding.figure.low):
        text += f" (probably {low} to {high})"
    return " ".join(filter(None, [f"{text}.", "That may be too little to notice." * is_slight, standing(finding)]))


def standing(finding: Finding) -> str:
    """Under the checks of `--robust`."""
    differs = [
        f"{e.check} ({signed(e.change.estimate, finding.metric)})" for e in finding.checks if e.support == "differs"
    ]
    unclear = [each.check for each in finding.checks if each.support == "unclear"]
    parts = [f"does not hold with {listed(differs, 'or')}"] if differs else []
    if unclear:
        parts.append(
            f"could not be confirmed with {f'{len(unclear)} checks' if unclear[2:] else listed(unclear, 'or')}"
        )
    return f"It {', and '.join(parts) or 'holds everywhere we checked'}." if finding.checks else ""


def legend(shown: object) -> str:
    """For the marks that `shown` has."""
    return " ".join(f"{mark} {meaning}" for mark, meaning in MARKS.items() if mark in repr(shown))


def caveat(each: Caveat) -> str:
    return _CAVEATS[each.kind].format(variant=each.variant, **each.details)


def turn_order(findings: Findings) -> str:
    places = [METRICS["last_mover_wins"], *topic("places", [findings.ours])[:-1]]
    return _fairness(
        findings, places, "Turn order", " The score sets that order." * fairness.score_sets_order(findings.ours)
    )


def seats(findings: Findings) -> str:
    remark = " Each player kept one seat, so that shows their skill too." * findings.ours.matchup.is_fixed
    return _fairness(findings, topic("seats", [findings.ours]), "Seating", remark)


def players(findings: Findings) -> str:
    """Who wins at a table of mixed bots."""
    wins = [f"{e.label.removesuffix(' wins')} {both(findings[e])[0]}" for e in topic("bots", [findings.ours])]
    return f"Wins: {listed(wins)}; {fairness.fair_share(findings.ours):.0%} each would be fair."


def _fairness(findings: Findings, shares: Sequence[Metric], subject: str, remark: str = "") -> str:
    sample = findings.ours
    if furthest := fairness.furthest_from_fair(sample, shares):
        return f"{statement(findings[furthest])}; {fairness.fair_share(sample):.0%} would be fair.{remark}"
    mark = CASUAL * any(findings[each].casual_figure_differs for each in shares)
    return f"{subject} {'hardly matters' if fairness.is_level(sample, shares) else 'shows no clear edge'}{mark}."


def ways(findings: Findings) -> str:
    seen = [each.as_figure for each in findings.shown(topic("conditions", [findings.ours])) if each.figure.estimate > 0]
    return f"Of all games, {listed(f'{both(each)[0]}{marks(each)} are {lower(each.metric.label)}' for each in seen)}."


def favourites(findings: Findings) -> str:
    if not findings["hires"].figure.estimate > 0:
        return "No card is ever hired."
    most, *others = (findings[each].as_figure for each in hires_by_pile(findings.ours))
    if not others:
        return f"{statement(most)}."
    if most.figure.low <= others[-1].figure.high:
        return "No pile is clearly hired more often than another."
    first, last = (f"{both(each)[0]} times a game{marks(each)}" for each in (most, others[-1]))
    return f"The {most.metric.card} is hired most, {first}, and the {others[-1].metric.card} least, {last}."


def card_use(findings: Findings, card: str) -> str:
    was, now = (is_neglected(each, card) if each else None for each in (findings.theirs, findings.ours))
    if now is None:
        return f"It is too close to call whether the {card} is in regular use."
    use = "neglected" if now else "in regular use"
    return f"The {card} is {use if was is None else _CARD_USE.get((was, now), use)}."
