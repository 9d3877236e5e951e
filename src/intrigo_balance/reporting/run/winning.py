"""How games are won."""

import numpy as np

from intrigo_balance.analysis.fairness import fair_share
from intrigo_balance.catalog.metrics import Metric
from intrigo_balance.reporting import words
from intrigo_balance.reporting.figures import occurs
from intrigo_balance.reporting.frames import tidy_frame
from intrigo_balance.reporting.render.document import Chart, Heading, Paragraph
from intrigo_balance.reporting.render.plots import Bars, Lines, Panels
from intrigo_balance.reporting.run.builder import ReportBuilder
from intrigo_balance.reporting.scorecard import wins_by_bot

_MOST_BARS = 16


def write(builder: ReportBuilder) -> None:
    findings = builder.findings
    builder.add(Heading("How games are won", folded=True), Paragraph(words.ways(findings)))
    _write_length(builder)
    if builder.value("unfinished") < 1:
        builder.add(Heading("Who wins", 3), Paragraph(f"{words.seats(findings)} {words.turn_order(findings)}"))
        _write_seats(builder)
        builder.add(Heading("How close it is", 3))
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
    builder.tables["game_length.csv"] = tidy_frame(builder.samples, ["rounds"], [([m.index], m) for m in lengths])
    builder.table(builder.topic("conditions", "length", "areas"))


def _write_seats(builder: ReportBuilder) -> None:
    def bars(metrics: list[Metric]) -> Bars:
        numbers = [str(number) for number in range(1, len(metrics) + 1)]
        fair = fair_share(builder.sample)
        return Bars(numbers, builder.series(metrics), "Share of games won", True, fair, "fair share")

    seats, places = builder.topic("seats"), builder.topic("places")
    panels = Panels([("By seat", bars(seats)), ("By turn order in the final round", bars(places))])
    builder.add(Chart("seats", "Shares of wins", panels))
    builder.table([*seats, *builder.topic("order"), *places[1:-1], *builder.topic("gaps")])
    if bots := wins_by_bot(builder.findings):
        builder.add(Paragraph("Each deal was played once in every seat rotation, so no bot had the better seats."))
        builder.table(bots)
