"""A game as the page tells it: one event after another, each with the table as it then stood."""

import dataclasses
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from intrigo_balance.catalog.game import AREAS
from intrigo_balance.catalog.words import counted, listed
from intrigo_balance.native.bits import each
from intrigo_balance.native.record import copy_of
from intrigo_balance.play.narration import Narrator, as_advice, title_of
from intrigo_balance.play.table_view import Json
from intrigo_balance.records import PlayedMove, Table
from intrigo_balance.records.events import Event as Act
from intrigo_balance.records.events import events_of
from intrigo_balance.records.log import RoundLog
from intrigo_balance.records.notation import Notation
from intrigo_balance.records.prompts import Prompt
from intrigo_balance.records.snapshots import purses_of, slot_of
from intrigo_balance.records.watching import Rerun, watch_move, watch_order
from intrigo_balance.reporting.replay.words import ending_in_words, move_in_words, order_in_words, result_in_words
from intrigo_balance.rules import state as s
from intrigo_balance.rules.hands import unseen_slots
from intrigo_balance.rules.hooks import is_waiting, phase_of_game
from intrigo_balance.rules.moves import IDLE, PASS, is_hire, parts
from intrigo_balance.rules.points import in_area
from intrigo_balance.rules.scoring import FULL
from intrigo_balance.rules.slots import FREE, UNKNOWN_CARD, card_of, played_by
from intrigo_balance.rules.state import State
from intrigo_balance.rules.table import before as slot_before

_BEFORE_THE_DEAL = ("game_start", "round_start", "refilled")


@dataclass(frozen=True)
class Event:
    kind: str
    """`round`, `move`, `choice` (of the first player or in the market), `rule`, `room`, `scored` or `end`."""
    text: str
    state: State
    """Afterwards. It holds every secret, so the page gets it only through `table_view`."""
    seat: int | None = None
    """Who acted, from 1."""
    marks: list[str] = field(default_factory=list)
    """What to point at, such as `slot:5`."""
    shows: Json = field(default_factory=dict)
    """What to draw: the `rule` that acted, the `pieces` that changed hands or came up, or each seat's `gains`."""


def marks_of(notation: Notation, move: int) -> list[str]:
    """The slots and rooms that a move names, its own slot first."""
    action, slot, target, partner = parts(move)
    if action == PASS:
        return []
    kinds = notation.named_by(action) if is_hire(move) and target != IDLE else ()
    named = zip(("slot", *kinds), (slot, target, partner), strict=False)
    return [f"{kind}:{place + 1}" for kind, place in named if kind != "card"]


def unknown_aims(notation: Notation, view: State, move: int) -> list[int]:
    """The slots, from 0, in which the move aims at a card whose face this view lacks."""
    slots = (int(mark[5:]) - 1 for mark in marks_of(notation, move) if mark.startswith("slot:"))
    return [slot for slot in slots if view.slots[slot] != FREE and card_of(view.slots[slot]) == UNKNOWN_CARD]


def marks_in(words: str) -> list[str]:
    return [f"{kind}:{number}" for kind, number in re.findall(r"\b(room|slot) ([0-9]+)", words)]


