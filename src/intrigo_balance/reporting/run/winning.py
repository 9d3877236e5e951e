"""How games are won."""

from dataclasses import replace

import numpy as np

from intrigo_balance.analysis.fairness import fair_share
from intrigo_balance.catalog.game import EARLY_ROUND
from intrigo_balance.catalog.metrics import METRICS, Metric
from intrigo_balance.reporting import overview
from intrigo_balance.reporting.frames import tidy_frame
from intrigo_balance.reporting.parts import occurs
from intrigo_balance.reporting.render.document import Chart, Heading, Paragraph
from intrigo_balance.reporting.render.plots import Bars, Lines, Panels
from intrigo_balance.reporting.run.builder import ReportBuilder

_MOST_BARS = 16


def write(builder: ReportBuilder) -> None:
    told = builder.whom.figure
    builder.add(Heading("How games are won", folded=True), Paragraph(f"{told(overview.ways)} {told(overview.length)}"))
    _write_length(builder)
    if builder.value("unfinished") == 1:
        builder.add(Paragraph("No game had a winner, so there are no seats or endings to report on."))
        return
    builder.add(Heading("Who wins", 3), Paragraph(f"{told(overview.seats)} {told(overview.turn_order)}"))
    _write_seats(builder)
    lead = f"The lead changes hands {builder.says('lead_changes')} times a game"
    if not np.isnan(builder.value("early_leader_wins")):
        lead += f", and whoever leads after round {EARLY_ROUND} wins {builder.says('early_leader_wins')} of the time"
    builder.add(
        Heading("How close it is", 3),
        Paragraph(
            f"{told(overview.closeness)} The door order decides {builder.says('door_decided')} of games. {lead}."
        ),
    )
    builder.table(builder.topic("endings"))


def _write_length(builder: ReportBuilder) -> None:
    seen = np.flatnonzero(sum(sample.counter("length").sum(axis=0) for sample in builder.samples))
    rounds = range(int(seen[0]), int(seen[-1]) + 1)
    lengths = [Metric("", "", "", "length", index=count) for count in rounds]
    ways = [metric for metric in builder.topic("conditions") if occurs(metric, builder.samples)]
    spread: Bars | Lines = Lines(list(rounds), builder.series(lengths), "Rounds", "Share of games", percent=True)
    if len(rounds) <= _MOST_BARS:
        spread = Bars([str(count) for count in rounds], builder.series(lengths), "Share of games", percent=True)
    by_way = Bars([metric.label for metric in ways], builder.series(ways), "Share of games", True, horizontal=True)
    builder.add(
        Chart("endings", "How and when games end", Panels([("How they are won", by_way), ("Rounds played", spread)]))
    )
    builder.tables["game_length.csv"] = tidy_frame(builder.samples, ["rounds"], (([m.index], m) for m in lengths))
    builder.table(builder.topic("conditions", "length", "areas"))


def _write_seats(builder: ReportBuilder) -> None:
    def bars(metrics: list[Metric]) -> Bars:
        numbers = [str(number) for number in range(1, len(metrics) + 1)]
        fair = fair_share(builder.sample)
        return Bars(numbers, builder.series(metrics), "Share of games won", True, fair, "fair share")

    seats, places = builder.topic("seats"), builder.topic("places")
    builder.add(
        Chart(
            "seats",
            "Shares of wins",
            Panels([("By seat", bars(seats)), ("By turn order in the final round", bars(places))]),
        )
    )
    builder.table(seats + builder.topic("order") + places[1:-1])
    if builder.sample.matchup.rotations == 1:
        return
    builder.add(Paragraph("Each deal was played once in every seat rotation, so no bot had the better seats."))
    builder.table(wins_by_bot(builder))


def wins_by_bot(builder: ReportBuilder) -> list[Metric]:
    """Nothing where all seats had the same bot."""
    bots = builder.sample.matchup.bots if builder.sample.matchup.rotations > 1 else ()
    return [replace(METRICS[f"bot_{n}_wins"], label=f"Bot {n} ({bot.text}) wins") for n, bot in enumerate(bots, 1)]
