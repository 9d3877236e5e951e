"""A game as the page tells it: one event after another, each with the table as it then stood."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass, field

from intrigo_balance.catalog.words import counted, listed
from intrigo_balance.native.record import copy_of
from intrigo_balance.play.narration import Narrator, as_advice
from intrigo_balance.records import Table
from intrigo_balance.records.log import RoundLog
from intrigo_balance.records.notation import Notation
from intrigo_balance.records.watching import Rerun, purses_of, slot_of, watch_move, watch_order
from intrigo_balance.reporting.replay.words import ending_in_words, move_in_words, order_in_words, result_in_words
from intrigo_balance.rules.moves import IDLE, PASS, is_hire, parts
from intrigo_balance.rules.referee import Referee
from intrigo_balance.rules.scoring import score_round
from intrigo_balance.rules.state import MARKET, NAMING, PLACING, SCORING, State
from intrigo_balance.rules.table import before as slot_before


@dataclass(frozen=True)
class Event:
    kind: str
    """`round`, `move`, `choice` (of the first player or in the market), `room`, `scored` or `end`."""
    text: str
    state: State
    """Afterwards. It holds every secret, so the page gets it only through `table_view`."""
    seat: int | None = None
    """Who acted, from 1."""
    marks: list[str] = field(default_factory=list)
    """What to point at, such as `slot:5`."""


def marks_of(notation: Notation, move: int) -> list[str]:
    """The slots and rooms that a move names, its own slot first."""
    action, slot, target, partner = parts(move)
    if action == PASS:
        return []
    kinds = notation.named_by(action) if is_hire(move) and target != IDLE else ()
    named = zip(("slot", *kinds), (slot, target, partner), strict=False)
    return [f"{kind}:{place + 1}" for kind, place in named if kind != "card"]


def after_moves(notation: Notation, log: RoundLog) -> State:
    """Of a round whose placing has begun."""
    referee = Referee(notation.rules, log.opening)
    referee.play([(move, move) for move in log.moves])
    return referee.state


class Story:
    def __init__(self, notation: Notation, narrator: Narrator) -> None:
        self._notation, self._narrator = notation, narrator
        self._told: list[tuple[object, list[Event]]] = []  # each round's entry in the record, and its events

    def events(self, table: Table) -> list[Event]:
        """A round is told again only if it has changed, or one before it."""
        events: list[Event] = []
        for number, (entry, log) in enumerate(zip(table.record["rounds"], table.log.rounds, strict=True)):
            if number == len(self._told) or self._told[number][0] != entry:
                self._told[number:] = [(entry, list(self._round(log, entry.get("first"), events[-1:])))]
            events += self._told[number][1]
        if table.phase == "over":
            ending = ending_in_words(table.game, self._narrator)
            events.append(Event("end", self._narrator.sentence(ending).rstrip("."), table.state))
        return events

    def advice(self, before: State, choice: int) -> Event:
        """A legal choice that might be made, as in `Place blue 3 in slot 5`."""
        event = self._choice(before, choice, knows_hands=False)
        words = self._narrator.sentence(as_advice(event.text))
        return dataclasses.replace(event, text=words[0].upper() + words[1:])

    def _made(self, before: State, choice: int, knows_hands: bool = True) -> Event:
        event, narrator = self._choice(before, choice, knows_hands), self._narrator
        return dataclasses.replace(event, text=narrator.sentence(f"{narrator.name(int(before.turn) + 1)} {event.text}"))

    def _choice(self, before: State, choice: int, knows_hands: bool) -> Event:
        """Its text lacks a subject. Only one who `knows_hands` can say which rival gives up a card that is called."""
        notation, narrator, after, seat = (
            self._notation,
            self._narrator,
            Rerun(self._notation, before),
            int(before.turn) + 1,
        )
        after.choose(choice)
        state = after.state
        if before.phase == PLACING:
            move = watch_move(notation, before, choice)
            if not knows_hands and not move.called_from == seat == narrator.you:
                move = dataclasses.replace(move, called_from=None)
            return Event(
                "move", move_in_words(move, narrator, notation.variant), state, seat, marks_of(notation, choice)
            )
        if before.phase == MARKET:
            words = order_in_words(watch_order(notation.rules, before, choice), notation.variant)
        elif before.phase == NAMING:
            words = f"names {'yourself' if choice + 1 == seat == narrator.you else narrator.name(choice + 1)} to start"
        else:
            words = f"takes {narrator.cards(notation.cards[choice])}"
        return Event("choice", words, state, seat)

    def _round(self, log: RoundLog, first: int | None, before: list[Event]) -> Iterator[Event]:
        """Picks in the draft are secret, and so no events."""
        if log.naming is not None and first:
            yield self._made(log.naming, first - 1)
        if (state := log.opening if log.dealt is None or not log.has_packs else log.dealt) is None:
            return
        yield self._opening(state, before[0].state if before else state)
        for number, move in enumerate(log.moves):
            is_known = not log.unknown_hands or log.unknown_hands.giver(number) is not None
            assert log.opening is not None
            yield (event := self._made(state if number else log.opening, move, knows_hands=is_known))
            state = event.state
        if state.phase == SCORING:
            yield from _scoring(self._notation, self._narrator, state)
            score_round(self._notation.rules, state := copy_of(state))
        for order in log.orders:
            yield (event := self._made(state, order))
            state = event.state

    def _opening(self, state: State, last_round: State) -> Event:
        rules, narrator = self._notation.rules, self._narrator
        gains = [new - old for old, new in zip(purses_of(rules, last_round), purses_of(rules, state), strict=True)]
        paid = [f"{gain} to {narrator.name(seat)}" for seat, gain in enumerate(gains, 1) if gain]
        paid = [f"{counted(gains[0], 'ducat')} each"] if paid and len(set(gains)) == 1 else paid
        text = f"{narrator.name(int(state.first_player) + 1)} starts the round"
        return Event("round", narrator.sentence(text + (f"; the bank pays {listed(paid)}" if paid else "")), state)


def _scoring(notation: Notation, narrator: Narrator, full_board: State) -> list[Event]:
    """An event for each room that holds something, from the door, and one for the end of the scoring."""
    rules, rerun, events = notation.rules, Rerun(notation, full_board), dict[int, Event]()
    for room, scored in rerun.score():
        left, right = (slot_of(notation, full_board, slot) for slot in (slot_before(rules, room), room))
        assert left and right
        words = result_in_words(scored, (left, right), narrator, notation.variant)
        text = narrator.sentence(f"Room {room + 1}{': ' if scored.winner else ' goes to '}{words}")
        events[room] = Event("room", text, copy_of(rerun.state), marks=[f"room:{room + 1}"])
    if rules.door_order and rerun.state.arrived:
        return [*events.values()]
    last = next(reversed(events.values())).state if events else full_board
    return [*events.values(), Event("scored", f"Round {last.round_number} is scored", last)]
