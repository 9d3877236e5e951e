"""Where the money goes."""

import numpy as np

from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.catalog.game import INFLUENCE_CARDS
from intrigo_balance.catalog.metrics import METRICS, Metric
from intrigo_balance.reporting.frames import tidy_frame
from intrigo_balance.reporting.render.document import (
    Bars,
    Chart,
    Flow,
    FlowLink,
    Heading,
    Lines,
    Note,
    Panels,
    Paragraph,
)
from intrigo_balance.reporting.run.draft import Draft

# Each movement of ducats: its metric, where it starts and ends, and its name on the chart.
_LEDGER = (
    ("ducats_refilled", "bank", "rooms", "refills"),
    ("ducats_spent_to_rooms", "prices", "rooms", ""),
    ("ducats_at_start", "bank", "purses", "at the start"),
    ("ducats_income", "bank", "purses", "income"),
    ("ducats_consolation", "bank", "purses", "consolation"),
    ("ducats_tie_payouts", "bank", "purses", "ties"),
    ("ducats_won", "rooms", "purses", "won"),
    ("ducats_cleared", "rooms", "cleared", ""),
    ("ducats_left_on_rooms", "rooms", "left_on_rooms", ""),
    *((f"{card}_spent", "purses", card, "") for card in INFLUENCE_CARDS),
    ("ducats_over_limit", "purses", "over_limit", ""),
    ("ducats_never_spent", "purses", "never_spent", ""),
)
_PLACES = {
    "prices": "Prices laid on rooms",
    "cleared": "Cleared to the bank",
    "over_limit": "Over the purse limit",
}
_BY_ROUND = {
    "purse": ("A player's purse as the round begins", "round_purses", "round_players"),
    "on_rooms": ("On the rooms as the round begins", "round_on_rooms", "round_games"),
    "won": ("Won by a player", "round_won", "round_players"),
    "spent": ("Spent by a player", "round_spent", "round_players"),
}
_BY_CARD = {
    "hires": "Hires a game",
    "price": "Price paid",
    "spent": "Ducats spent a game",
    "sold_out": "The pile sells out",
}
_ENOUGH_GAMES = 0.02  # rounds that fewer games reach are left off the chart
_WHY_UNPAID = {
    "rooms_tied": "a tie",
    "rooms_neutral": "a stronger yellow card",
    "rooms_hidden": "a thief",
    "rooms_blank": "having no strength beside them",
}


def in_short(draft: Draft) -> list[str]:
    said = [
        f"The table wins {draft.says('ducats_won')} ducats a game, and spends {draft.says('ducats_spent')} on "
        f"{draft.says('hires')} hires; {draft.says('ducats_never_spent')} are never spent.",
    ]
    if draft.value("sold_out_turns") < 1:
        said.append(f"On {draft.says('broke_turns')} of turns, a player can afford none of the cards for hire.")
    if not np.isnan(draft.value("coin_fight")):
        said.append(f"The ducats on the board change {draft.says('coin_fight')} of the moves.")
    return said


def write(draft: Draft) -> None:
    draft.add(Heading("Where the money goes"), Paragraph(" ".join(in_short(draft))))
    _write_ledger(draft)
    draft.table(draft.topic("money", "rates"))
    _write_rounds(draft)
    _write_players(draft)
    _write_cards(draft)
    draft.add(Heading("Rooms that pay nobody", 3))
    if draft.value("rooms_unpaid") > 0:
        cause = max(_WHY_UNPAID, key=draft.value)
        draft.add(
            Paragraph(
                f"{draft.says('rooms_unpaid')} of the rooms with something on them pay nobody, most often because "
                f"of {_WHY_UNPAID[cause]} ({draft.says(cause)})."
            )
        )
    draft.table(draft.topic("rooms"))


