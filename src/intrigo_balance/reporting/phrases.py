"""How a player would say each metric, and which metrics tell the same story."""

import re
from dataclasses import dataclass

from intrigo_balance.catalog.game import EARLY_ROUND
from intrigo_balance.catalog.metrics import PLACES, Metric


@dataclass(frozen=True)
class Phrase:
    theme: str  # completes "No change in ...". An opening has one finding for each.
    says: str  # a sentence without its full stop, with {} for the figure
    gist: str  # completes "These rules mean ...", with the direction in <up|down>
    leads: bool = False  # it speaks for its theme whenever its own change can be noticed

    def towards(self, is_up: bool) -> str:
        return re.sub(r"<([^|]*)\|([^>]*)>", r"\1" if is_up else r"\2", self.gist)


LENGTH, WAYS, ORDER, SEATS = "the length of a game", "how games are won", "the edge of turn order", "the seats' chances"
UNFINISHED, EARNING, HIRING = "games without a winner", "what the table earns", "total hiring"
_CLOSE, _LEAD, _KEPT = "how close the finish is", "how safe a lead is", "the ducats left unspent"
_COINS, _ROOMS, _CARD = "how much coins count", "the rooms that pay nobody", "the use of the @"
_DECIDING = "which move decides the game"
_MONEY, _HIRES, _SPENDING = "<more|less> money", "<more|less> hiring", "<more|less> spending on hires"


def _way(how: str, gist: str) -> Phrase:
    return Phrase(WAYS, f"{{}} of games are won {how}", f"<more|fewer> wins {gist}")


def _decided(theme: str, how: str) -> Phrase:
    return Phrase(theme, f"{{}} of games are decided {how}", f"<more|fewer> games decided {how}")


def _last_wins(theme: str, how: str) -> Phrase:
    return Phrase(
        theme, f"The last player clinches {{}} of games with {how}", f"<more|fewer> last-player wins with {how}"
    )


def _rooms(why: str, gist: str) -> Phrase:
    return Phrase(_ROOMS, f"{{}} of the rooms with a prize {why}", f"<more|fewer> {gist}", leads=why == "pay nobody")


