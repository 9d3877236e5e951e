"""Every choice of a record, with the table as the player who made it could know it."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from intrigo_balance.native.bits import count
from intrigo_balance.native.record import copy_of, new
from intrigo_balance.records.bargains import terms_text
from intrigo_balance.records.dealing import packs_for
from intrigo_balance.records.log import GameLog, RoundLog
from intrigo_balance.records.notation import Notation
from intrigo_balance.records.prompts import Prompt
from intrigo_balance.records.unknown_hands import UnknownHands
from intrigo_balance.records.watching import Rerun
from intrigo_balance.rules import state as s
from intrigo_balance.rules.cards import without_cards
from intrigo_balance.rules.draft import holder, passing, place_of
from intrigo_balance.rules.moves import PASS
from intrigo_balance.rules.referee import Referee
from intrigo_balance.rules.secrets import show_to
from intrigo_balance.rules.state import State


@dataclass(frozen=True, eq=False)
class Decision:
    notation: Notation
    log: RoundLog
    number: int
    """Among this round's choices in the same phase, from 1."""
    state: State
    """The engine's table before the choice. It has every secret, and may have invented ones: judge by `views`."""
    choice: int | None
    """None where the record stops, and the choice is yet to be made."""

    @property
    def seat(self) -> int:
        """From 0, as in `state`."""
        return int(self.state.turn)

    def text(self, choice: int) -> str:
        if self.state.phase == s.ASKING:
            return Prompt(self.notation, self.state).word(choice)
        return self.notation.text(int(self.state.phase), choice) + terms_text(choice)

    def choices(self) -> list[int]:
        """Those that were surely open. A move with a card that the mover may not have held is left out."""
        state, unknown = copy_of(self.state), self.log.unknown_hands
        if state.phase != s.PLACING or not unknown:
            return Referee(self.notation.rules, state).choices()
        state.hands[self.seat] = unknown.known(self.number - 1)[self.seat]
        could_pass = unknown.after(self.number - 1).sizes(self.seat)[-1] == 0 or self.choice == PASS
        return [move for move in Referee(self.notation.rules, state).choices() if move != PASS or could_pass]

    def views(self, samples: int, seat: int | None = None) -> list[State]:
        """The table as `seat` saw it, by default the mover: without the others' secrets.

        That is one table where the record has all that the seat knew. Otherwise it is `samples` tables, to average a
        judgement over. In each, the seat's unknown cards are drawn among those that fit the whole round. The packs that
        it saw are drawn with no regard to the others' real hands, or to later play.
        """
        rules, seat = self.notation.rules, self.seat if seat is None else seat
        is_plain = not self.state.unseen_cards and not (rules.hooks and self.state.written.hands_are_mixed)
        if self.state.phase != s.PLACING or self.log.has_packs or not is_plain:
            return [_shown(rules, self.state, seat)]
        drafts = passing(rules, self.state) != 0 and rules.pack_size > 0
        tables = [self._drawn(sample) for sample in range(samples if drafts or self._has_unknown_hands() else 1)]
        for sample, table in enumerate(tables):
            _invent_draft(self.notation, table, seat, Random(sample))
        return [_shown(rules, table, seat) for table in tables]

    def _has_unknown_hands(self) -> bool:
        return self.log.unknown_hands is not None and not self.log.unknown_hands.are_known()

    def _drawn(self, sample: int) -> State:
        """This table under other hands that fit."""
        unknown, opening = self.log.unknown_hands, self.log.opening
        if unknown is None or opening is None or not self._has_unknown_hands():
            return copy_of(self.state)
        rerun = Rerun(self.notation, opening, self.log.outcomes)
        rerun.state.hands[: len(self.log.board.kept)] = unknown.sample(sample)
        for move in self.log.moves[: self.number - 1]:
            rerun.choose(move)
        return rerun.state


def decisions(game: GameLog) -> Iterator[Decision]:
    """In the order of play. The picks of a draft are among them only where the record has the packs."""
    notation = game.notation
    for log in game.rounds:
        later = next((state for state in (log.dealt, log.opening) if state is not None), game.referee.state)
        made = [] if log.naming is None or later.phase == s.NAMING else [(log.naming, int(later.usual_first))]
        if log.dealt is not None and log.has_packs:
            referee = Referee(notation.rules, log.dealt)
            for card in log.picks:
                made.append((copy_of(referee.state), card))
                referee.choose(card)
        if log.opening is not None:
            rerun = Rerun(notation, log.opening, log.outcomes)
            for choice in (*log.moves, *log.orders):
                deque(rerun.score(), 0)
                made.append((copy_of(rerun.state), choice))
                rerun.choose(choice)
        yield from _in_order(notation, log, made)


def _in_order(notation: Notation, log: RoundLog, made: list[tuple[State, int]]) -> Iterator[Decision]:
    """With the answers to written rules among the other choices, by the order of the round's entries."""
    choices, answers, numbers = iter(made), iter(log.questions), Counter[int]()
    for step in log.steps:
        if taken := next(answers if step == "answers" else choices, None) if step not in ("seals", "luck") else None:
            numbers[int(taken[0].phase)] += 1
            yield Decision(notation, log, numbers[int(taken[0].phase)], *taken)


def _shown(rules: s.Rules, state: State, seat: int) -> State:
    show_to(rules, state, seat, seen := new(State))
    return seen


def _invent_draft(notation: Notation, state: State, seat: int, luck: Random) -> None:
    """Gives the others new hands that fit what `seat` has seen, and then makes up a draft that leads to all hands."""
    rules, seats = notation.rules, range(notation.variant.players)
    known = [int(hand) for hand in _shown(rules, state, seat).hands[: len(seats)]]
    sizes = [count(state.hands[other]) for other in seats]
    hands = UnknownHands(rules, known, sizes, int(state.unplayed), state.shown_to_lack.tolist()).draw(luck)
    picks = []
    for other in seats:
        drafted = notation.set_of(notation.cards_in(hands[other]) + notation.cards_in(state.played[other]))
        cards = notation.cards_in(without_cards(rules, drafted, rules.own_cards[other]))
        picks.append(luck.sample(cards, len(cards)))
    for dealt_to, cards in enumerate(packs_for(picks, int(passing(rules, state)))):
        for step, card in enumerate(cards):
            if holder(rules, state, dealt_to, step) == seat:  # the others' picks are hidden from it anyway
                place = place_of(rules, seat, step)
                state.packs[place], state.picks[place] = notation.set_of(cards[step:]), card