def _write_ledger(draft: Draft) -> None:
    links = [FlowLink(source, target, draft.value(name), label) for name, source, target, label in _LEDGER]
    places = dict.fromkeys(place for link in links for place in (link.source, link.target))
    nodes = [(place, _PLACES.get(place, place.replace("_", " ").capitalize())) for place in places]
    draft.add(Chart("money_flow", f"Ducats in an average game of {draft.variant.name}", Flow(nodes, links)))
    cells = [([source, target, name], METRICS[name]) for name, source, target, _ in _LEDGER]
    draft.tables["money_flow.csv"] = tidy_frame(draft.samples, ["source", "target", "metric"], cells)
    draft.table([m for m in draft.topic("ledger") if any(estimate(sample, m).estimate for sample in draft.samples)])
    draft.add(Note("The bank, the rooms and the purses were each checked to balance, in every game."))


def _write_rounds(draft: Draft) -> None:
    reached = np.max([s.counter("round_games").sum(axis=0) / s.matchup.games for s in draft.samples], axis=0)
    shown = int(np.count_nonzero(reached >= _ENOUGH_GAMES))
    panels, cells = [], []
    for name, (title, count, per) in _BY_ROUND.items():
        metrics = [Metric("", "", "", count, per, "ducats", index=at) for at in range(np.count_nonzero(reached))]
        panels.append((title, Lines(list(range(1, shown + 1)), draft.series(metrics[:shown]), "Round", "Ducats")))
        cells += [([number, name], metric) for number, metric in enumerate(metrics, 1)]
    draft.add(Heading("Round by round", 3), Chart("money_by_round", "Ducats, round by round", Panels(panels)))
    draft.add(Note("Each round's figure is over the games that lasted that long."))
    draft.tables["money_by_round.csv"] = tidy_frame(draft.samples, ["round", "measure"], cells)


def _write_players(draft: Draft) -> None:
    draft.add(Heading("Winners against the rest", 3))
    if draft.value("unfinished") < 1:
        draft.add(
            Paragraph(
                f"A winner takes {draft.says('winner_ducats_won')} ducats and hires {draft.says('winner_hires')} "
                f"cards; a loser takes {draft.says('loser_ducats_won')} and hires {draft.says('loser_hires')}. That "
                "shows what goes with winning, not what causes it: the cards command measures that."
            )
        )
        draft.table(draft.topic("winners"))
    draft.table(draft.topic("players"))


def _favourites(draft: Draft) -> str:
    in_play = [card for card in INFLUENCE_CARDS if draft.variant.rule(f"costs.{card}")]
    ranked = sorted(in_play, key=lambda card: draft.value(f"{card}_hires"))
    least, most = (f"{card}_hires" for card in (ranked[0], ranked[-1]))
    if len(ranked) == 1:
        return f"The {ranked[0]} is hired {draft.says(most)} times a game."
    if estimate(draft.sample, most).low <= estimate(draft.sample, least).high:
        return "No pile is clearly hired more often than another."
    return (
        f"The {ranked[-1]} is hired most, {draft.says(most)} times a game, and the {ranked[0]} least, "
        f"{draft.says(least)} times."
    )


def _write_cards(draft: Draft) -> None:
    draft.add(Heading("The influence cards", 3))
    if not any(estimate(sample, "hires").estimate for sample in draft.samples):
        draft.add(Paragraph("No card was ever hired."))
    else:
        if draft.value("hires") > 0:
            draft.add(Paragraph(_favourites(draft)))
        panels = []
        for measure, title in _BY_CARD.items():
            found = draft.series([METRICS[f"{card}_{measure}"] for card in INFLUENCE_CARDS])
            axis = {"hires": "Hires", "sold_out": "Share of games"}.get(measure, "Ducats")
            panels.append((title, Bars(INFLUENCE_CARDS, found, axis, measure == "sold_out", horizontal=True)))
        draft.add(Chart("cards", "The six piles", Panels(panels)))
        draft.table([METRICS[f"{card}_{measure}"] for measure in _BY_CARD for card in INFLUENCE_CARDS])
    cells = [([card, what], METRICS[f"{card}_{what}"]) for card in INFLUENCE_CARDS for what in (*_BY_CARD, "round")]
    draft.tables["cards.csv"] = tidy_frame(draft.samples, ["card", "measure"], cells)
