"""Where the money goes."""

import numpy as np

from intrigo_balance.catalog.metrics import METRICS, Metric, card_metric
from intrigo_balance.reporting import ledger, words
from intrigo_balance.reporting.figures import occurs
from intrigo_balance.reporting.frames import tidy_frame
from intrigo_balance.reporting.render.document import Chart, Heading, Note, Paragraph
from intrigo_balance.reporting.render.plots import Bars, Lines, Panels
from intrigo_balance.reporting.run.builder import ReportBuilder

_BY_ROUND = {
    "purse": ("Each player's purse as the round begins", "round_purses", "round_players"),
    "on_rooms": ("On the rooms as the round begins", "round_on_rooms", "round_games"),
    "won": ("Won by each player", "round_won", "round_players"),
    "spent": ("Spent on hires by each player", "round_spent", "round_players"),
}
_BY_CARD = {
    "hires": "Hires a game, by the whole table",
    "price": "Price paid",
    "spent": "Ducats spent a game, by the whole table",
    "sold_out": "The pile sells out",
}
_ENOUGH_GAMES = 0.02  # rounds that fewer games reach are left off the chart


def write(builder: ReportBuilder) -> None:
    builder.add(
        Heading("Where the money goes", folded=True), Paragraph(" ".join(ledger.money_sentences(builder.sample)))
    )
    _write_ledger(builder)
    builder.table(builder.topic("money", "extras", "rates"))
    _write_rounds(builder)
    _write_players(builder)
    _write_cards(builder)
    builder.add(Heading("Rooms that pay nobody", folded=True))
    builder.table(builder.topic("rooms"))


def _write_ledger(builder: ReportBuilder) -> None:
    if builder.value("ducats_from_bank") > 0:
        titles = {"purses": "Into and out of the purses", "rooms": "Onto and off the rooms"}
        panels = Panels([(title, ledger.flow(builder.sample, account)) for account, title in titles.items()])
        builder.add(Chart("money_flow", "The whole table's ducats in an average game", panels))
    cells = [([e.source, e.target, e.metric.name], e.metric) for e in ledger.movements(builder.cards)]
    builder.tables["money_flow.csv"] = tidy_frame(builder.samples, ["source", "target", "metric"], cells)
    builder.table(builder.topic("ledger"))
    builder.add(Note("Sums are for the whole table. The bank, the rooms and the purses balanced in every game."))


def _write_rounds(builder: ReportBuilder) -> None:
    reached = np.max([s.counter("round_games").sum(axis=0) / s.matchup.games for s in builder.samples], axis=0)
    shown = int(np.count_nonzero(reached >= _ENOUGH_GAMES))
    panels, cells = [], []
    for name, (title, count, per) in _BY_ROUND.items():
        metrics = [Metric("", "", "", count, per, "ducats", index=at) for at in range(np.count_nonzero(reached))]
        panels.append((title, Lines(list(range(1, shown + 1)), builder.series(metrics[:shown]), "Round", "Ducats")))
        cells += [([number, name], metric) for number, metric in enumerate(metrics, 1)]
    builder.add(Heading("Round by round", 3), Chart("money_by_round", "Ducats, round by round", Panels(panels)))
    builder.add(Note("Each round's figure is over the games that lasted that long."))
    builder.tables["money_by_round.csv"] = tidy_frame(builder.samples, ["round", "measure"], cells)


def _write_players(builder: ReportBuilder) -> None:
    builder.add(Heading("Winners against the rest", 3))
    if builder.value("unfinished") < 1:
        builder.add(Paragraph("This shows what goes with winning, not what causes it."))
        builder.table(builder.topic("winners"))
    builder.table(builder.topic("players"))


def _write_cards(builder: ReportBuilder) -> None:
    builder.add(Heading("The influence cards", folded=True))
    piles = [pile for sample in builder.samples for pile in sample.matchup.variant.piles]
    cards = list(dict.fromkeys(pile.name for pile in piles if pile.prices))
    builder.add(Paragraph(words.favourites(builder.findings)))
    if occurs(METRICS["hires"], builder.samples):
        panels = []
        for measure, title in _BY_CARD.items():
            found = builder.series([card_metric(card, measure) for card in cards])
            axis = {"hires": "Hires", "sold_out": "Share of games"}.get(measure, "Ducats")
            names = [card.capitalize() for card in cards]
            panels.append((title, Bars(names, found, axis, measure == "sold_out", horizontal=True)))
        builder.add(Chart("cards", "Pile by pile", Panels(panels)))
        builder.table([card_metric(card, measure) for measure in _BY_CARD for card in cards])
    cells = [([card, what], card_metric(card, what)) for card in builder.cards for what in (*_BY_CARD, "round")]
    builder.tables["cards.csv"] = tidy_frame(builder.samples, ["card", "measure"], cells)
