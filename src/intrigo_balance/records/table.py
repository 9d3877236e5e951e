"""A game in progress, kept as a record. Each choice gives a new `Table`, whose record is one entry longer."""

import copy
import functools
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from intrigo_balance.language.hooks import MOMENTS
from intrigo_balance.native.bits import count, each
from intrigo_balance.native.record import copy_of, new
from intrigo_balance.records import fields
from intrigo_balance.records.bargains import entries_of, pay, split_terms
from intrigo_balance.records.checking import play_record
from intrigo_balance.records.decisions import Decision, decisions
from intrigo_balance.records.faults import RecordError
from intrigo_balance.records.game import Palace, ReplayedGame
from intrigo_balance.records.notation import IllegalMove
from intrigo_balance.records.objections import find_choice
from intrigo_balance.records.players import read_players
from intrigo_balance.records.prompts import Prompt
from intrigo_balance.records.snapshots import palace_of, piles_of, points_of, purses_of
from intrigo_balance.records.watching import PHASE_NAMES, watch_game
from intrigo_balance.records.writing import LISTS, close_round, dealt_keys, ending_keys
from intrigo_balance.rules import state as s
from intrigo_balance.rules.bargains import is_paid
from intrigo_balance.rules.chance import Deal, deal_round
from intrigo_balance.rules.game import awaits_choice
from intrigo_balance.rules.moves import PASS
from intrigo_balance.rules.referee import Referee, without_hooks
from intrigo_balance.rules.refill import drawable
from intrigo_balance.variant import Variant

Record = dict[str, Any]
_WHERE = "this game"


class Hand(NamedTuple):
    known: tuple[str, ...]
    sizes: range
    """How many cards it may have. That is open only after a call of a card whose holder is not known."""


