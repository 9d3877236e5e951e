"""Notes what happens on the engine's table, as the plain data of `game`."""

import dataclasses
from collections import deque
from collections.abc import Iterator, Sequence

from intrigo_balance.catalog.game import AREAS, POWERS
from intrigo_balance.language.hooks import MOMENTS
from intrigo_balance.native.bits import count, has
from intrigo_balance.native.record import copy_of
from intrigo_balance.records.bargains import payers
from intrigo_balance.records.events import Event, events_of
from intrigo_balance.records.game import (
    MarketChoice,
    Outcome,
    PlayedMove,
    ReplayedGame,
    ReplayedRound,
    Room,
    ScoredRoom,
)
from intrigo_balance.records.log import GameLog, RoundLog
from intrigo_balance.records.notation import Notation, order_text
from intrigo_balance.records.snapshots import (
    ending_of,
    palace_of,
    piles_of,
    points_of,
    purses_of,
    room_of,
    seat_number,
    winners_of,
)
from intrigo_balance.rules.bargains import is_paid, take_payments, unpaid
from intrigo_balance.rules.game import awaits_choice
from intrigo_balance.rules.market import DUCATS, NO_ORDER, order_parts
from intrigo_balance.rules.moves import BOOST, IDLE, PASS, is_hire, make_move, parts, price_of
from intrigo_balance.rules.referee import Referee, without_hooks
from intrigo_balance.rules.rooms import (
    FACE_DOWN,
    NEUTRAL_WINS,
    OVERRULED,
    TIED,
    UNCONTESTED,
    room_takers,
    takers_of,
    why_nobody_takes,
)
from intrigo_balance.rules.scoring import AWARDING, ENDING, SETTLING, room_reached
from intrigo_balance.rules.slots import (
    card_of,
    owner_of,
    strength_of,
)
from intrigo_balance.rules.state import (
    ASKING,
    BETWEEN_ROUNDS,
    CHANGE_STRENGTH,
    DEALING,
    DRAFTING,
    MARKET,
    NAMING,
    NOBODY,
    OVER,
    PLACING,
    ROLLING,
    SCORING,
    Rules,
    State,
)
from intrigo_balance.rules.table import coin_room_beside, flanking_cards, steps_between

PHASE_NAMES = {
    NAMING: "naming",
    DEALING: "dealing",
    DRAFTING: "drafting",
    PLACING: "placing",
    MARKET: "market",
    ASKING: "asking",
    ROLLING: "rolling",
}

_NOT_TAKEN = {
    FACE_DOWN: Outcome.FACE_DOWN,
    TIED: Outcome.TIED,
    UNCONTESTED: Outcome.UNCONTESTED,
    NEUTRAL_WINS: Outcome.NEUTRAL,
    OVERRULED: Outcome.OVERRULED,
}


def watch_game(log: GameLog) -> ReplayedGame:
    notation, state = log.notation, log.referee.state
    openings = [(played, played.opening) for played in log.rounds if played.opening is not None]
    return ReplayedGame(
        notation.variant,
        tuple(watch_round(notation, played, opening) for played, opening in openings),
        *ending_of(notation, state),
        last_round=int(state.round_number),
        over=log.referee.phase == OVER,
        players=log.players,
        from_position=log.from_position,
        opening_piles=piles_of(notation, openings[0][1]) if openings else {},
        waiting_for=PHASE_NAMES.get(log.referee.phase),
        turn=int(state.turn) + 1 if awaits_choice(state) else None,
        winners=winners_of(state),
        failure=log.failure,
    )


class Rerun:
    """Part of a round, played again. It gives the written rules what they got, and notes what they do."""

    def __init__(self, notation: Notation, opening: State, outcomes: Sequence[int] = ()) -> None:
        self._referee = Referee(notation.rules, opening)
        self.notation, self.state, self.events = notation, self._referee.state, list[Event]()
        self._outcomes, self._moves = deque(outcomes), 0
        self.tables: list[State] = []
        """For each event, the table when the rules next waited or were done."""
        self.settled = self.state
        """The table as the scoring began."""

    def choose(self, choice: int) -> None:
        self._moves += self._referee.phase == PLACING
        self._referee.choose(choice)
        self._go_on()

    def score(self) -> Iterator[tuple[int, ScoredRoom]]:
        """Each room as the scoring reaches it, and again if a second player shares it."""
        rules, state, scored = self.notation.rules, self.state, ScoredRoom(Room(None, 0), Outcome.WON)
        while self._referee.phase == SCORING:
            before = copy_of(state)
            self._referee.score_stage()
            if before.stage == SETTLING:
                self.settled = before
            elif before.stage == AWARDING and state.stage != ENDING:
                room = int(room_reached(rules, state))
                scored = (
                    _shared(rules, before, state, scored)
                    if before.sharer != NOBODY
                    else _scored(self.notation, self.settled, before, state, room)
                )
                yield room, scored
            self._go_on()

    def _go_on(self) -> None:
        while True:
            if events := events_of(self.notation, self.state, self._moves):
                self.events += events
                self.tables += [copy_of(self.state)] * len(events)
            if (phase := self._referee.phase) not in (ASKING, ROLLING) or not self._outcomes:
                return
            (self._referee.choose if phase == ASKING else self._referee.roll)(self._outcomes.popleft())


