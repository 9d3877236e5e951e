"""Notes what happens on the engine's table, as the plain data of `game`."""

from collections.abc import Iterable, Iterator

from intrigo_balance.catalog.game import AREAS, INFLUENCE_CARDS
from intrigo_balance.native.bits import each, has
from intrigo_balance.native.record import copy_into, new
from intrigo_balance.rules.moves import IDLE, PASS, PLACE, make_move, parts, top_price
from intrigo_balance.rules.notation import move_text
from intrigo_balance.rules.records.game import Outcome, PlayedMove, Room, ScoredRoom, Slot
from intrigo_balance.rules.scoring import is_tied, room_winner, rooms_scored, score_room, score_round
from intrigo_balance.rules.setup import card_name
from intrigo_balance.rules.state import (
    ASSASSIN,
    BLANK,
    COURTESAN,
    GONDOLIER,
    GUARD,
    MERCHANT,
    NO_SEAL,
    NOBODY,
    THIEF,
    Rules,
    State,
)
from intrigo_balance.rules.table import flanking_cards

_NAME_TWO_PLACES = (GONDOLIER, GUARD, MERCHANT)


def card_names(rules: Rules, cards: int) -> tuple[str, ...]:
    return tuple(card_name(rules, card) for card in each(cards))


def room_of(state: State, room: int) -> Room:
    seal = None if state.seals[room] == NO_SEAL else AREAS[state.seals[room]]
    return Room(seal, int(state.ducats[room]), bool(has(state.hidden_rooms, room)))


def purses_of(rules: Rules, state: State) -> tuple[int, ...]:
    return tuple(state.purses[: rules.players].tolist())


def points_of(rules: Rules, state: State) -> tuple[dict[str, int], ...]:
    seats = state.points[: rules.players].tolist()
    return tuple({area: points for area, points in zip(AREAS, seat, strict=True) if points} for seat in seats)


def watch_move(rules: Rules, state: State, move: int) -> PlayedMove:
    """Makes the move."""
    action, slot, target, partner = parts(move)
    seat, text = int(state.turn) + 1, move_text(rules, move)
    if action in (PASS, PLACE):
        make_move(rules, state, move)
        if action == PASS:
            return PlayedMove(seat, text)
        return PlayedMove(seat, text, card_name(rules, target), slot + 1)

    aimed = [] if target == IDLE else [target, partner] if action in _NAME_TWO_PLACES else [target]
    rooms = tuple(room_of(state, room) for room in aimed if action in (THIEF, MERCHANT))
    if action == COURTESAN:
        cards = [partner for _ in aimed]
    else:
        cards = [state.slots[place] for place in aimed if not rooms and has(state.family_slots, place)]
    price, hands = int(top_price(rules, state, action)), state.hands.copy()
    make_move(rules, state, move)
    holders = (hands != state.hands).nonzero()[0]
    return PlayedMove(
        seat,
        text,
        INFLUENCE_CARDS[action],
        slot + 1,
        price,
        places=tuple(place + 1 for place in aimed),
        cards=tuple(card_name(rules, card) for card in cards),
        rooms=rooms,
        called_from=int(holders[0]) + 1 if len(holders) else None,
    )


def slots_of(rules: Rules, state: State, moves: Iterable[PlayedMove]) -> tuple[Slot, ...]:
    """The full board. The engine forgets what lies in a blank slot, but such a card never moves [A6]."""
    blanks = {}
    for move in moves:
        if move.card in INFLUENCE_CARDS:
            blanks[move.slot] = Slot(move.card)
        if move.card == INFLUENCE_CARDS[ASSASSIN] and move.places:
            blanks[move.places[0]] = Slot(move.cards[0], face_down=True)
    cards = enumerate(state.slots[: rules.rooms].tolist(), 1)
    return tuple(blanks[slot] if card == BLANK else Slot(card_name(rules, card)) for slot, card in cards)


def watch_scoring(rules: Rules, state: State) -> tuple[ScoredRoom, ...]:
    """Scores the round, and then a copy of the table room by room, to see what each paid."""
    copy = new(State)
    copy_into(copy, state)
    score_round(rules, state)
    return tuple(_score_rooms(rules, copy, rooms_scored(rules, state)))


def _score_rooms(rules: Rules, state: State, reached: int) -> Iterator[ScoredRoom]:
    for room in range(rules.rooms):
        lay = room_of(state, room)
        if room >= reached:
            yield ScoredRoom(lay, Outcome.NOT_SCORED)
            continue
        winner, before, returned = room_winner(rules, state, room), purses_of(rules, state), _returned(state)
        score_room(rules, state, room)
        over_limit = _returned(state) - returned
        if winner != NOBODY:
            yield ScoredRoom(lay, Outcome.WON, int(winner) + 1, over_limit=over_limit)
        else:
            purses = enumerate(zip(before, purses_of(rules, state), strict=True), 1)
            gains = tuple((seat, new_purse - old) for seat, (old, new_purse) in purses if new_purse > old)
            yield ScoredRoom(lay, _why_nobody(rules, state, room), None, gains, over_limit)


def _returned(state: State) -> int:
    return int(state.ledger.over_limit)


def _why_nobody(rules: Rules, state: State, room: int) -> Outcome:
    if has(state.hidden_rooms, room):
        return Outcome.FACE_DOWN
    if is_tied(rules, state, room):
        return Outcome.TIED
    return Outcome.UNCONTESTED if flanking_cards(rules, state, room) == (BLANK, BLANK) else Outcome.NEUTRAL
