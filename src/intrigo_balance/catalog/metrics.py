"""Every metric: its name, its meaning, the counters behind it, and the change that no table would notice.

Tables, CSV files, comparisons, `list` and the manual all follow from the entries here.
"""

from dataclasses import dataclass, replace
from typing import Literal

from intrigo_balance.catalog.game import AREAS, CONDITIONS, EARLY_ROUND, FAMILIES, INFLUENCE_CARDS
from intrigo_balance.catalog.hints import hint
from intrigo_balance.errors import InputError

Unit = Literal["share", "rounds", "ducats", "hires", "seals", "times"]
SHARE_MARGIN = 0.03
_SEATS = tuple(str(seat) for seat in range(1, len(FAMILIES) + 1))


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
    event: str = ""  # for a share of games: completes "one more game in 12 ..."
    change: str = ""  # for other metrics: a sentence with the size in {} and the direction in <up|down>
    index: int | None = None  # into the counters that are arrays
    headline: bool = False
    # How it is set against a table of another size: by the fair share, or per player and round.
    basis: Literal["", "seat", "table", "player"] = ""
    # Not a ratio: the standard deviation of game length, or this quantile of the histogram `count`.
    statistic: Literal["ratio", "spread"] | float = "ratio"
    family: str = ""  # the pattern of names that it belongs to, such as seat_N_wins

    def exists_at(self, players: int) -> bool:
        """False for a seat that a table of this size lacks."""
        return "_N_" not in self.family or (self.index or 0) < players

    @property
    def is_compared(self) -> bool:
        return isinstance(self.statistic, str)


