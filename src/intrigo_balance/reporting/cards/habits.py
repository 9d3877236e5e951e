"""How the experts play: the draft, each card's moment and target, and what a ducat is worth as the game goes on."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pandas import DataFrame

from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.analysis.intervals import Interval
from intrigo_balance.catalog.metrics import card_metric
from intrigo_balance.catalog.words import counted
from intrigo_balance.reporting.cards.piles import points
from intrigo_balance.reporting.figures import series
from intrigo_balance.reporting.numbers import rough, with_interval
from intrigo_balance.reporting.render.document import Block, Bullets, Cell, Chart, Heading, Note, Paragraph, Table
from intrigo_balance.reporting.render.plots import Bars, Lines
from intrigo_balance.studies.cards import ONE_DUCAT, Cards
from intrigo_balance.studies.habits import Hiring, Keeping, hiring, keeping
from intrigo_balance.studies.shares import SHARE

FEWEST_HIRES = 30  # fewer show no habit
_IN_A_SENTENCE = 3
WHOSE = {"own": "their own", "rival": "a rival's", "yellow": "a yellow"}
AIMED_AT = {role: f"{whose} card" for role, whose in WHOSE.items()} | {
    "seal": "a room with a seal",
    "ducats": "a room with ducats",
    "nothing": "no card or prize",
}


@dataclass(frozen=True)
class Habits:
    cards: Cards

    @cached_property
    def _keeping(self) -> list[Keeping]:
        return [] if self.cards.only else keeping(self.cards.ours.plain)

    @cached_property
    def _hiring(self) -> list[Hiring]:
        return [each for each in hiring(self.cards.ours.plain) if each.card in self.cards.ours.cards]

    @cached_property
    def _ducats(self) -> dict[int, Interval]:
        """By round."""
        outlook = self.cards.outlook
        is_known = outlook and self.cards.ours.plain.counter("finished").any()
        return {number: outlook.ducat(number) for number in outlook.rounds} if outlook and is_known else {}

    def brief(self) -> list[Block]:
        said = [self._draft_order(), *map(self._moment, self._hiring), self._ducat_worth()]
        who = "the experts" if self.cards.ours.plain.matchup.bots[0].kind == "expert" else "these bots"
        heading = Heading(f"How {who} play", folded=True)
        return [heading, Bullets(list(filter(None, said)))] if any(said) else []

    def section(self) -> list[Block]:
        brief = self.brief()
        return [*brief, *self._draft_part(), *self._hiring_part(), *self._ducat_part()] if brief else []

    def _draft_order(self) -> str:
        if len(self._keeping) < 2:
            return ""
        first, *others = self._keeping
        *then, last = (f"{_name(each)} ({_percent(each.first_pick)})" for each in others)
        order = "".join(f", then {each}" for each in then[: _IN_A_SENTENCE - 1])
        return (
            f"As a first pick they most often keep {_name(first)} ({_percent(first.first_pick)} of the times that it "
            f"is offered){order}. They least often keep {last}."
        )

    def _moment(self, use: Hiring) -> str:
        if use.hires < FEWEST_HIRES:
            return ""
        metric = card_metric(use.card, "round")
        when = rough(estimate(self.cards.ours.plain, metric).estimate, metric)
        aim, share = next(iter(use.aims.items()))
        half = f"{_percent(use.second_half)} of the time in the second half of a round"
        target = "" if aim == "nothing" else f" Its power is aimed at {AIMED_AT[aim]} in {_percent(share)} of hires."
        return f"The {use.card} is hired in round {when} on average, {half}.{target}"

    def _ducat_worth(self) -> str:
        if not self._ducats:
            return ""
        text = f"By the expert's own judgement, one more ducat is worth {points(self._ducats[1])} at the start"
        late = min(round(estimate(self.cards.ours.plain, "rounds").estimate), max(self._ducats))
        return f"{text}, and {points(self._ducats[late])} before round {late}." if late > 1 else f"{text}."

    def _draft_part(self) -> list[Block]:
        if not self._keeping:
            return []
        names = [_name(each).capitalize() for each in self._keeping]
        drawn = [
            series("From a fresh pack", (each.first_pick for each in self._keeping)),
            series("From any pack", (each.any_pick for each in self._keeping), muted=True),
        ]
        return [
            Heading("The draft", 3),
            Paragraph(
                "How often a card is kept when it is in the pack. The last card of a pack is no choice, and is left "
                "out. A card that is often passed on is one that they would rather have a neighbour play."
            ),
            Chart(
                "draft", "What is kept in the draft", Bars(names, drawn, "Kept, when offered", True, horizontal=True)
            ),
        ]

    def _hiring_part(self) -> list[Block]:
        if not self._hiring:
            return []
        rows: list[list[str | Cell]] = []
        for use in self._hiring:
            aim, share = next(iter(use.aims.items()))
            shares = (with_interval(each, SHARE) for each in (use.second_half, use.last_move))
            rows.append([use.card.capitalize(), *shares, AIMED_AT[aim], with_interval(share, SHARE)])
        header = ["Card", "In a round's second half", "On its last move", "Most aimed at", "How often"]
        return [
            Heading("Hiring", 3),
            Table(header, rows, "lrrlr"),
            Note(
                "Shares of each card's hires. A power that moves or swaps is aimed at the card or room within its "
                "reach, and a call at the card that is called."
            ),
        ]

    def _ducat_part(self) -> list[Block]:
        if not (self._ducats and self.cards.outlook):
            return []
        drawn = [series("One more ducat", self._ducats.values())]
        lines = Lines(list(self._ducats), drawn, "Before round", "Added to the chance of winning", percent=True)
        measured = self.cards.ours.gain(ONE_DUCAT)
        check = "" if math.isnan(measured.estimate) else f" In play, one more at the start gave {points(measured)}."
        return [
            Heading("A ducat, early and late", 3),
            Chart("ducat_by_round", "What one more ducat is worth", lines),
            Note(
                f"Before each deal of {counted(self.cards.outlook.games, 'further game')}, the expert weighed every "
                "purse with and without one more ducat. That is its opinion: the band covers chance, and not a "
                f"misjudgement that all the experts share.{check}"
            ),
        ]

    def tables(self) -> dict[str, DataFrame]:
        draft = [
            (each.role, each.strength, pick, found)
            for each in self._keeping
            for pick, found in (("first", each.first_pick), ("any", each.any_pick))
        ]
        hires = [(use.card, name, found) for use in self._hiring for name, found in _measures(use).items()]
        tables = {
            "draft.csv": self._frame(["whose", "strength", "pick"], draft),
            "hiring.csv": self._frame(["card", "measure"], hires),
        }
        if self._ducats:
            tables["ducat_by_round.csv"] = self._frame(["round"], list(self._ducats.items()))
        return tables

    def _frame(self, keys: list[str], rows: Sequence[tuple[*tuple[object, ...], Interval]]) -> DataFrame:
        label = self.cards.ours.variant.label
        flat = [(label, *row[:-1], row[-1].estimate, row[-1].low, row[-1].high) for row in rows]
        return DataFrame(flat, columns=["variant", *keys, "estimate", "low", "high"])


def _name(card: Keeping) -> str:
    return f"{WHOSE[card.role]} {card.strength}"


def _percent(share: Interval) -> str:
    return rough(share.estimate, SHARE)


def _measures(use: Hiring) -> dict[str, Interval]:
    quarters = {f"quarter_{number}": share for number, share in enumerate(use.quarters, 1)}
    return quarters | {"last_move": use.last_move} | {f"aimed_at_{aim}": share for aim, share in use.aims.items()}