class Table:
    """Where a record ends. What needs neither luck nor a choice has been done: the scoring, and the next round's start.

    A table never changes. Seats, rooms and slots count from 1. Raises `RecordError` for a faulty record.
    """

    def __init__(self, record: Mapping[str, Any], where: str = _WHERE) -> None:
        self.log = play_record(record, where)
        if self.log.failure:
            raise RecordError(self.log.failure)
        self.record: Record = copy.deepcopy(dict(record))
        self.notation, self.variant, self.players = self.log.notation, self.log.notation.variant, self.log.players
        referee = Referee(self.notation.rules, self.log.referee.state)
        self._is_new_round = referee.phase == s.BETWEEN_ROUNDS
        if self._is_new_round:
            referee.advance()
        self.state = referee.state
        """The engine's. It has every secret, and invented cards for unknown ones: show it to nobody."""
        self._unknown = self.log.rounds[-1].unknown_hands if not self._is_new_round else None

    @classmethod
    def start(
        cls,
        variant: Variant,
        names: Sequence[str | None] | None = None,
        colours: Sequence[str] | None = None,
        position: Mapping[str, Any] | None = None,
        **notes: object,
    ) -> "Table":
        """`position` is as in a record. `notes` are further keys for the record, which readers pass over."""
        optional = {"names": names, "colours": colours, "position": position}
        given = {key: value for key, value in optional.items() if value is not None}
        for cause in read_players(given, variant.players)[1]:
            raise RecordError(cause)
        rounds = [{"unfinished": True}]
        return cls({"format": fields.FORMAT, **notes, "rules": variant.rules(), **given, "rounds": rounds})

    def restarted(
        self, names: Sequence[str | None], colours: Sequence[str], position: Mapping[str, Any] | None
    ) -> "Table":
        """The same choices after another `start`. Raises `RecordError` where they do not fit it."""
        start, record = Table.start(self.variant, names, colours, position).record, _plain(self.record)
        rounds = [_reopened(entry) for entry in record["rounds"]]
        rounds[0].pop("first", None)
        for entry in rounds[:-1]:
            del entry["unfinished"]
        record.pop("position", None)
        return _closed({**record, **start, "rounds": rounds})

    @property
    def phase(self) -> str:
        """`naming`, `dealing`, `drafting`, `placing`, `market`, `asking`, `rolling` or `over`."""
        return PHASE_NAMES.get(int(self.state.phase), "over")

    @property
    def seat(self) -> int | None:
        """Whose choice is next. None while dealing, and when the game is over."""
        return int(self.state.turn) + 1 if awaits_choice(self.state) else None

    @property
    def round_number(self) -> int:
        return int(self.state.round_number)

    @property
    def palace(self) -> Palace:
        return palace_of(self.notation, self.state)

    @property
    def purses(self) -> tuple[int, ...]:
        return purses_of(self.notation.rules, self.state)

    @property
    def points(self) -> tuple[dict[str, int], ...]:
        return points_of(self.notation.rules, self.state)

    @property
    def piles(self) -> dict[str, tuple[int, ...]]:
        return piles_of(self.notation, self.state)

    @property
    def prompt(self) -> Prompt | None:
        """What a written rule waits for."""
        return Prompt(self.notation, self.state) if self.state.phase in (s.ASKING, s.ROLLING) else None

    @functools.cached_property
    def game(self) -> ReplayedGame:
        """All that has happened, every known hand included."""
        return watch_game(self.log)

    def hand(self, seat: int) -> Hand:
        if self._unknown:
            known = self._unknown.known(len(self.log.rounds[-1].moves))[seat - 1]
            return Hand(self.notation.card_names(known), self._unknown.sizes(seat - 1))
        cards = self.state.hands[seat - 1]
        return Hand(self.notation.card_names(cards), range(count(cards), count(cards) + 1))

    def decisions(self) -> Iterator[Decision]:
        """All choices so far."""
        return decisions(self.log)

    def next_decision(self) -> Decision:
        """The choice that is due, for a hint. Its `choice` is None."""
        if self.seat is None:
            raise IllegalMove("nobody has a choice to make now")
        log = self.log.rounds[-1]
        made = {s.DRAFTING: log.picks, s.PLACING: log.moves, s.MARKET: log.orders}.get(self.state.phase, [])
        return Decision(self.notation, log, len(made) + 1, copy_of(self.state), None)

    def choices(self, payments: int = 0) -> list[str]:
        """With an unknown hand, these place every card that the seat could hold, and pass if it could hold none."""
        if self.prompt:
            return list(self.prompt.words())
        state, passes = copy_of(self.state), []
        pay(self.notation.rules, state, payments)
        if self._unknown and state.phase == s.PLACING:
            state.hands[state.turn] = self._unknown.could_hold(state.turn)
            passes = [PASS] if 0 in self._unknown.sizes(state.turn) and state.hands[state.turn] else []
        legal = passes + Referee(self.notation.rules, state).choices()
        return [self.notation.text(state.phase, choice) for choice in legal]

    def choose(self, text: str) -> "Table":
        """Raises `IllegalMove`, with the cause. While `rolling`, it takes the luck that came."""
        phase, (record, entry) = int(self.state.phase), self._opened()
        if self.prompt:
            entry[LISTS[phase]] = [*(entry.get(LISTS[phase]) or ()), self.prompt.word(self.prompt.outcome(text))]
            return _closed(record)
        choice, paid = split_terms(text) if phase == s.PLACING else (text, 0)
        could = {self.notation.text(phase, one) for one in self.notation.read(phase, choice) if one >= 0}
        if not (legal := sorted(could.intersection(self.choices(paid)))):
            find_choice(self.notation, self.state, text, self._unknown)
        if paid:
            entry["deals"] = [*(entry.get("deals") or ()), *entries_of(paid, len(entry.get("moves") or ()) + 1)]
        if phase == s.NAMING:
            entry["first"] = int(legal[0])
        elif phase == s.DRAFTING:
            entry["picks"] = entry.get("picks") or [[] for _ in self.players]
            entry["picks"][self.state.turn] = [*(entry["picks"][self.state.turn] or ()), legal[0]]
        else:
            entry[LISTS[phase]] = [*(entry.get(LISTS[phase]) or ()), legal[0]]
        return _closed(record)

    def rooms_to_fill(self) -> tuple[int, ...]:
        """While dealing: the rooms that get a seal, in the order of drawing."""
        if self.state.phase != s.DEALING:
            return ()
        return tuple(room + 1 for room in self._dealt(0)[1])

    def drawable(self) -> dict[str, int]:
        """While dealing: how many seals of each area can come."""
        return {
            name: int(drawable(self.notation.rules, self.state, area))
            for area, name in enumerate(self.notation.program.seal_names)
            if name
        }

    def deal(self, seals: Sequence[str], hands: Sequence[Sequence[str | None] | None] | None = None) -> "Table":
        """At a real table: the seals drawn, and what is known of the hands. There is no draft to enter."""
        return self._deal(seals=list(seals), **({} if hands is None else {"picks": _as_lists(hands)}))

    def deal_from(self, seed: int) -> "Table":
        """Seals and packs, or a written rule's die, by luck that follows from `seed` (below 2**63) and the round."""
        if self.prompt and self.state.phase == s.ROLLING:
            luck = Random(
                f"{seed} {self.round_number} {self.log.rounds[-1].steps.count('luck') * (not self._is_new_round)}"
            )
            return self.choose(self.prompt.word(luck.randrange(self.state.written.outcomes)))
        deal, rooms = self._dealt(seed)
        return self._deal(
            **dealt_keys(self.notation, self.state, deal.seals[: len(rooms)].tolist(), deal.cards.tolist())
        )

    def remember(self, seat: int, cards: Sequence[str]) -> "Table":
        """What is known of a hand as this round began, in place of what was said before. Raises `RecordError`."""
        if self._is_new_round or self.state.phase in (s.NAMING, s.DEALING) or self.log.rounds[-1].has_packs:
            raise IllegalMove("there is no unknown hand now")
        record, entry = self._opened()
        entry["picks"] = _as_lists(entry.get("picks") or [None] * len(self.players))
        entry["picks"][fields.between(seat, "the seat", 1, len(self.players)) - 1] = list(cards)
        return _closed(record)

    def undo(self) -> "Table | None":
        """Before the last choice or deal. None at the start."""
        record = _plain(self.record)
        for log in reversed(self.log.rounds):
            entry = _reopened(record["rounds"][-1])
            if not log.steps:
                record["rounds"].pop()
                continue
            if (step := log.steps[-1]) == "market":
                entry["market"] = [self.notation.text(s.MARKET, order) for order in log.orders[:-1]]
            elif step == "picks":
                entry["picks"][(len(log.picks) - 1) % len(self.players)].pop()
            elif step == "seals":
                for key in ("seals", "packs", "picks", "moves", "market"):
                    entry.pop(key, None)
            elif step == "first":
                del entry["first"]
            else:
                entry[step].pop()
            if step == "moves" and is_paid(log.moves[-1]):
                entry["deals"] = [each for at, move in enumerate(log.moves[:-1], 1) for each in entries_of(move, at)]
            return _closed(record)
        return None

    def _dealt(self, seed: int) -> tuple[Deal, list[int]]:
        """A deal on a copy of the table, and the rooms that it gives a seal."""
        if self.state.phase != s.DEALING:
            raise IllegalMove("the seals and cards of this round have been dealt, or are not due yet")
        rules, state, deal = self.notation.rules, copy_of(self.state), new(Deal)
        deal_round(without_hooks(rules, MOMENTS), state, deal, seed)
        filled = list(each(state.seal_rooms & ~self.state.seal_rooms))
        return deal, sorted(filled, key=lambda room: (room - state.door) % rules.rooms)

    def _deal(self, **keys: object) -> "Table":
        if self.state.phase != s.DEALING:
            raise IllegalMove("the seals and cards of this round have been dealt, or are not due yet")
        record, entry = self._opened()
        entry.update({"first": int(self.state.usual_first) + 1, **keys})
        return _closed(record)

    def _opened(self) -> tuple[Record, Record]:
        """A copy of the record, and in it the round that the next entry belongs to."""
        record = _plain(self.record)
        if self._is_new_round:
            record["rounds"][-1].pop("unfinished", None)
            record["rounds"].append({})
        return record, _reopened(record["rounds"][-1])


