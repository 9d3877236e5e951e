"""What a written rule waits for, in the words of a record: `yes`, `3`, `green`, `room 5`, `slot 4`, `blue3`."""

from collections.abc import Callable
from dataclasses import dataclass

from intrigo_balance.catalog.words import listed, quoted
from intrigo_balance.language import instructions as op
from intrigo_balance.language import values as v
from intrigo_balance.language.program import Wait
from intrigo_balance.records.notation import IllegalMove, Notation
from intrigo_balance.rules.slots import FIRST_HIRED
from intrigo_balance.rules.state import ASKING, State
from intrigo_balance.rules.written.things import label_of
from intrigo_balance.rules.written.waiting import outcome_of
from intrigo_balance.variant.kinds import scalar_text

_MOST_LISTED = 20
_SAME = {"true": "yes", "false": "no", "nobody": "none", "null": "none"}


def word_for(notation: Notation, label: int, is_yes_or_no: bool = False) -> str:
    """Of a value in which any card is as `things.label_of` has it."""
    kind, index = v.kind_of(label), v.index_of(label)
    if kind == v.NUMBER:
        return ("yes" if label else "no") if is_yes_or_no else str(label)
    if kind in (v.ROOM, v.SLOT):
        return f"{'room' if kind == v.ROOM else 'slot'} {index + 1}"
    if kind == v.CARD:
        cards = dict(enumerate(notation.cards)) | dict(enumerate(notation.piles, FIRST_HIRED))
        return cards.get(index, "an unseen card")
    if names := notation.program.names_of(kind):
        return names[index]
    return {v.BANK: "the bank", v.LIST: "a list"}.get(kind, "none")


def same_word(typed: object) -> str:
    """What is left of an answer when its spelling does not count."""
    word = "".join((scalar_text(typed) or "").casefold().split())
    return _SAME.get(word, word)


@dataclass(frozen=True)
class Prompt:
    """An `ask`, a `roll` or a `draw` that a table waits at."""

    notation: Notation
    state: State

    @property
    def _at(self) -> int:
        return int(self.state.written.machine.at)

    @property
    def wait(self) -> Wait:
        return self.notation.program.waits[self.notation.program.code[self._at][4]]

    @property
    def rule(self) -> str:
        return self.notation.program.sources[self._at].rule

    @property
    def sides(self) -> int | None:
        """Of a die."""
        return int(self.state.written.offer) if self.notation.program.code[self._at][0] == op.ROLL else None

    @property
    def question(self) -> str:
        return self.asked()

    def asked(self, rename: Callable[[str], str] = str) -> str:
        """The question, in which `rename` gives the names that players and cards go by at the table."""
        machine, offer = self.state.written.machine, int(self.state.written.offer)
        if self.state.phase == ASKING:
            shown = (int(machine.cells[machine.frame + at]) for _, at in self.wait.shows)
            words = ((self._word(value), v.kind_of(value) in (v.PLAYER, v.CARD)) for value in shown)
            return self.wait.asked(*(rename(word) if is_named else word for word, is_named in words))
        decks = (
            f"a card from the deck {each.name}"
            for each in self.notation.program.decks
            if each.cell == v.index_of(offer)
        )
        return (
            f"Roll from 1 to {offer}."
            if self.sides
            else f"Draw {'a seal from the bag' if offer == v.THE_BANK else next(decks)}."
        )

    def word(self, outcome: int) -> str:
        return word_for(self.notation, self.label(outcome), self.wait.is_yes_or_no)

    def label(self, outcome: int) -> int:
        """The value that comes of it, as `word_for` takes it."""
        value = outcome_of(self.state, int(self.state.written.offer), int(outcome))
        return int(label_of(self.notation.rules, self.state, int(value)))

    def words(self) -> dict[str, int]:
        """The distinct outcomes, each with a number that brings it about. Of a large die or bag, the first thousand."""
        state, count = self.state, int(self.state.written.outcomes)
        if state.written.offer == v.THE_BANK:
            bag = state.bag[: self.notation.rules.seal_kinds].tolist()
            return {self.word(sum(bag[:seal])): sum(bag[:seal]) for seal, held in enumerate(bag) if held}
        return {self.word(outcome): outcome for outcome in range(min(count, v.LONGEST_LIST))}

    def outcome(self, typed: object) -> int:
        """Raises `IllegalMove` for what cannot come."""
        word = same_word(typed)
        if self.sides:
            if word.isdecimal() and len(word) < 11 and 1 <= int(word) <= self.sides:
                return int(word) - 1
            raise IllegalMove(f"{self.rule} rolls from 1 to {self.sides}, so {quoted(word)} cannot come")
        words = self.words()
        found = words.get(str(typed), next((at for each, at in words.items() if same_word(each) == word), None))
        if found is None:
            options = listed([*words][:_MOST_LISTED] + ["more"] * (len(words) > _MOST_LISTED), "or")
            asked = f"asks {quoted(self.question)}" if self.state.phase == ASKING else "draws"
            raise IllegalMove(
                f"{self.rule} {asked}, which can give {options}, but not {quoted(scalar_text(typed) or '')}"
            )
        return found

    def _word(self, value: int) -> str:
        return word_for(self.notation, int(label_of(self.notation.rules, self.state, value)))
