"""What a move would leave: the palace, who would take each room, and who would win if the round ended there."""

from dataclasses import dataclass

from intrigo_balance.language.hooks import MOMENTS, TAKER
from intrigo_balance.language.instructions import HAND
from intrigo_balance.native.bits import each
from intrigo_balance.native.record import copy_of
from intrigo_balance.records.game import Palace, PlayedMove
from intrigo_balance.records.notation import Notation
from intrigo_balance.records.snapshots import palace_of, seat_number, winners_of
from intrigo_balance.records.watching import watch_move
from intrigo_balance.rules import hooks
from intrigo_balance.rules.moves import make_move
from intrigo_balance.rules.referee import without_hooks
from intrigo_balance.rules.rooms import room_takers
from intrigo_balance.rules.scoring import score_as_it_lies
from intrigo_balance.rules.slots import FREE, UNKNOWN_CARD, blank, card_of, put
from intrigo_balance.rules.state import PLACING, SCORING, Rules, State
from intrigo_balance.rules.table import flanking_cards, is_empty


@dataclass(frozen=True)
class AfterMove:
    """Seats count from 1."""

    move: PlayedMove | None
    palace: Palace
    leaders: tuple[tuple[int, ...], ...]
    """By room."""
    winners: tuple[int, ...]
    """None where that hangs on a secret, an answer or luck."""


def after_move(notation: Notation, table: State, choice: int | None) -> AfterMove:
    """Apart from what any written rule does after it. With None, the table as it is. It may be one seat's view."""
    rules, program, state = notation.rules, notation.program, copy_of(table)
    if choice is not None:
        make_move(without_hooks(rules, MOMENTS), state, choice)
    scored = copy_of(state)
    if not (program.secrets or program.uses(HAND) or state.unseen_cards):
        score_as_it_lies(rules, scored)
    return AfterMove(
        None if choice is None else watch_move(notation, table, choice),
        palace_of(notation, state),
        tuple(leaders_of(rules, state, room) for room in range(rules.rooms)),
        winners_of(scored),
    )


def leaders_of(rules: Rules, seen: State, room: int) -> tuple[int, ...]:
    """Who would take it if it were scored now. Nobody can tell that beside a card that lies unseen."""
    is_unknown = any(laid != FREE and card_of(laid) == UNKNOWN_CARD for laid in flanking_cards(rules, seen, room))
    if hooks.phase_of_game(seen) not in (PLACING, SCORING) or is_empty(seen, room) or is_unknown:
        return ()
    trial = copy_of(seen) if rules.hooks else seen
    takers: tuple[int, ...] = room_takers(rules, trial, room)
    if hooks.has_code(rules, TAKER):
        for slot in each(trial.free_slots):  # a written rule expects a full board
            put(trial, slot, blank(trial.arrivals))
            trial.arrivals += 1
        taker = hooks.taker(rules, trial, room, int(takers[0]))
        takers = takers if taker == takers[0] else (taker,)
    return tuple(filter(None, map(seat_number, takers)))