def watch_round(notation: Notation, log: RoundLog, opening: State) -> ReplayedRound:
    """Plays the round again from `opening`."""
    rules, rerun, unknown = notation.rules, Rerun(notation, opening, log.outcomes), log.unknown_hands
    state, hands, played, market = rerun.state, opening.hands[: rules.players].tolist(), [], []
    for choice in log.moves:
        played.append(watch_move(notation, state, choice))
        rerun.choose(choice)
    for number, move in enumerate(played):
        if unknown and move.called_from and unknown.giver(number) is None:
            played[number] = dataclasses.replace(move, called_from=None)
    start, closing = palace_of(notation, opening), palace_of(notation, state)
    scoring = _scoring(rerun)
    for order in log.orders:
        market.append(watch_order(rules, state, order))
        rerun.choose(order)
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
        market=tuple(market),
        named_by=None if log.naming is None else int(log.naming.turn) + 1,
        hand_sizes=tuple(map(count, hands)),
        opening=start,
        closing=closing,
        opening_points=points_of(rules, opening),
        finished=state.phase in (BETWEEN_ROUNDS, OVER),
        events=(*log.events, *rerun.events),
    )


def watch_move(notation: Notation, table: State, move: int) -> PlayedMove:
    """What the move would do, apart from what any written rule does after it."""
    if is_paid(move):
        take_payments(notation.rules, table := copy_of(table), move)
        return dataclasses.replace(watch_move(notation, table, unpaid(move)), deals=payers(move))
    rules, (action, slot, target, partner) = without_hooks(notation.rules, MOMENTS), parts(move)
    before, state, seat, text = copy_of(table), copy_of(table), int(table.turn) + 1, notation.move_text(move)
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
        rooms=tuple(room_of(notation, before, room) for kind, room in named if kind == "room"),
        called_from=int(holders[0]) + 1 if len(holders) else None,
        power=POWERS[rules.power[action]],
        gains=_gains(purses_of(rules, before), purses_of(rules, state)),
        strength=strength_of(state.slots[target]) if named and rules.power[action] == CHANGE_STRENGTH else None,
        victim=owner_of(before.slots[target]) + 1 if pays_victim else None,
        laid_on_room=laid_on,
        over_limit=int(state.ledger.over_limit - before.ledger.over_limit),
        brings_nothing=bool(state.unseen_cards < before.unseen_cards),
    )


def watch_order(rules: Rules, state: State, order: int) -> MarketChoice:
    seat, (given, wanted) = int(state.turn) + 1, order_parts(order)
    if order == NO_ORDER:
        return MarketChoice(seat, order_text(order))
    if given == DUCATS:
        return MarketChoice(seat, order_text(order), AREAS[wanted], price=int(rules.point_price))
    return MarketChoice(seat, order_text(order), AREAS[wanted], given_up=AREAS[given])


def _scoring(rerun: Rerun) -> tuple[ScoredRoom, ...]:
    """By room. Nothing, unless the scoring has begun and is over."""
    notation, state, reached = rerun.notation, rerun.state, dict(rerun.score())
    if state.phase in (ASKING, ROLLING) or rerun.settled is state:
        return ()
    return tuple(
        ScoredRoom(room_of(notation, rerun.settled, room), Outcome.NOT_SCORED)
        if steps_between(notation.rules, state.scoring_start, room) >= state.rooms_scored
        else reached.get(room) or _empty(notation, rerun.settled, room)
        for room in range(notation.rules.rooms)
    )


def _empty(notation: Notation, settled: State, room: int) -> ScoredRoom:
    """How it would have gone."""
    rules, lay = notation.rules, room_of(notation, settled, room)
    taker, sharer = room_takers(rules, settled, room)
    outcome = _NOT_TAKEN[why_nobody_takes(rules, settled, room)] if taker == NOBODY else Outcome.WON
    return ScoredRoom(lay, outcome, seat_number(taker), shared_with=seat_number(sharer))


def _scored(notation: Notation, settled: State, before: State, state: State, room: int) -> ScoredRoom:
    rules, taker, lay = notation.rules, int(state.taker), room_of(notation, before, room)
    payouts = tuple(gain for gain in _gains(purses_of(rules, before), purses_of(rules, state)) if gain[0] != taker + 1)
    outcome = _NOT_TAKEN[why_nobody_takes(rules, settled, room)] if taker == NOBODY else Outcome.WON
    over_limit = int(state.ledger.over_limit - before.ledger.over_limit)
    is_by_rule = bool(taker != takers_of(rules, settled, room, *flanking_cards(rules, settled, room))[0])
    outcome = Outcome.OVERRULED if is_by_rule and taker == NOBODY else outcome
    return ScoredRoom(
        lay, outcome, seat_number(taker), payouts, over_limit, None, over_limit * (taker != NOBODY), is_by_rule
    )


def _shared(rules: Rules, before: State, state: State, scored: ScoredRoom) -> ScoredRoom:
    return dataclasses.replace(
        scored,
        tie_payouts=_gains(purses_of(rules, before), purses_of(rules, state)),
        over_limit=scored.over_limit + int(state.ledger.over_limit - before.ledger.over_limit),
        shared_with=seat_number(state.taker),
    )


def _gains(before: tuple[int, ...], after: tuple[int, ...]) -> tuple[tuple[int, int], ...]:
    purses = enumerate(zip(before, after, strict=True), 1)
    return tuple((seat, new - old) for seat, (old, new) in purses if new > old)
