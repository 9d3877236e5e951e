"""Notes what happens on the engine's table, as the plain data of `game`."""

import dataclasses
from collections.abc import Iterator

from intrigo_balance.catalog.game import AREAS, CONDITIONS, POWERS
from intrigo_balance.native.bits import count, has
from intrigo_balance.native.record import copy_of
from intrigo_balance.records.game import (
    MarketChoice,
    Outcome,
    Palace,
    PlayedMove,
    ReplayedGame,
    ReplayedRound,
    Room,
    ScoredRoom,
    Slot,
)
from intrigo_balance.records.log import GameLog, RoundLog
from intrigo_balance.records.notation import Notation, order_text
from intrigo_balance.rules.game import awaits_choice
from intrigo_balance.rules.market import DUCATS, NO_ORDER, make_order, order_parts
from intrigo_balance.rules.moves import BOOST, IDLE, PASS, is_hire, make_move, parts, price_of
from intrigo_balance.rules.points import in_area
from intrigo_balance.rules.rooms import FACE_DOWN, NEUTRAL_WINS, TIED, UNCONTESTED, room_takers, why_nobody_takes
from intrigo_balance.rules.scoring import begin_scoring, score_next_room, score_round
from intrigo_balance.rules.slots import FIRST_HIRED, FREE, arrival_of, card_of, is_family, owner_of, strength_of
from intrigo_balance.rules.state import (
    CHANGE_STRENGTH,
    DEALING,
    DRAFTING,
    MARKET,
    NAMING,
    NO_SEAL,
    NOBODY,
    OVER,
    PLACING,
    Rules,
    State,
)
from intrigo_balance.rules.table import coin_room_beside, room_after

PHASE_NAMES = {NAMING: "naming", DEALING: "dealing", DRAFTING: "drafting", PLACING: "placing", MARKET: "market"}

_NOT_TAKEN = {
    FACE_DOWN: Outcome.FACE_DOWN,
    TIED: Outcome.TIED,
    UNCONTESTED: Outcome.UNCONTESTED,
    NEUTRAL_WINS: Outcome.NEUTRAL,
}


def seat_number(seat: int) -> int | None:
    return None if seat == NOBODY else int(seat) + 1


def room_of(state: State, room: int) -> Room:
    seal = None if state.seals[room] == NO_SEAL else AREAS[state.seals[room]]
    if has(state.hidden_rooms, room):
        return Room(seal, int(state.ducats[room]), True, seat_number(state.claimed_by[room]))
    return Room(seal, int(state.ducats[room]))


def slot_of(notation: Notation, state: State, slot: int) -> Slot | None:
    """None for a free slot."""
    if (laid := int(state.slots[slot])) == FREE:
        return None
    card = card_of(laid)
    return Slot(
        notation.cards[card] if card < FIRST_HIRED else notation.piles[card - FIRST_HIRED],
        face_down=card < FIRST_HIRED and not is_family(laid),
        strength=strength_of(laid),
        owner=seat_number(owner_of(laid)),
        protected=is_family(laid) and bool(has(state.protected_slots, slot)),
        arrival=arrival_of(laid) + 1,
    )


def purses_of(rules: Rules, state: State) -> tuple[int, ...]:
    return tuple(state.purses[: rules.players].tolist())


def points_of(rules: Rules, state: State) -> tuple[dict[str, int], ...]:
    return tuple(
        {name: held for area, name in enumerate(AREAS) if (held := in_area(points, area))}
        for points in state.points[: rules.players].tolist()
    )


def palace_of(notation: Notation, state: State) -> Palace:
    places = range(len(notation.deck))
    rooms, slots = (room_of(state, room) for room in places), (slot_of(notation, state, slot) for slot in places)
    return Palace(tuple(rooms), tuple(slots), int(state.door) + 1, int(state.scoring_start) + 1)


def piles_of(notation: Notation, state: State) -> dict[str, tuple[int, ...]]:
    """The prices of the cards that are left, top card first."""
    piles = zip(notation.piles, notation.variant.piles, state.hired.tolist(), strict=False)
    return {name: tuple(pile.prices[gone:]) for name, pile, gone in piles}


def ending_of(state: State) -> tuple[int | None, str | None]:
    """The winner and the condition."""
    winner = seat_number(state.winner)
    return winner, CONDITIONS[state.condition] if winner else None


def watch_game(log: GameLog) -> ReplayedGame:
    notation, state = log.notation, log.referee.state
    openings = [(played, played.opening) for played in log.rounds if played.opening is not None]
    return ReplayedGame(
        notation.variant,
        tuple(watch_round(notation, played, opening) for played, opening in openings),
        *ending_of(state),
        last_round=int(state.round_number),
        over=log.referee.phase == OVER,
        players=log.players,
        from_position=log.from_position,
        opening_piles=piles_of(notation, openings[0][1]) if openings else {},
        waiting_for=PHASE_NAMES.get(log.referee.phase),
        turn=int(state.turn) + 1 if awaits_choice(state) else None,
    )


