"""Every metric: its name, its meaning, the counters behind it, and the change that no table would notice.

Tables, CSV files, comparisons, `list` and the manual all follow from the entries here.
"""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Protocol

from intrigo_balance.catalog.bots import BotSpec, player_name
from intrigo_balance.catalog.game import AREAS, CONDITIONS, EARLY_ROUND, FAMILIES, INFLUENCE_CARDS, MAX_PILES
from intrigo_balance.catalog.hints import hint
from intrigo_balance.errors import InputError

Unit = Literal["share", "rounds", "ducats", "hires", "seals", "times", "minutes"]
SHARE_MARGIN = 0.03
# What each thing takes at a table. A round's own time is for the refill and the scoring, each player's for the draft,
# and a hire's comes on top of its turn. They are guesses, scaled so that the standard game takes about 45 minutes.
SECONDS = {"rounds": 75, "player_rounds": 20, "turns": 15, "hires": 40}
_SEATS = tuple(str(seat) for seat in range(1, len(FAMILIES) + 1))
PLACES = ("first", "second", "third", "fourth", "fifth", "sixth")  # in a round's turn order
_BOOST, _PLACE = MAX_PILES, MAX_PILES + 1  # in the counters that go by a move's action, after the piles


@dataclass(frozen=True)
class Metric:
    """The sum of the counter `count` over the sum of the counter `per`."""

    name: str
    label: str
    meaning: str
    count: str
    per: str = "games"
    unit: Unit = "share"
    margin: float = SHARE_MARGIN
    topic: str = ""
    index: int | None = None  # into the counters that are arrays
    headline: bool = False
    # How it is set against a table of another size: by the fair share, or per player and round.
    basis: Literal["", "seat", "table", "player"] = ""
    # Not a ratio: the standard deviation of game length, the largest of some shares less the smallest,
    # or this quantile of the histogram `count`.
    statistic: Literal["ratio", "spread", "gap"] | float = "ratio"
    family: str = ""  # the pattern of names that it belongs to, such as seat_N_wins
    card: str = ""  # the influence card that it is about, whose place in the counters depends on the variant
    rule: str = ""  # likewise the written rule
    weights: tuple[tuple[str, float], ...] = ()  # of the counters whose weighted sum takes the place of `count`

    def exists_at(self, players: int) -> bool:
        """False for a seat that a table of this size lacks."""
        return "_N_" not in self.family or (self.index or 0) < players

    @property
    def counter_names(self) -> set[str]:
        return {self.count, self.per, *dict(self.weights)}

    @property
    def is_compared(self) -> bool:
        return isinstance(self.statistic, str)


def _each(template: Metric, items: tuple[str, ...], placeholder: str) -> list[Metric]:
    return [
        replace(
            template,
            name=template.name.format(item),
            label=template.label.format(item, place=PLACES[index]),
            meaning=template.meaning.format(placeholder),
            index=index,
            headline=template.headline and index == 0,
            family=template.name.format(placeholder),
        )
        for index, item in enumerate(items)
    ]


def _topic(topic: str, *entries: Metric | list[Metric]) -> list[Metric]:
    metrics = [metric for entry in entries for metric in (entry if isinstance(entry, list) else [entry])]
    return [replace(metric, topic=topic) for metric in metrics]


def _ending(name: str, label: str, meaning: str, condition: str, headline: bool = False) -> Metric:
    return Metric(name, label, meaning, "conditions", index=CONDITIONS.index(condition), headline=headline)


def _ducats(name: str, label: str, meaning: str, count: str, headline: bool = False) -> Metric:
    return Metric(name, label, meaning, count, unit="ducats", margin=1.5, basis="table", headline=headline)


def _player(name: str, label: str, meaning: str, count: str, per: str = "games", unit: Unit = "ducats") -> Metric:
    return Metric(name, label, meaning, count, per, unit, 0.4 if unit == "ducats" else 0.2, basis="player")


def _of_card(card: str, measure: str, prefix: str = "") -> Metric:
    template = _OF_A_CARD[measure]
    pattern, label = template.name or f"{{}}_{measure}", template.label.format(card)
    name, family = pattern.format(prefix + card), pattern.format("CARD")
    return replace(template, name=name, label=label, topic=template.topic or "cards", family=family, card=card)