def _plain(record: Record) -> Record:
    """A copy with the known keys spelled as usual, and without the claims about how the game ends."""
    plain = _respelled(copy.deepcopy(record), fields.GAME_KEYS)
    plain["rounds"] = [_respelled(entry, fields.ROUND_KEYS) for entry in plain["rounds"]]
    return {key: value for key, value in plain.items() if key not in ("winner", "winners", "condition")}


def _respelled(entries: Mapping[Any, Any], keys: Sequence[str]) -> Record:
    return {next(iter(fields.known_keys({key: 0}, "", keys)), key): value for key, value in entries.items()}


def _reopened(entry: Record) -> Record:
    for key in ("legal", "ducats", "points", "unfinished"):
        entry.pop(key, None)
    entry["unfinished"] = True
    return entry


def _closed(record: Record) -> Table:
    """Where the last round is whole, it loses its mark and gets the checks that any written record has."""
    table = Table(record)
    state, entry = table.log.referee.state, table.record["rounds"][-1]
    entry["unfinished"] = entry.pop("unfinished")  # last, where a reader looks for it
    if state.phase in (s.BETWEEN_ROUNDS, s.OVER):
        close_round(table.notation, state, entry)
    table.record.update(ending_keys(table.notation, state))
    return table


def _as_lists(hands: Sequence[Sequence[str | None] | None]) -> list[list[str | None] | None]:
    return [None if hand is None else list(hand) for hand in hands]