def _each(template: Metric, items: tuple[str, ...], placeholder: str) -> list[Metric]:
    return [
        replace(
            template,
            name=template.name.format(item),
            label=template.label.format(item),
            event=template.event.format(item),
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


def _ending(name: str, label: str, meaning: str, condition: str, event: str, headline: bool = False) -> Metric:
    return Metric(name, label, meaning, "conditions", index=CONDITIONS.index(condition), event=event, headline=headline)


def _ducats(name: str, label: str, meaning: str, count: str, change: str = "", headline: bool = False) -> Metric:
    return Metric(
        name,
        label,
        meaning,
        count,
        unit="ducats",
        margin=1.5,
        basis="table",
        change=change,
        headline=headline,
    )


def _player(name: str, label: str, meaning: str, count: str, per: str = "games", unit: Unit = "ducats") -> Metric:
    return Metric(name, label, meaning, count, per, unit, 0.4 if unit == "ducats" else 0.2, basis="player")


# fmt: off
_ALL = [
    *_topic(
        "length",
        Metric("rounds", "Rounds a game", "Mean rounds a game.", "rounds", unit="rounds", margin=0.2, headline=True,
               change="A game lasts {} rounds <longer|shorter>"),
        Metric("turns", "Turns a game", "Placements, hires and passes.", "turns", unit="times", margin=3.2),
        Metric("rounds_spread", "Spread of game length", "Standard deviation of the rounds.", "rounds",
               unit="rounds", margin=0.2, statistic="spread"),
        Metric("short_game_rounds", "Rounds in a short game", "One game in ten is at most this long.", "length",
               unit="rounds", margin=1, statistic=0.1),
        Metric("long_game_rounds", "Rounds in a long game", "Nine games in ten are at most this long.", "length",
               unit="rounds", margin=1, statistic=0.9),
    ),
    *_topic(
        "conditions",
        _ending("won_by_same_area", "Won in one area", "Games won with points in one area.", "same_area",
                "is won with seals of one area", True),
        _ending("won_by_different_areas", "Won in different areas", "Games won with a point in enough areas.",
                "different_areas", "is won with seals of different areas", True),
        _ending("won_by_most_points", "Won on points", "Games that went to the most points at the round limit.",
                "most_points", "is won on points at the round limit"),
        _ending("unfinished", "Unfinished", "Games with no winner at the round limit.", "unfinished",
                "ends with no winner"),
    ),
    *_topic(
        "areas",
        _each(Metric("won_with_{}", "Winning seal: {}", "Games in which the seal that won was of {}.",
                     "winning_seals", event="is won with a seal of {}"), AREAS, "AREA"),
    ),
    *_topic(
        "seats",
        _each(Metric("seat_{}_wins", "Seat {} wins", "Games won by seat {}.", "seat_wins", margin=0.02,
                     event="is won by seat {}", headline=True, basis="seat"), _SEATS, "N"),
    ),
    *_topic(
        "places",
        _each(Metric("place_{}_wins", "Mover {} of the last round wins",
                     "Games won from place {} in the last round's turn order.", "place_wins", margin=0.02,
                     event="is won by whoever is number {} to move in the last round", basis="seat"), _SEATS, "N"),
    ),
    *_topic(
        "bots",
        _each(Metric("bot_{}_wins", "Bot {} wins", "Games won by bot {}, in the order of `--bots`.", "bot_wins",
                     margin=0.02, event="is won by bot {}", basis="seat"), _SEATS, "N"),
    ),
    *_topic(
        "endings",
        Metric("door_decided", "Decided by the door order",
               "Games that another player would have won later in the same scoring.", "door_decided",
               event="is decided by which room lies nearer the door"),
        Metric("kingmaker", "Ended by a kingmaker",
               "Games in which the last mover could not win, but had moves that led to different winners.",
               "kingmaker", event="ends with a loser choosing the winner", headline=True),
        Metric("close_finish", "A rival one seal short", "Games that ended with a loser at most one seal short.",
               "close_finish", event="ends with a rival one seal from winning", headline=True),
        Metric("crowded_finish", "Several rivals one seal short", "Games that ended with two or more such losers.",
               "crowded_finish", event="ends with several rivals one seal from winning"),
        Metric("runner_up_short", "Seals the runner-up lacked", "Mean over the games that had a winner.",
               "runner_up_short", "finished", "seals", 0.1),
        Metric("lead_changes", "Lead changes a game",
               "How often a new player stood alone as the one nearest to winning after a scoring.",
               "lead_changes", unit="times", margin=0.2),
        Metric("early_leader_wins", "The early leader wins",
               f"Of the games that went on with one leader after round {EARLY_ROUND}, those that the leader won.",
               "early_leader_wins", "early_leaders", basis="seat"),
    ),
    *_topic(
        "money",
        Metric("hires", "Hires a game", "Influence cards hired by the whole table.", "hires", unit="hires",
               margin=0.75, basis="table", headline=True, change="The table hires {} <more|fewer> cards a game"),
        _ducats("ducats_won", "Ducats won a game", "All that was taken from rooms.", "won",
                "Players win {} <more|fewer> ducats a game", True),
        _ducats("ducats_spent", "Ducats spent a game", "All that was paid for hires.", "spent",
                "Players spend {} <more|fewer> ducats a game", True),
        Metric("coin_fight", "Moves that coins changed",
               "Turns on which the move would have been another if the ducats on the board were worthless.",
               "coin_turns", "asked_turns", headline=True, change="Coins sway <more|fewer> of the moves"),
        Metric("powers_at_coin_rooms", "Hires aimed at coins",
               "Hires that improved the hirer's hold on the board's ducats, and not on its seals.",
               "hires_for_coins", "hires"),
        Metric("broke_turns", "Turns with nothing affordable", "Turns with cards left to hire, all too dear.",
               "broke_turns", "turns", change="Players can afford nothing on <more|fewer> of their turns"),
        Metric("sold_out_turns", "Turns with nothing left to hire", "Turns on which every pile was empty.",
               "sold_out_turns", "turns"),
        Metric("bank_ran_dry", "The bank runs dry", "Games in which the bank could not pay in full.", "ran_dry",
               event="sees the bank run dry", headline=True),
        Metric("ducats_in_play", "Most ducats out of the bank",
               "Enough for all purses and rooms in 99% of games. It is never more than the bank.", "most_in_play",
               unit="ducats", margin=2, statistic=0.99),
    ),
    *_topic(
        "ledger",
        _ducats("ducats_at_start", "Starting ducats", "Paid to the players before round 1.", "at_start"),
        _ducats("ducats_refilled", "Ducats laid on rooms", "Paid by the bank at refills.", "refilled"),
        _ducats("ducats_income", "Income", "Paid as `income`.", "income"),
        _ducats("ducats_consolation", "Consolation", "Paid as `consolation`.", "consolation"),
        _ducats("ducats_tie_payouts", "Tie payouts", "Paid as `tie_payout`.", "tie_payouts"),
        _ducats("ducats_spent_to_rooms", "Prices laid on rooms", "With `spent_to: room`.", "laid_on_rooms"),
        _ducats("ducats_cleared", "Ducats cleared from rooms", "With `unclaimed: clear`.", "cleared"),
        _ducats("ducats_over_limit", "Ducats over the purse limit", "Handed back to the bank.", "over_limit"),
        _ducats("ducats_never_spent", "Ducats never spent", "In purses when the game ended.", "never_spent",
                "Games end with {} <more|fewer> ducats unspent"),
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
        _player("winner_ducats_won", "Ducats won by the winner", "Mean for a winner.", "winner_won", "finished"),
        _player("loser_ducats_won", "Ducats won by a loser", "Mean for a loser.", "loser_won", "losers"),
        _player("winner_ducats_spent", "Ducats spent by the winner", "Mean for a winner.", "winner_spent", "finished"),
        _player("loser_ducats_spent", "Ducats spent by a loser", "Mean for a loser.", "loser_spent", "losers"),
        _player("winner_hires", "Hires by the winner", "Mean for a winner.", "winner_hires", "finished", "hires"),
        _player("loser_hires", "Hires by a loser", "Mean for a loser.", "loser_hires", "losers", "hires"),
    ),
    *_topic(
        "cards",
        _each(Metric("{}_hires", "Hires of the {}", "Hires of {} a game.", "card_hires", unit="hires", margin=0.25,
                     basis="table"), INFLUENCE_CARDS, "CARD"),
        _each(Metric("{}_spent", "Ducats spent on the {}", "Ducats paid for {} a game.", "card_spent", unit="ducats",
                     margin=0.5, basis="table"), INFLUENCE_CARDS, "CARD"),
        _each(Metric("{}_price", "Price paid for the {}", "Mean price paid for {}.", "card_spent", "card_hires",
                     "ducats", 0.2), INFLUENCE_CARDS, "CARD"),
        _each(Metric("{}_round", "Round in which the {} is hired", "Mean round in which {} was hired.", "card_rounds",
                     "card_hires", "rounds", 0.3), INFLUENCE_CARDS, "CARD"),
        _each(Metric("{}_sold_out", "The {} pile sells out", "Games in which the pile of {} was emptied.", "sold_out",
                     margin=0.05, event="sees the {} pile sell out"), INFLUENCE_CARDS, "CARD"),
    ),
    *_topic(
        "rooms",
        Metric("rooms_unpaid", "Rooms that pay nobody", "Of the rooms scored with something on them.",
               "rooms_unpaid", "rooms_scored"),
        Metric("rooms_tied", "Rooms lost to a tie", "Of the same rooms: equal cards.", "rooms_tied", "rooms_scored"),
        Metric("rooms_neutral", "Rooms lost to yellow", "Of the same rooms: a neutral card was stronger.",
               "rooms_neutral", "rooms_scored"),
        Metric("rooms_hidden", "Rooms lost to a thief", "Of the same rooms: face down.", "rooms_hidden",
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


def metrics_for(players: int) -> list[Metric]:
    return [metric for metric in _ALL if metric.exists_at(players)]


def metric_named(name: str, option: str) -> Metric:
    plain = "_".join(name.lower().replace("-", " ").split())
    if plain not in METRICS:
        raise InputError(
            f"{option}: there is no metric {name!r}.{hint(plain, METRICS)} `intrigo-balance list` shows them all."
        )
    return METRICS[plain]


def metric_families() -> dict[str, Metric]:
    """One entry for each name or pattern of names, for `list` and the manual."""
    families: dict[str, Metric] = {}
    for metric in _ALL:
        families.setdefault(metric.family or metric.name, metric)
    return families