# fmt: off
_OF_A_CARD = {
    "hires": Metric("", "Hires of the {}", "Hires of CARD a game.", "card_hires", unit="hires", margin=0.25,
                    basis="table"),
    "spent": Metric("", "Ducats spent on the {}", "Ducats paid for CARD a game.", "card_spent", unit="ducats",
                    margin=0.5, basis="table"),
    "price": Metric("", "Price paid for the {}", "Mean price paid for CARD.", "card_spent", "card_hires", "ducats",
                    0.2),
    "round": Metric("", "Round in which the {} is hired", "Mean round in which CARD was hired.", "card_rounds",
                    "card_hires", "rounds", 0.3),
    "sold_out": Metric("", "The {} pile sells out", "Games in which the pile of CARD was emptied.", "sold_out",
                       margin=0.05),
    "decided": Metric("decided_by_{}", "Decided by the {}", "Games whose deciding move was a hire of CARD.",
                      "decided_by", "traced", topic="deciding"),
    "last_mover": Metric("last_mover_won_by_{}", "The last player wins by the {}",
                         "Games that the last player won by a deciding move of their own: a hire of CARD.",
                         "last_mover_won_by", "traced", margin=0.02, topic="last_mover"),
}
_OF_A_RULE = {
    "won_by_{}": Metric("", "Decided by the rule {}", "Games that the written rule RULE ended.", "conditions",
                        topic="conditions"),
    "{}_acts": Metric("", "Times that {} acts", "How often in a game RULE changes the table or an answer. All that it "
                      "does in one moment, or says in one turn, counts once.", "rule_acts", unit="times", margin=0.25,
                      topic="written"),
    "{}_ducats": Metric("", "Ducats moved by {}", "Ducats that RULE moves with `pay` in a game.", "rule_ducats",
                        unit="ducats", margin=0.5, topic="written"),
}
_ALL = [
    *_topic(
        "length",
        Metric("rounds", "Rounds a game", "Mean rounds a game.", "rounds", unit="rounds", margin=0.2, headline=True),
        Metric("turns", "Turns a game", "Placements, hires and passes.", "turns", unit="times", margin=3.2),
        Metric("minutes", "Minutes a game", "Mean length at a table, reckoned from rounds, turns and hires.", "turns",
               unit="minutes", margin=2, weights=tuple((name, seconds / 60) for name, seconds in SECONDS.items())),
        Metric("rounds_spread", "Spread of game length", "Standard deviation of the rounds.", "rounds",
               unit="rounds", margin=0.2, statistic="spread"),
        Metric("short_game_rounds", "Rounds in a short game", "One game in ten is at most this long.", "length",
               unit="rounds", margin=1, statistic=0.1),
        Metric("long_game_rounds", "Rounds in a long game", "Nine games in ten are at most this long.", "length",
               unit="rounds", margin=1, statistic=0.9),
    ),
    *_topic(
        "conditions",
        _ending("won_by_same_area", "Won in one area", "Games won with points in one area.", "same_area", True),
        _ending("won_by_different_areas", "Won in different areas", "Games won with a point in enough areas.",
                "different_areas", True),
        _ending("won_by_total_points", "Won on total points", "Games won by reaching `total_points`.", "total_points"),
        _ending("won_by_pattern", "Won by the pattern", "Games won by making the `pattern`.", "pattern"),
        _ending("won_by_most_points", "Won at the round limit",
                "Games that went to the most points at the round limit.", "most_points"),
        _ending("unfinished", "Unfinished", "Games with no winner at the round limit.", "unfinished"),
    ),
    *_topic(
        "areas",
        _each(Metric("won_with_{}", "Winning seal: {}", "Games in which the seal that won was of {}.",
                     "winning_seals"), AREAS, "AREA"),
    ),
    *_topic(
        "seats",
        _each(Metric("seat_{}_wins", "Seat {} wins", "Games won by seat {}.", "seat_wins", margin=0.02,
                     headline=True, basis="seat"), _SEATS, "N"),
    ),
    *_topic(
        "order",
        Metric("first_mover_wins", "The first player wins", "Games won by the first in the last round's turn order.",
               "place_wins", index=0, margin=0.02, basis="seat"),
        Metric("last_mover_wins", "The last player wins", "Games won by the last in the last round's turn order.",
               "last_mover_wins", margin=0.02, basis="seat", headline=True),
    ),
    *_topic(
        "places",
        _each(Metric("place_{}_wins", "The {place} player wins",
                     "Games won from place {} in the last round's turn order.", "place_wins", margin=0.02,
                     basis="seat"), _SEATS, "N"),
    ),
    *_topic(
        "gaps",  # each lies between two shares, so its margin is twice theirs
        Metric("seat_gap", "Gap between seats or places",
               "Wins of the best seat less the worst's, or the same of places in the last round, if that is more.",
               "seat_wins", margin=0.04, statistic="gap", basis="seat"),
        Metric("ways_gap", "Gap between the ways to win",
               "Of the games won by reaching a goal, the commonest way's share less the rarest's.",
               "conditions", margin=2 * SHARE_MARGIN, statistic="gap"),
    ),
    *_topic(
        "bots",
        _each(Metric("bot_{}_wins", "Bot {} wins", "Games won by bot {}, in the order of `--bots`.", "bot_wins",
                     margin=0.02, basis="seat"), _SEATS, "N"),
    ),
    *_topic(
        "endings",
        Metric("door_decided", "Decided by the door order",
               "Games lost by a player only for getting there later in the same scoring.", "door_decided"),
        Metric("won_by_tie_break", "Won on a tie-break",
               "Games in which the winner was level with another player on what ended the game.", "won_by_tie_break",
               "measured"),
        Metric("kingmaker", "Ended by a kingmaker",
               "Games in which the last mover could not win, but had moves that led to different winners.",
               "kingmaker", "traced", headline=True),
        Metric("close_finish", "A close finish",
               "Games with a loser at most one seal short of winning, or at the round limit within one point.",
               "close_finish", "measured", headline=True),
        Metric("crowded_finish", "Several rivals close", "Games that ended with two or more such losers.",
               "crowded_finish", "measured"),
        Metric("runner_up_short", "Seals the runner-up lacked",
               "To win, or at the round limit to draw level. Mean over the games that had a winner.",
               "runner_up_short", "measured_wins", "seals", 0.1),
        Metric("lead_changes", "Lead changes a game",
               "How often a new player stood alone in front after a round, by what ended the game.",
               "lead_changes", unit="times", margin=0.2),
        Metric("early_leader_wins", "The early leader wins",
               f"Of the games that went on with one leader after round {EARLY_ROUND}, those that the leader won.",
               "early_leader_wins", "early_leaders", basis="seat"),
        Metric("early_trailer_wins", "An early trailer wins",
               f"How often a player with the fewest points after round {EARLY_ROUND}, unless all were level, won.",
               "early_trailer_wins", "early_trailers", basis="seat"),
    ),
    *_topic(
        "last_move",
        Metric("decided_by_last_move", "Decided by the very last move",
               "Games whose deciding move was the last of all.", "decided_by_last_move", "traced"),
        Metric("decided_before_last_round", "Decided before the last round",
               "Games won at the round limit by a player who led all through the last round.", "decided_earlier",
               "traced"),
    ),
    *_topic(
        "deciding",
        Metric("decided_by_placement", "Decided by a card from hand", "Games whose deciding move was a placement.",
               "decided_by", "traced", index=_PLACE),
        Metric("decided_by_boost", "Decided by a boosted card", "Games whose deciding move was a boost.", "decided_by",
               "traced", index=_BOOST),
        Metric("decided_by_market", "Decided in the market", "Games won with a point from the market.",
               "decided_in_market", "traced"),
    ),
    *_topic(
        "last_mover",
        Metric("last_mover_won_by_placement", "The last player wins by a card from hand",
               "Games that the last player won by a deciding placement of their own.", "last_mover_won_by",
               "traced", index=_PLACE, margin=0.02),
        Metric("last_mover_won_by_boost", "The last player wins by a boosted card",
               "Games that the last player won by a deciding boost of their own.", "last_mover_won_by", "traced",
               index=_BOOST, margin=0.02),
    ),
    *_topic(
        "money",
        Metric("hires", "Hires a game", "Influence cards hired by the whole table.", "hires", unit="hires",
               margin=0.75, basis="table", headline=True),
        _ducats("ducats_won", "Ducats won a game", "All that the whole table took from rooms.", "won", True),
        _ducats("ducats_spent", "Ducats spent a game", "All that the whole table paid for hires.", "spent", True),
        Metric("coin_fight", "Moves made for coins",
               "Turns on which the board's ducats clearly changed the move, and the player later needed ducats.",
               "coin_turns", "asked_turns", headline=True),
        Metric("powers_at_coin_rooms", "Hires aimed at coins",
               "Hires that improved the hirer's hold on the board's ducats, and not on its seals.",
               "hires_for_coins", "hires"),
        Metric("broke_turns", "Turns with nothing affordable", "Turns with cards left to hire, all too dear.",
               "broke_turns", "turns"),
        Metric("sold_out_turns", "Turns with nothing left to hire", "Turns on which every pile was empty.",
               "sold_out_turns", "turns"),
        Metric("bank_ran_dry", "The bank runs dry", "Games in which the bank could not pay in full.", "ran_dry",
               headline=True),
        Metric("ducats_in_play", "Most ducats out of the bank",
               "Enough for all purses and rooms in 99% of games. It is never more than the bank.", "most_in_play",
               unit="ducats", margin=2, statistic=0.99),
    ),
    *_topic(
        "extras",
        Metric("boosts", "Boosts a game", "Cards boosted by the whole table.", "boosts", unit="times", margin=0.75,
               basis="table"),
        Metric("deals", "Deals a game", "Payments to the mover for a move, by the whole table.", "bargains",
               unit="times", margin=0.75, basis="table"),
        Metric("points_bought", "Points bought a game", "By the whole table, in the market.", "points_bought",
               unit="seals", margin=0.25, basis="table"),
        Metric("points_traded", "Points traded for a game", "Points that the whole table gained by trading.",
               "points_traded", unit="seals", margin=0.25, basis="table"),
    ),
    *_topic(
        "ledger",
        _ducats("ducats_at_start", "Starting ducats", "Paid to the players before round 1.", "at_start"),
        _ducats("ducats_refilled", "Ducats laid on rooms", "Paid by the bank at refills.", "refilled"),
        _ducats("ducats_income", "Income", "Paid as `income`.", "income"),
        _ducats("ducats_consolation", "Consolation", "Paid as `consolation`.", "consolation"),
        _ducats("ducats_trailing_bonus", "Bonus for trailing", "Paid as `trailing_bonus`.", "trailing_bonus"),
        _ducats("ducats_tie_payouts", "Tie payouts", "Paid as `tie_payout`, or under `ties: both`.", "tie_payouts"),
        _ducats("ducats_stolen", "Ducats stolen", "The part of `ducats_won` taken by `steal_ducats`.", "stolen"),
        _ducats("ducats_paid_to_victims", "Prices paid to victims", "The part of `ducats_spent` that went to rivals.",
                "paid_to_victims"),
        _ducats("deal_ducats", "Ducats paid in deals", "From one player to another, for a move.", "paid_for_moves"),
        _ducats("ducats_spent_on_boosts", "Ducats spent on boosts", "Paid as `boost_price`.", "spent_on_boosts"),
        _ducats("ducats_spent_on_points", "Ducats spent on points", "Paid as `point_price`.", "spent_on_points"),
        _ducats("ducats_spent_to_rooms", "Prices laid on rooms", "For hires and boosts, with `spent_to: room`.",
                "laid_on_rooms"),
        _ducats("ducats_by_rules_to_purses", "Ducats paid out by rules", "To players, by a written rule.",
                "rules_to_purses"),
        _ducats("ducats_by_rules_from_purses", "Ducats taken by rules", "From players, by a written rule.",
                "rules_from_purses"),
        _ducats("ducats_by_rules_to_rooms", "Laid on rooms by written rules", "With `pay`.", "rules_to_rooms"),
        _ducats("ducats_by_rules_from_rooms", "Taken off rooms by written rules", "With `pay`.", "rules_from_rooms"),
        _ducats("ducats_cleared", "Ducats cleared from rooms", "With `unclaimed: clear`.", "cleared"),
        _ducats("ducats_over_limit", "Ducats over the purse limit", "Handed back to the bank.", "over_limit"),
        _ducats("ducats_never_spent", "Ducats never spent", "In purses when the game ended.", "never_spent"),
        _ducats("ducats_left_on_rooms", "Ducats left on rooms", "On rooms when the game ended.", "left_on_rooms"),
        _ducats("ducats_from_bank", "Ducats paid by the bank", "All that left the bank.", "from_bank"),
        _ducats("ducats_to_bank", "Ducats paid to the bank", "All that went back to the bank.", "to_bank"),
    ),
    *_topic(
        "rates",
        Metric("ducats_won_per_player_round", "Ducats won per player and round", "Comparable across tables.",
               "won", "player_rounds", "ducats", 0.07),
        Metric("hires_per_player_round", "Hires per player and round", "Comparable across tables.",
               "hires", "player_rounds", "hires", 0.035),
    ),
    *_topic(
        "players",
        _each(_player("seat_{}_ducats_won", "Ducats won by seat {}", "By seat {}.", "seat_won"), _SEATS, "N"),
        _each(_player("seat_{}_ducats_spent", "Ducats spent by seat {}", "By seat {}.", "seat_spent"), _SEATS, "N"),
        _each(_player("seat_{}_ducats_kept", "Ducats kept by seat {}", "In the purse of seat {} at the end.",
                      "seat_kept"), _SEATS, "N"),
    ),
    *_topic(
        "winners",
        _player("winner_ducats_won", "Ducats won by the winner", "Mean for a winner.", "winner_won", "winners"),
        _player("loser_ducats_won", "Ducats won by a loser", "Mean for a loser.", "loser_won", "losers"),
        _player("winner_ducats_spent", "Ducats spent by the winner", "Mean for a winner.", "winner_spent", "winners"),
        _player("loser_ducats_spent", "Ducats spent by a loser", "Mean for a loser.", "loser_spent", "losers"),
        _player("winner_hires", "Hires by the winner", "Mean for a winner.", "winner_hires", "winners", "hires"),
        _player("loser_hires", "Hires by a loser", "Mean for a loser.", "loser_hires", "losers", "hires"),
    ),
    *(metric for measure in _OF_A_CARD for metric in (_of_card(card, measure) for card in INFLUENCE_CARDS)),
    *_topic(
        "rooms",
        Metric("rooms_unpaid", "Rooms that pay nobody", "Of the rooms scored with something on them.",
               "rooms_unpaid", "rooms_scored"),
        Metric("rooms_tied", "Rooms lost to a tie", "Of the same rooms: equal cards.", "rooms_tied", "rooms_scored"),
        Metric("rooms_neutral", "Rooms lost to yellow", "Of the same rooms: a neutral card was stronger.",
               "rooms_neutral", "rooms_scored"),
        Metric("rooms_hidden", "Rooms lost face down", "Of the same rooms: face down.", "rooms_hidden",
               "rooms_scored"),
        Metric("rooms_blank", "Rooms with no strength beside", "Of the same rooms: no face-up family card beside it.",
               "rooms_blank", "rooms_scored"),
        Metric("piles_left", "Piles left on rooms a game",
               "How often a room with more than one piece on it paid nobody.", "piles_left", unit="times",
               margin=0.5, basis="table"),
        Metric("largest_pile", "Largest pile of a game", "Mean of the most ducats on one room at a scoring.",
               "largest_pile", unit="ducats", margin=0.5),
    ),
]
# fmt: on