class Story:
    """It tells nothing that the narrator's `you` may not know. As a game goes on, events are only added at its end."""

    def __init__(self, notation: Notation, narrator: Narrator) -> None:
        self._notation, self._narrator = notation, narrator
        self._told: list[tuple[object, list[Event]]] = []  # each round's entry in the record, and its events

    def events(self, table: Table) -> list[Event]:
        """A round is told again only if it has changed, or one before it."""
        told: list[Event] = []
        for number, (entry, log) in enumerate(zip(table.record["rounds"], table.log.rounds, strict=True)):
            if number == len(self._told) or self._told[number][0] != entry:
                opening = self._opening(log, entry.get("first"), told[-1:], table.state)
                self._told[number:] = [(entry, [*opening, *self._play(log)])]
            told += self._told[number][1]
        # The table has opened the next round before the record has an entry for it.
        told += [self._by_rule(act, table.state) for act in events_of(self._notation, copy_of(table.state), 0)]
        if table.phase == "over":
            ending = ending_in_words(table.game, self._narrator)
            told.append(Event("end", self._narrator.sentence(ending).rstrip("."), table.state))
        return told

    def advice(self, before: State, choice: int, knows_hand: bool = True) -> Event:
        """A legal choice that might be made, as in `Place blue 3 in slot 5`, told to one who `knows_hand` or not."""
        event = self._choice(before, choice, int(before.turn) + 1 if knows_hand else self._narrator.you, False)
        words = self._narrator.sentence(as_advice(event.text))
        return dataclasses.replace(event, text=words[0].upper() + words[1:])

    def intended(self, before: State, choice: int) -> Event:
        """As in `Green is about to place blue 3 in slot 5`."""
        event, narrator = self._choice(before, choice, self._narrator.you, knows_hands=False), self._narrator
        move, *rest = event.text.split(";")
        told = ";".join([f"{narrator.name(int(before.turn) + 1)} is about to {as_advice(move)}", *rest])
        return dataclasses.replace(event, text=narrator.sentence(told))

    def _made(self, before: State, choice: int, knows_hands: bool = True) -> Event:
        event, narrator = self._choice(before, choice, self._narrator.you, knows_hands), self._narrator
        return dataclasses.replace(event, text=narrator.sentence(f"{narrator.name(int(before.turn) + 1)} {event.text}"))

    def _choice(self, before: State, choice: int, viewer: int | None, knows_hands: bool) -> Event:
        """Its text lacks a subject. Only one who `knows_hands` can say which rival gives up a card that is called."""
        notation, narrator, seat = self._notation, self._narrator, int(before.turn) + 1
        after, unseen = Rerun(notation, before), each(unseen_slots(notation.rules, before))
        if all(card_of(before.slots[slot]) != UNKNOWN_CARD for slot in unseen):  # or it cannot be played on
            after.choose(choice)
        if before.phase == s.PLACING:
            faced = copy_of(before)
            for slot in unknown_aims(notation, before, choice):  # any face will do, since it is not told
                faced.slots[slot] -= UNKNOWN_CARD
            move = self._as_seen(watch_move(notation, faced, choice), before, viewer)
            if not knows_hands and not move.called_from == seat == narrator.you:
                move = dataclasses.replace(move, called_from=None)
            words = move_in_words(move, narrator, notation.variant)
            return Event("move", words, after.state, seat, marks_of(notation, choice))
        if before.phase == s.MARKET:
            words = order_in_words(watch_order(notation.rules, before, choice), notation.variant)
        elif before.phase == s.NAMING:
            words = f"names {'yourself' if choice + 1 == seat == narrator.you else narrator.name(choice + 1)} to start"
        elif before.phase == s.ASKING:
            words = f"answers {narrator.called(Prompt(notation, before).word(choice))}"
        else:
            words = f"takes {narrator.cards(notation.cards[choice])}"
        return Event("choice", words, after.state, seat, marks_in(words))

    def _as_seen(self, move: PlayedMove, before: State, viewer: int | None) -> PlayedMove:
        """Without the faces of the cards that others have placed unseen."""
        if "*" in move.text and move.seat != viewer:
            return dataclasses.replace(move, card="a card", strength=None)
        unseen = each(unseen_slots(self._notation.rules, before))
        hidden = {slot + 1 for slot in unseen if played_by(int(before.slots[slot])) + 1 != viewer}
        cards = tuple("the card" if at in hidden else card for card, at in zip(move.cards, move.places, strict=False))
        return move if cards == move.cards else dataclasses.replace(move, cards=cards, strength=None)

    def _by_rule(self, act: Act, state: State) -> Event:
        act = act.seen_by(self._narrator.you)
        words, shows = self._narrator.told(act), {"rule": act.rule, "pieces": [act.piece] if act.piece else []}
        return Event("rule", f"{title_of(act.rule)}: {words}", state, act.seat, marks_in(words), shows)

    def _opening(self, log: RoundLog, first: int | None, before: list[Event], now: State) -> Iterator[Event]:
        """Up to the first move. Picks in the draft are secret, and so no events."""
        if log.naming is not None and first:
            yield self._made(log.naming, first - 1)
        state = next(state for state in (log.dealt if log.has_packs else None, log.opening, now) if state is not None)
        yield from (self._by_rule(act, state) for act in log.events if act.hook in _BEFORE_THE_DEAL)
        if phase_of_game(state) in (s.DRAFTING, s.PLACING, s.SCORING):
            has_paid = any(act.piece and act.piece[0] == "ducats" for act in log.events)
            yield self._start(state, before[0].state if before and not has_paid else state)
        state = now if log.opening is None else log.opening
        yield from (self._by_rule(act, state) for act in log.events if act.hook not in _BEFORE_THE_DEAL)

    def _start(self, state: State, last_round: State) -> Event:
        rules, narrator = self._notation.rules, self._narrator
        gains = [new - old for old, new in zip(purses_of(rules, last_round), purses_of(rules, state), strict=True)]
        paid = [f"{gain} to {narrator.name(seat)}" for seat, gain in enumerate(gains, 1) if gain]
        paid = [f"{counted(gains[0], 'ducat')} each"] if paid and len(set(gains)) == 1 else paid
        text = f"{narrator.name(int(state.first_player) + 1)} starts the round"
        return Event("round", narrator.sentence(text + (f"; the bank pays {listed(paid)}" if paid else "")), state)

    def _play(self, log: RoundLog) -> Iterator[Event]:
        """From the first move to the last choice in the market."""
        if log.opening is None:
            return
        rerun = Rerun(self._notation, log.opening, log.outcomes)
        for number, move in enumerate(log.moves):
            is_known = not log.unknown_hands or log.unknown_hands.giver(number) is not None
            yield self._made(rerun.state, move, knows_hands=is_known)
            rerun.choose(move)
            yield from self._acts(rerun)
        if rerun.state.phase == s.SCORING:
            yield from self._scoring(rerun)
        for order in log.orders:
            yield self._made(rerun.state, order)
            rerun.choose(order)
            yield from self._acts(rerun)

    def _acts(self, rerun: Rerun) -> list[Event]:
        """Of written rules, since this was last asked."""
        acts, rerun.events, rerun.tables = list(map(self._by_rule, rerun.events, rerun.tables)), [], []
        return acts

    def _scoring(self, rerun: Rerun) -> list[Event]:
        """An event for each room that holds something, from the door, and one for the end of the scoring."""
        notation, narrator, full_board, told = self._notation, self._narrator, copy_of(rerun.state), list[Event]()
        for room, scored in rerun.score():
            left, right = (slot_of(notation, rerun.settled, at) for at in (slot_before(notation.rules, room), room))
            assert left and right
            words = result_in_words(scored, (left, right), narrator, notation.variant)
            text = narrator.sentence(f"Room {room + 1}{': ' if scored.winner else ' goes to '}{words}")
            lay = [piece for piece in (("seal", scored.room.seal), ("ducats", scored.room.ducats)) if piece[1]]
            event = Event("room", text, copy_of(rerun.state), None, [f"room:{room + 1}"], {"pieces": lay})
            told += self._acts(rerun)
            shared = (at for at, other in enumerate(told) if (other.kind, other.marks) == ("room", event.marks))
            told[(at := next(shared, len(told))) : at + 1] = [event]
        told += self._acts(rerun)
        if rerun.state.stage != FULL or is_waiting(rerun.state):  # a win has cut the scoring short, or a rule waits
            return told
        (last := copy_of(rerun.state)).phase = s.SCORING
        gains = [_gains(full_board, last, seat) for seat in range(notation.variant.players)]
        return [*told, Event("scored", f"Round {last.round_number} is scored", last, shows={"gains": gains})]


def _gains(before: State, after: State, seat: int) -> Json:
    old, new = int(before.points[seat]), int(after.points[seat])
    seals = [name for area, name in enumerate(AREAS) for _ in range(in_area(old, area), in_area(new, area))]
    return {"seals": seals, "ducats": int(after.purses[seat] - before.purses[seat])}
