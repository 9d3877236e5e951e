"""Deals at the user's table. Bots haggle among themselves as in any game, and with the user by offers.

Nobody can ask for a card that they have not been told of, so an offer gives away nothing of a hand.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from intrigo_balance.bots.haggling import HIGHEST_BID, LEAST_GAIN, Talks, agreed, haggle, open_talks
from intrigo_balance.bots.player import BuiltInBot, Player
from intrigo_balance.bots.seat import Signal
from intrigo_balance.errors import InputError
from intrigo_balance.native.record import copy_of, new
from intrigo_balance.records import Table
from intrigo_balance.rules.bargains import most_to_pay, payment
from intrigo_balance.rules.moves import PASS, is_hire, is_placed_unseen, parts
from intrigo_balance.rules.referee import Referee
from intrigo_balance.rules.secrets import show_to
from intrigo_balance.rules.state import PLACING, State

_WORTH_A_WORD = 0.01  # in the payer's chance of winning. For less, nobody interrupts the user.
_MOST_PROPOSALS = 2


class Declined(InputError):
    """A bot has turned the user's offer down."""


@dataclass(frozen=True)
class Intention:
    """What a bot is about to do. Moves have their payments in them."""

    choice: int
    is_open: bool = False  # to an offer from the user
    proposals: tuple[int, ...] = ()  # what it would do instead, if the user paid


class Bargainers:
    """Seats count from 0."""

    def __init__(self, bots: Mapping[int, Player], user: int) -> None:
        self._players, self._user = bots, user
        self._bots = {at: bot for at, bot in bots.items() if isinstance(bot, BuiltInBot) and bot.seat(at).bargains}

    def intention(self, table: Table) -> Intention:
        """Of the bot whose turn it is."""
        rules, state, seat = table.notation.rules, table.state, int(table.state.turn)
        choice, talks = self._players[seat].choose(state), new(Talks)
        if not (rules.has_bargains and state.phase == PLACING and seat in self._bots):
            return Intention(choice)
        mover = self._bots[seat]
        open_talks(talks, mover.seat(seat), choice)
        named = talks.named.moves[: talks.named.length].tolist()
        for payer, rival in self._bots.items():
            haggle(rules, copy_of(state), talks, mover.seat(seat), payer, rival.seat(payer), new(Signal))
        choice = int(agreed(talks))
        proposals = self._bargains(table, seat, self._user, choice, named)[:_MOST_PROPOSALS]
        return Intention(choice, bool(nameable(table, self._user, choice)), tuple(proposals))

    def accepts(self, table: Table, intention: Intention, offer: int) -> bool:
        """An illegal offer is turned down like any other, so that the cause stays secret."""
        seat = int(table.state.turn)
        if not Referee(table.notation.rules, table.state).choose(offer):
            return False
        return self._bots[seat].gains(table.state, seat, seat, intention.choice, [offer])[0] >= LEAST_GAIN

    def offer(self, table: Table, announced: int) -> int | None:
        """The first, in turn order, that a bot makes when the user is about to make this move."""
        players = table.variant.players
        for payer in ((self._user + steps) % players for steps in range(1, players)):
            moves = nameable(table, payer, announced) if payer in self._bots else []
            if found := self._bargains(table, payer, payer, announced, moves):
                return found[0]
        return None

    def _bargains(self, table: Table, judge: int, payer: int, instead_of: int, moves: list[int]) -> list[int]:
        """Each at the least price at which, as the bot in the seat `judge` sees it, both sides gain. The best first."""
        rules, state, found = table.notation.rules, table.state, dict[int, float]()
        for ducats in range(1, min(HIGHEST_BID, most_to_pay(rules, state, payer)) + 1 if moves else 0):
            paid = [move + payment(payer, ducats) for move in moves]
            sides = (self._bots[judge].gains(state, judge, side, instead_of, paid) for side in (payer, state.turn))
            wanted = [each for each in zip(moves, paid, *sides, strict=True) if each[2] >= _WORTH_A_WORD]
            found |= {move: ours * theirs for _, move, ours, theirs in wanted if theirs >= LEAST_GAIN}
            moves = [move for move, with_price, *_ in wanted if with_price not in found]
        return [move for move in sorted(found, key=lambda move: -found[move]) if Referee(rules, state).choose(move)]


def nameable(table: Table, viewer: int, announced: int) -> list[int]:
    """The mover's other moves that `viewer` knows of: any hire, and a card that is named or known, in any slot.

    They are listed on the viewer's own table, since what is legal may hang on a secret. So some may not be.
    """
    rules, state = table.notation.rules, table.state
    if is_placed_unseen(announced) or not most_to_pay(rules, state, viewer):
        return []
    show_to(rules, state, viewer, seen := new(State))
    seen.unseen_cards = 0  # or the mover's own would be missing from those that it can call
    if not is_hire(announced) and parts(announced)[0] != PASS:
        seen.hands[state.turn] |= 1 << parts(announced)[2]
    moves = Referee(rules, seen).choices()
    return [move for move in moves if move != PASS and parts(move) != parts(announced) and not is_placed_unseen(move)]