METRICS = {metric.name: metric for metric in _ALL}
HEADLINE = tuple(metric for metric in _ALL if metric.headline)


@functools.cache
def card_metric(card: str, measure: str) -> Metric:
    """Such as `bishop_hires`. A new card whose names are taken, such as `winner`, is `card_winner` in them all."""
    clashes = card not in INFLUENCE_CARDS and any(_of_card(card, each).name in METRICS for each in _OF_A_CARD)
    return _of_card(card, measure, "card_" if clashes else "")


@functools.cache
def rule_metrics(rule: str) -> tuple[Metric, ...]:
    """A rule whose names are taken is `rule_NAME` in them all."""
    called = f"rule_{rule}" if any(name.format(rule) in METRICS for name in _OF_A_RULE) else rule
    return tuple(
        replace(each, name=name.format(called), label=each.label.format(rule), family=name.format("RULE"), rule=rule)
        for name, each in _OF_A_RULE.items()
    )


def wins_of(bots: Sequence[BotSpec], at: int) -> Metric:
    """`bot_N_wins`, with the player's name in its label."""
    return replace(METRICS[f"bot_{at + 1}_wins"], label=f"{player_name(bots, at)} wins")


class HasMetrics(Protocol):
    """A variant."""

    @property
    def card_names(self) -> Sequence[str]: ...

    @property
    def house_rules(self) -> Mapping[str, object]: ...


