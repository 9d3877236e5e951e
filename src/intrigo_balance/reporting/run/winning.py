"""How games are won."""

from dataclasses import replace

import numpy as np

from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.catalog.game import EARLY_ROUND
from intrigo_balance.catalog.metrics import METRICS, Metric
from intrigo_balance.reporting.frames import tidy_frame
from intrigo_balance.reporting.render.document import Bars, Chart, Heading, Lines, Note, Panels, Paragraph
from intrigo_balance.reporting.run.draft import Draft

_WAYS = {
    "won_by_same_area": "are won in one area",
    "won_by_different_areas": "are won in different areas",
    "won_by_most_points": "go to the most points",
    "unfinished": "end with no winner",
}
_MOST_BARS = 16


def in_short(draft: Draft) -> list[str]:
    said = [_length(draft), _ways(draft)]
    return [*said, _turn_order(draft), _closeness(draft)] if draft.value("unfinished") < 1 else said


def _length(draft: Draft) -> str:
    short, long = draft.value("short_game_rounds"), draft.value("long_game_rounds")
    return f"A game lasts {draft.says('rounds')} rounds" + (
        f", and at least eight in ten take {short:.0f} to {long:.0f}." if short < long else "."
    )


def _ways(draft: Draft) -> str:
    ways = [f"{draft.says(name)} {words}" for name, words in _WAYS.items() if draft.value(name) > 0]
    return f"Of all games, {', '.join(ways[:-1])}{' and ' if ways[1:] else ''}{ways[-1]}."


def _turn_order(draft: Draft) -> str:
    players = draft.variant.players
    return (
        f"The first in the last round's turn order wins {draft.says('place_1_wins')} of games, and the last "
        f"{draft.says(f'place_{players}_wins')}; a fair share is {(1 - draft.value('unfinished')) / players:.0%}."
    )


def _closeness(draft: Draft) -> str:
    return (
        f"{draft.says('close_finish')} of games end with a rival one seal short, and in {draft.says('kingmaker')} "
        "the last mover cannot win but chooses who does."
    )


def write(draft: Draft) -> None:
    draft.add(Heading("How games are won"), Paragraph(f"{_ways(draft)} {_length(draft)}"))
    _write_length(draft)
    if draft.value("unfinished") == 1:
        draft.add(Paragraph("No game had a winner, so there are no seats or endings to report on."))
        return
    draft.add(Heading("Who wins", 3), Paragraph(f"{_seats(draft)} {_turn_order(draft)}"))
    _write_seats(draft)
    lead = f"The lead changes hands {draft.says('lead_changes')} times a game"
    if not np.isnan(draft.value("early_leader_wins")):
        lead += f", and whoever leads after round {EARLY_ROUND} wins {draft.says('early_leader_wins')} of the time"
    draft.add(
        Heading("How close it is", 3),
        Paragraph(f"{_closeness(draft)} The door order decides {draft.says('door_decided')} of games. {lead}."),
    )
    draft.table(draft.topic("endings"))


def _write_length(draft: Draft) -> None:
    seen = np.flatnonzero(sum(sample.counter("length").sum(axis=0) for sample in draft.samples))
    rounds = range(int(seen[0]), int(seen[-1]) + 1)
    lengths = [Metric("", "", "", "length", index=count) for count in rounds]
    ways = [metric for metric in draft.topic("conditions") if any(estimate(s, metric).estimate for s in draft.samples)]
    spread: Bars | Lines = Lines(list(rounds), draft.series(lengths), "Rounds", "Share of games", percent=True)
    if len(rounds) <= _MOST_BARS:
        spread = Bars([str(count) for count in rounds], draft.series(lengths), "Share of games", percent=True)
    by_way = Bars([metric.label for metric in ways], draft.series(ways), "Share of games", percent=True)
    draft.add(Chart("endings", "How and when games end", Panels([("The way", by_way), ("Rounds played", spread)])))
    draft.tables["game_length.csv"] = tidy_frame(draft.samples, ["rounds"], (([m.index], m) for m in lengths))
    draft.table(draft.topic("conditions", "length", "areas"))


def _seats(draft: Draft) -> str:
    seats = [metric for metric in draft.topic("seats") if metric.exists_at(draft.variant.players)]
    fair = (1 - draft.value("unfinished")) / len(seats)
    adjusted = [estimate(draft.sample, metric, 0.05 / len(seats)) for metric in seats]
    if all(each.low <= fair <= each.high for each in adjusted):
        return "No seat wins clearly more or less than its fair share."
    worst, *_, best = sorted(seats, key=lambda metric: draft.value(metric.name))
    return (
        f"The seats are not level. {best.label} {draft.says(best.name)} of games, and {worst.label.lower()} "
        f"{draft.says(worst.name)}."
    )


def _write_seats(draft: Draft) -> None:
    def bars(metrics: list[Metric]) -> Bars:
        numbers = [str(number) for number in range(1, len(metrics) + 1)]
        fair = (1 - draft.value("unfinished")) / draft.variant.players
        return Bars(numbers, draft.series(metrics), "Share of games won", True, fair, "fair share")

    seats, places = draft.topic("seats"), draft.topic("places")
    draft.add(
        Chart(
            "seats",
            "Who wins",
            Panels([("By seat", bars(seats)), ("By turn in the last round", bars(places))]),
        )
    )
    draft.table(seats + places)
    bots = draft.sample.matchup.bots
    if draft.sample.matchup.rotations == 1:
        draft.add(Note(f"Every seat had the same bot ({bots[0].text}), so wins by bot are the wins by seat."))
        return
    draft.add(Paragraph("Each deal was played once in every seat rotation, so no bot had the better seats."))
    draft.table(wins_by_bot(draft))


def wins_by_bot(draft: Draft) -> list[Metric]:
    """Nothing where all seats had the same bot."""
    bots = draft.sample.matchup.bots if draft.sample.matchup.rotations > 1 else ()
    return [replace(METRICS[f"bot_{n}_wins"], label=f"Bot {n} ({bot.text}) wins") for n, bot in enumerate(bots, 1)]