# By a metric's name, or its family's. @ stands for the family's card, area or number.
# fmt: off
PHRASES = {
    "rounds": Phrase(LENGTH, "A game lasts {} rounds", "<more|fewer> rounds", True),
    "turns": Phrase(LENGTH, "The whole table takes {} turns a game", "<more|fewer> turns"),
    "minutes": Phrase(LENGTH, "A game takes about {} minutes", "a <longer|shorter> game", True),
    "rounds_spread": Phrase(LENGTH, "A game typically runs {} rounds over or under the average",
                            "a length that varies <more|less>"),
    "short_game_rounds": Phrase(LENGTH, "A short game lasts {} rounds", "<slower|quicker> short games"),
    "long_game_rounds": Phrase(LENGTH, "A long game lasts {} rounds", "<slower|quicker> long games"),
    "won_by_same_area": _way("with points in one area", "in one area"),
    "won_by_different_areas": _way("with points in different areas", "in different areas"),
    "won_by_total_points": _way("by reaching the total of points", "on total points"),
    "won_by_pattern": _way("by making the pattern of points", "by the pattern"),
    "won_by_most_points": _way("on points when the rounds run out", "at the round limit"),
    "unfinished": Phrase(UNFINISHED, "{} of games end with no winner", "<more|fewer> games that nobody wins", True),
    "won_with_AREA": Phrase("which seal wins", "{} of games are won with a seal of @", "<more|fewer> wins with @"),
    "seat_N_wins": Phrase(SEATS, "The player in seat @ wins {} of games", "<more|fewer> wins for seat @"),
    "first_mover_wins": Phrase(ORDER, "The first player wins {} of games", "<more|fewer> wins for the first player"),
    "last_mover_wins": Phrase(ORDER, "The last player wins {} of games", "<more|fewer> wins for the last player", True),
    "place_N_wins": Phrase(ORDER, "The @ player wins {} of games", "<more|fewer> wins for the @ player"),
    "bot_N_wins": Phrase("the bots' chances", "Bot @ wins {} of games", "<more|fewer> wins for bot @"),
    "door_decided": Phrase("how much the door decides", "The order of rooms from the door picks the winner in {} of "
                           "games", "<more|fewer> games decided by the door"),
    "kingmaker": Phrase("kingmaking", "A player who cannot win picks the winner in {} of games",
                        "<more|less> kingmaking", True),
    "won_by_tie_break": Phrase("tie-breaks", "{} of games go to a tie-break", "<more|fewer> tie-breaks", True),
    "close_finish": Phrase(_CLOSE, "{} of games end with a rival one seal from winning",
                           "<more|fewer> close finishes", True),
    "crowded_finish": Phrase(_CLOSE, "{} of games end with two or more rivals one seal from winning",
                             "<more|fewer> close finishes"),
    "runner_up_short": Phrase(_CLOSE, "The runner-up ends {} seals short of winning", "<clearer|narrower> wins"),
    "lead_changes": Phrase(_LEAD, "The lead changes hands {} times a game", "<more|fewer> changes of lead"),
    "early_leader_wins": Phrase(_LEAD, f"Whoever leads after round {EARLY_ROUND} goes on to win {{}} of the time",
                                "an early lead that counts for <more|less>", True),
    "early_trailer_wins": Phrase(_LEAD, f"Whoever trails after round {EARLY_ROUND} wins {{}} of the time",
                                 "<more|fewer> comebacks"),
    "decided_before_last_round": Phrase(_DECIDING, "The winner leads all through the last round in {} of games",
                                        "<more|fewer> games decided before the last round"),
    "decided_by_last_move": Phrase(_DECIDING, "The very last move makes the winner in {} of games",
                                   "<more|fewer> games decided by the very last move", True),
    "decided_by_placement": _decided(_DECIDING, "by a card from hand"),
    "decided_by_boost": _decided("boosting", "by a boosted card"),
    "decided_by_market": _decided("buying points", "in the market"),
    "decided_by_CARD": _decided(_CARD, "by the @"),
    "last_mover_won_by_placement": _last_wins(_DECIDING, "a card from hand"),
    "last_mover_won_by_boost": _last_wins("boosting", "a boosted card"),
    "last_mover_won_by_CARD": _last_wins(_CARD, "the @"),
    "hires": Phrase(HIRING, "The whole table hires {} cards a game", _HIRES, True),
    "ducats_won": Phrase(EARNING, "The whole table wins {} ducats a game from rooms", "<more|fewer> ducats won", True),
    "ducats_spent": Phrase(HIRING, "The whole table spends {} ducats a game on hires", _SPENDING),
    "coin_fight": Phrase(_COINS, "The ducats on the board sway {} of all moves",
                         "<more|less> fighting over coins", True),
    "powers_at_coin_rooms": Phrase(_COINS, "{} of hires go after ducats and not seals", "<more|fewer> hires for coins"),
    "broke_turns": Phrase(HIRING, "A player can afford none of the cards for hire on {} of turns",
                          "<more|fewer> turns with nothing affordable"),
    "sold_out_turns": Phrase(HIRING, "No card is left to hire on {} of turns", "<more|fewer> turns with empty piles"),
    "bank_ran_dry": Phrase("how often the bank runs dry", "The bank runs dry in {} of games",
                           "a bank that runs dry <more|less> often", True),
    "ducats_in_play": Phrase(EARNING, "At most {} ducats are out of the bank at once", _MONEY),
    "boosts": Phrase("boosting", "The whole table boosts {} cards a game", "<more|fewer> boosted cards", True),
    "points_bought": Phrase("buying points", "The whole table buys {} points a game", "<more|fewer> points bought",
                            True),
    "points_traded": Phrase("trading points", "The whole table trades for {} points a game",
                            "<more|fewer> points traded", True),
    "ducats_at_start": Phrase(EARNING, "The whole table starts with {} ducats", _MONEY),
    "ducats_refilled": Phrase(EARNING, "The bank lays {} ducats a game on the rooms", _MONEY),
    "ducats_income": Phrase(EARNING, "The whole table gets {} ducats a game as income", _MONEY),
    "ducats_consolation": Phrase(EARNING, "The whole table gets {} ducats a game as consolation", _MONEY),
    "ducats_trailing_bonus": Phrase(EARNING, "Trailing players get {} ducats a game between them", _MONEY),
    "ducats_tie_payouts": Phrase(EARNING, "Ties pay the whole table {} ducats a game", _MONEY),
    "ducats_stolen": Phrase("stealing", "The whole table steals {} ducats a game", "<more|less> stealing", True),
    "ducats_paid_to_victims": Phrase("paying victims", "Players pay each other {} ducats a game in all for hires",
                                     "<more|fewer> ducats changing hands"),
    "ducats_spent_on_boosts": Phrase("boosting", "The whole table spends {} ducats a game on boosts",
                                     "<more|less> spending on boosts"),
    "ducats_spent_on_points": Phrase("buying points", "The whole table spends {} ducats a game on points",
                                     "<more|less> spending on points"),
    "ducats_spent_to_rooms": Phrase(EARNING, "{} of the ducats spent in a game land on rooms", _MONEY),
    "ducats_cleared": Phrase(_ROOMS, "{} ducats a game are cleared off the rooms", "<more|fewer> ducats cleared away"),
    "ducats_over_limit": Phrase(_KEPT, "The whole table loses {} ducats a game to the purse limit",
                                "<more|fewer> ducats lost to the purse limit"),
    "ducats_never_spent": Phrase(_KEPT, "The whole table ends a game with {} ducats unspent",
                                 "<more|fewer> ducats left unspent", True),
    "ducats_left_on_rooms": Phrase(_ROOMS, "A game ends with {} ducats still on the rooms",
                                   "<more|fewer> ducats left on rooms"),
    "ducats_from_bank": Phrase(EARNING, "Counting those that come back, the bank pays out {} ducats a game", _MONEY),
    "ducats_to_bank": Phrase(HIRING, "The bank takes in {} ducats a game", "<more|less> spending"),
    "ducats_won_per_player_round": Phrase(EARNING, "Each player wins {} ducats a round",
                                          "<more|fewer> ducats won in each round"),
    "hires_per_player_round": Phrase(HIRING, "Each player hires {} cards a round", "<more|fewer> hires in each round"),
    "seat_N_ducats_won": Phrase(EARNING, "The player in seat @ wins {} ducats a game", _MONEY + " for seat @"),
    "seat_N_ducats_spent": Phrase(HIRING, "The player in seat @ spends {} ducats a game", _SPENDING + " by seat @"),
    "seat_N_ducats_kept": Phrase(_KEPT, "The player in seat @ ends with {} ducats", _MONEY + " left for seat @"),
    "winner_ducats_won": Phrase(EARNING, "The winner takes {} ducats from rooms", _MONEY + " for the winner"),
    "loser_ducats_won": Phrase(EARNING, "Each loser takes {} ducats from rooms", _MONEY + " for the losers"),
    "winner_ducats_spent": Phrase(HIRING, "The winner spends {} ducats on hires", _SPENDING + " by the winner"),
    "loser_ducats_spent": Phrase(HIRING, "Each loser spends {} ducats on hires", _SPENDING + " by the losers"),
    "winner_hires": Phrase(HIRING, "The winner hires {} cards", _HIRES + " by the winner"),
    "loser_hires": Phrase(HIRING, "Each loser hires {} cards", _HIRES + " by the losers"),
    "CARD_hires": Phrase(_CARD, "The @ is hired {} times a game", "<more|fewer> hires of the @", True),
    "CARD_spent": Phrase(_CARD, "The whole table spends {} ducats a game on the @", "<more|less> spent on the @"),
    "CARD_price": Phrase(_CARD, "The @ goes for {} ducats on average", "a <dearer|cheaper> @"),
    "CARD_round": Phrase(_CARD, "On average the @ is hired in round {}", "<later|earlier> hires of the @"),
    "CARD_sold_out": Phrase(_CARD, "The @ pile sells out in {} of games", "the @ selling out <more|less> often"),
    "rooms_unpaid": _rooms("pay nobody", "rooms that pay nobody"),
    "rooms_tied": _rooms("are lost to a tie", "rooms lost to ties"),
    "rooms_neutral": _rooms("are blocked by a yellow card", "rooms blocked by yellow"),
    "rooms_hidden": _rooms("lie face down and pay nobody", "rooms turned face down"),
    "rooms_blank": _rooms("have no strength beside them", "rooms with no card to win them"),
    "piles_left": Phrase(_ROOMS, "A room with more than one prize on it pays nobody {} times a game",
                         "<more|fewer> rich rooms that pay nobody"),
    "largest_pile": Phrase(EARNING, "The richest room of a game holds {} ducats", "<larger|smaller> piles of ducats"),
}
# fmt: on


def phrase(metric: Metric) -> Phrase:
    found, at = PHRASES[metric.family or metric.name], metric.index or 0
    item = metric.card or {"areas": metric.name.removeprefix("won_with_")}.get(metric.topic, str(at + 1))
    item = PLACES[at] if metric.topic == "places" else item
    theme, says, gist = (text.replace("@", item) for text in (found.theme, found.says, found.gist))
    return Phrase(theme, says, gist, found.leads)