def metrics_for(players: int = len(_SEATS), variants: Sequence[HasMetrics] = ()) -> list[Metric]:
    """Those of the catalog that such a table has, then those of the new cards and written rules of `variants`."""
    new = dict.fromkeys(card for each in variants for card in each.card_names if card not in INFLUENCE_CARDS)
    of_cards = [card_metric(card, measure) for measure in _OF_A_CARD for card in new]
    rules = dict.fromkeys(rule for each in variants for rule in each.house_rules)
    return (
        [each for each in _ALL if each.exists_at(players)]
        + of_cards
        + [m for rule in rules for m in rule_metrics(rule)]
    )


def metric_named(name: str, option: str, variants: Sequence[HasMetrics] = ()) -> Metric:
    plain = "_".join(name.lower().replace("-", " ").split())
    known = {metric.name.lower(): metric for metric in metrics_for(variants=variants)}
    if plain not in known:
        raise InputError(
            f"{option}: there is no metric {name!r}.{hint(plain, known)} `intrigo-balance list` shows them all."
        )
    return known[plain]


def metric_families() -> dict[str, Metric]:
    """One entry for each name or pattern of names, for `list` and the manual."""
    families: dict[str, Metric] = {}
    for metric in (*_ALL, *rule_metrics("RULE")):
        families.setdefault(metric.family or metric.name, metric)
    return families