def watch_round(notation: Notation, log: RoundLog, opening: State) -> ReplayedRound:
    """Plays the round again from `opening`."""
    rules, state, unknown = notation.rules, copy_of(opening), log.unknown_hands
    hands = opening.hands[: rules.players].tolist()
    played = [watch_move(notation, state, move) for move in log.moves]
    for number, move in enumerate(played):
        if unknown and move.called_from and unknown.giver(number) is None:
            played[number] = dataclasses.replace(move, called_from=None)
    start, closing = palace_of(notation, opening), palace_of(notation, state)
    scoring = () if state.free_slots else watch_scoring(rules, state)
    market = tuple(watch_order(rules, state, order) for order in log.orders)
    return ReplayedRound(
        number=int(state.round_number),
        first_player=int(state.first_player) + 1,
        rooms=start.rooms,
        opening_purses=purses_of(rules, opening),
        hands=tuple(map(notation.card_names, unknown.known(0) if unknown else hands)),
        moves=tuple(played),
        slots=tuple(slot for slot in closing.slots if slot and scoring),
        scoring=scoring,
        purses=purses_of(rules, state),
        points=points_of(rules, state),
        door=closing.door,
        scoring_start=closing.scoring_start,
        market=market,
        named_by=None if log.naming is None else int(log.naming.turn) + 1,
        hand_sizes=tuple(map(count, hands)),
        opening=start,
        closing=closing,
        opening_points=points_of(rules, opening),
        finished=state.phase not in (PLACING, MARKET),
    )


def watch_move(notation: Notation, state: State, move: int) -> PlayedMove:
    """Makes the move."""
    rules, (action, slot, target, partner) = notation.rules, parts(move)
    before, seat, text = copy_of(state), int(state.turn) + 1, notation.move_text(move)
    make_move(rules, state, move)
    if action == PASS:
        return PlayedMove(seat, text)
    is_laid = state.ledger.laid_on_rooms > before.ledger.laid_on_rooms
    laid_on = int(coin_room_beside(rules, slot)) + 1 if is_laid else None
    if not is_hire(move):
        placed = PlayedMove(seat, text, notation.cards[target], slot + 1, laid_on_room=laid_on)
        if action != BOOST:
            return placed
        return dataclasses.replace(placed, boost_price=int(rules.boost_price), strength=strength_of(state.slots[slot]))

    named = list(zip(() if target == IDLE else notation.named_by(action), (target, partner), strict=False))
    cards = [number for kind, number in named if kind == "card"]
    cards += [card_of(before.slots[at]) for kind, at in named if kind == "slot" and has(before.family_slots, at)]
    holders = (before.hands != state.hands).nonzero()[0]
    price = int(price_of(rules, before, action))
    before.purses[before.turn] -= price
    pays_victim = state.ledger.paid_to_victims > before.ledger.paid_to_victims
    return PlayedMove(
        seat,
        text,
        notation.piles[action],
        slot + 1,
        price,
        places=tuple(number + 1 for kind, number in named if kind != "card"),
        cards=tuple(notation.cards[card] for card in cards),
        rooms=tuple(room_of(before, room) for kind, room in named if kind == "room"),
        called_from=int(holders[0]) + 1 if len(holders) else None,
        power=POWERS[rules.power[action]],
        gains=_gains(purses_of(rules, before), purses_of(rules, state)),
        strength=strength_of(state.slots[target]) if named and rules.power[action] == CHANGE_STRENGTH else None,
        victim=owner_of(before.slots[target]) + 1 if pays_victim else None,
        laid_on_room=laid_on,
        over_limit=int(state.ledger.over_limit - before.ledger.over_limit),
    )


def watch_order(rules: Rules, state: State, order: int) -> MarketChoice:
    """Makes the choice."""
    seat, (given, wanted) = int(state.turn) + 1, order_parts(order)
    make_order(rules, state, order)
    if order == NO_ORDER:
        return MarketChoice(seat, order_text(order))
    if given == DUCATS:
        return MarketChoice(seat, order_text(order), AREAS[wanted], price=int(rules.point_price))
    return MarketChoice(seat, order_text(order), AREAS[wanted], given_up=AREAS[given])


def watch_scoring(rules: Rules, state: State) -> tuple[ScoredRoom, ...]:
    """Scores a copy of the table room by room, to see what each pays, and then the round itself."""
    scored = dict(_score_rooms(rules, copy_of(state)))
    score_round(rules, state)
    return tuple(scored[room] for room in range(rules.rooms))


def _score_rooms(rules: Rules, state: State) -> Iterator[tuple[int, ScoredRoom]]:
    takers = [room_takers(rules, state, room) for room in range(rules.rooms)]
    begin_scoring(rules, state)
    stopped = False
    for steps in range(rules.rooms):
        room = int(room_after(rules, state.scoring_start, steps))
        lay, (taker, sharer) = room_of(state, room), takers[room]
        if stopped:
            yield room, ScoredRoom(lay, Outcome.NOT_SCORED)
            continue
        purses, points, returned = purses_of(rules, state), state.points.copy(), int(state.ledger.over_limit)
        stopped = score_next_room(rules, state)
        payouts = tuple(gain for gain in _gains(purses, purses_of(rules, state)) if gain[0] != taker + 1)
        if stopped and sharer != NOBODY and points[sharer] == state.points[sharer]:
            sharer = NOBODY  # the first of the two has won the game
        outcome = _NOT_TAKEN[why_nobody_takes(rules, state, room)] if taker == NOBODY else Outcome.WON
        over_limit = int(state.ledger.over_limit) - returned
        handed_back = 0 if taker == NOBODY else purses[taker] + lay.ducats - int(state.purses[taker])
        yield room, ScoredRoom(lay, outcome, seat_number(taker), payouts, over_limit, seat_number(sharer), handed_back)


def _gains(before: tuple[int, ...], after: tuple[int, ...]) -> tuple[tuple[int, int], ...]:
    purses = enumerate(zip(before, after, strict=True), 1)
    return tuple((seat, new - old) for seat, (old, new) in purses if new > old)
