"""What a ducat, a seal, the draft, a goal, each turn's care and going first are worth."""

import math

from pandas import DataFrame

from intrigo_balance.analysis.intervals import ALPHA, UNKNOWN, Interval
from intrigo_balance.catalog.metrics import PLACES
from intrigo_balance.catalog.words import counted, listed
from intrigo_balance.reporting.cards.piles import points
from intrigo_balance.reporting.figures import series
from intrigo_balance.reporting.numbers import rough, signed_with_interval
from intrigo_balance.reporting.render.document import Block, Bullets, Cell, Chart, Heading, Note, Paragraph, Table
from intrigo_balance.reporting.render.plots import Bars
from intrigo_balance.studies.cards import EXTRA_DUCATS, GOALS, ONE_DUCAT, ONE_SEAL, Cards, Trials, careless_options
from intrigo_balance.studies.shares import SHARE, gain, share

_LABELS = {
    **{f"extra={ducats}": f"Starts with {counted(ducats, 'more ducat')}" for ducats in EXTRA_DUCATS},
    ONE_SEAL: "Starts with a seal",
    "ban=all": "Never hires",
    "draft=random": "Drafts at random",
    GOALS[0]: "Aims for one area",
    GOALS[1]: "Aims for different areas",
}


def _rows(trials: Trials) -> dict[str, tuple[str, Interval]]:
    """By name in worth.csv: the label, and the gain over a fair share."""
    careless = careless_options(trials.variant)
    labels = _LABELS | {option: f"Careless on turn {turn}" for turn, option in enumerate(careless, 1)}
    rows = {option: (label, trials.gain(option)) for option, label in labels.items()}
    rows["seat_1"] = "Starts the game", gain(trials.plain, "seat_1_wins")
    for place in range(1, trials.variant.players + 1):
        label = f"Moves {PLACES[place - 1]} in the final round"
        rows[f"place_{place}"] = label, gain(trials.plain, f"place_{place}_wins")
    return rows


def findings(cards: Cards) -> list[str]:
    ours = cards.ours
    if not ours.plain.counter("finished").any():
        return ["No game had a winner, so nothing here can be priced."]
    said = [_ducat(cards), _ducat_in_seals(ours), _draft(ours), _going_first(ours), _goals(ours), _care(ours)]
    return [text for text in said if text]


def _untried(trials: Trials, option: str, what: str) -> str:
    if option in trials.left_out:
        return f"{what} was not tried: {trials.left_out[option]}."
    return f"{what} can't be priced: no such game had a winner." if math.isnan(trials.gain(option).estimate) else ""


def _is_clear(found: Interval) -> bool:
    return found.low > 0 or found.high < 0


def _ducat(cards: Cards) -> str:
    ours, found = cards.ours, cards.ours.gain(ONE_DUCAT)
    if untried := _untried(ours, ONE_DUCAT, "Starting with more ducats"):
        return untried
    text = f"One more ducat at the start {'is worth' if _is_clear(found) else 'shows no clear worth:'} {points(found)}"
    if cards.baseline and not math.isnan(theirs := cards.baseline.gain(ONE_DUCAT).estimate):
        text += f", against {100 * theirs:z.1f} under {cards.baseline.variant.label}"
    most = ours.gain(f"extra={EXTRA_DUCATS[-1]}")
    if math.isnan(most.estimate):
        return f"{text}."
    return f"{text}. With {EXTRA_DUCATS[-1]} more it is {points(most)}."


def _ducat_in_seals(trials: Trials) -> str:
    if untried := _untried(trials, ONE_SEAL, "Starting with a seal"):
        return untried
    seal, rate = points(trials.gain(ONE_SEAL)), trials.ducat_in_seals
    text = f"A seal at the start {'is worth' if _is_clear(trials.gain(ONE_SEAL)) else 'shows no clear worth:'} {seal}."
    if 0 < rate.high <= 2 * rate.low:  # the ratio of two noisy gains is often too vague to mean anything
        text += f" So a ducat is worth about {rate.estimate:.1f} seals."
    return text


def _draft(trials: Trials) -> str:
    if untried := _untried(trials, "draft=random", "Drafting at random"):
        return untried
    cost = trials.gain("draft=random").scaled(-1)
    if cost.low > 0:
        return f"The draft matters: a player who keeps cards at random loses {points(cost)}."
    if cost.high < 0:
        return f"These bots draft badly: one that keeps cards at random gains {points(cost.scaled(-1))}."
    return f"The draft shows no clear worth: keeping cards at random costs {points(cost)}."


def _going_first(trials: Trials) -> str:
    seat, last = gain(trials.plain, "seat_1_wins"), trials.variant.players
    opener, closer = (rough(share(trials.plain, f"place_{place}_wins").estimate, SHARE) for place in (1, last))
    effect = "helps" if seat.low > 0 else "hurts" if seat.high < 0 else "shows no clear worth"
    return (
        f"Starting the game {effect}: {signed_with_interval(seat, SHARE)}. The first player of the final round "
        f"wins {opener} of games, and the last player {closer}."
    )


def _goals(trials: Trials) -> str:
    if untried := next(filter(None, (_untried(trials, goal, "Aiming for one way to win") for goal in GOALS)), ""):
        return untried
    lead = trials.lead(*GOALS)
    if lead.low > 0:
        text = f"Aiming only for one area beats aiming only for different areas, by {points(lead)}."
    elif lead.high < 0:
        text = f"Aiming only for different areas beats aiming only for one area, by {points(lead.scaled(-1))}."
    else:
        text = "Neither way to win, one area or different areas, is clearly the better one to aim for."
    if all(trials.gain(goal).high < 0 for goal in GOALS):
        text += " Keeping both ways open beats either."
    return text


def _care(trials: Trials) -> str:
    options = careless_options(trials.variant)
    if untried := next(filter(None, (_untried(trials, option, "Careless play") for option in options)), ""):
        return untried
    lost = [-100 * trials.gain(option).estimate for option in options]
    costs = [f"{cost:z.1f}{' wins in 100' * (turn == 1)} on turn {turn}" for turn, cost in enumerate(lost, 1)]
    first = trials.gain(options[0], ALPHA / len(options))
    if -SHARE.margin < first.low and first.high < SHARE.margin:
        early = "The first placement hardly matters."
    elif first.high < 0:
        early = "Even the first placement matters."
    elif first.low > 0:
        early = "Chance does better than these bots on the first, so they misjudge it under these rules."
    else:
        early = "These games do not show that care pays on the first."
    return f"One random placement in every round costs {listed(costs)}. {early}"


def section(cards: Cards, findings: list[str]) -> list[Block]:
    """`findings` are those for which the opening had no room."""
    opening: list[Block] = [Heading("Ducats, the draft and turn order", folded=True), Bullets(findings)]
    by_rules = [_rows(trials) for trials in cards.both]
    labels = {name: label for rows in by_rules for name, (label, found) in rows.items() if not math.isnan(found.low)}
    if not labels:
        return opening if findings else []
    columns = [[rows.get(name, ("", UNKNOWN))[1] for name in labels] for rows in by_rules]
    drawn = [
        series(trials.variant.label, column, muted=trials is cards.baseline)
        for trials, column in zip(cards.both, columns, strict=True)
    ]
    bars = Bars(list(labels.values()), drawn, "Games won or lost by it", percent=True, horizontal=True)
    rows: list[list[str | Cell]] = [
        [label, *(signed_with_interval(found, SHARE) for found in row)]
        for label, *row in zip(labels.values(), *columns, strict=True)
    ]
    return [
        *opening,
        Paragraph(
            "Each row but those on turn order changes one player, and holds that player's wins against a fair "
            "share. A careless player places a random card in a random slot on that turn of every round. The seal "
            "is a point in an area drawn at random. The others do not know of the change."
        ),
        Chart("worth", "What one change does to one player", bars),
        Table(["One player", *(trials.variant.label for trials in cards.both)], rows),
        Note(
            "Turn order comes from games with no change. Where the trailing player starts each round, the order "
            "of the last round shows who was ahead as well as what a place is worth."
        ),
    ]


def frame(cards: Cards) -> DataFrame:
    rows = []
    for trials in cards.both:
        found = [(name, interval, "share") for name, (_, interval) in _rows(trials).items()]
        found.append(("same_area_over_different_areas", trials.lead(*GOALS), "share"))
        found.append(("ducat_in_seals", trials.ducat_in_seals, "seals"))
        rows += [
            (trials.variant.label, name, i.estimate, i.low, i.high, unit, trials.left_out.get(name, ""))
            for name, i, unit in found
        ]
    return DataFrame(rows, columns=["variant", "experiment", "estimate", "low", "high", "unit", "left_out"])
