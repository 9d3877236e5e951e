"""Choices as people write them: `blue3 5`, `blue3+1 5`, `blue3* 5`, `guard 4 3 9`, `pass`, `trade church craft`.

A card to keep in the draft is written `blue3`, and the seat that is named to start by its number. Whether a choice is
legal is for `rules` to say; `objections` puts the reason into words.
"""

import functools
import re
from collections.abc import Callable, Iterable

from intrigo_balance.catalog.game import AREAS, CONDITIONS, FAMILIES, NEUTRAL_FAMILY
from intrigo_balance.catalog.hints import closest, did_you_mean
from intrigo_balance.catalog.words import listed, quoted
from intrigo_balance.errors import InputError
from intrigo_balance.native.bits import each
from intrigo_balance.rules import state as s
from intrigo_balance.rules.cards import with_card
from intrigo_balance.rules.market import DUCATS, NO_ORDER, exchange, order_parts, purchase
from intrigo_balance.rules.moves import BOOST, IDLE, PASS, PLACE, UNSEEN, boost, hire, parts, placement
from intrigo_balance.rules.powers import NO_PARTNER
from intrigo_balance.rules.referee import NO_CHOICE
from intrigo_balance.rules.setup import card_name, rules_of
from intrigo_balance.variant import Variant

# What a move names after the hired card's own slot, an example, and what its numbers mean.
_FORMS = {
    s.TURN_DOWN: (("slot",), "8 7", ", then that of the card to turn face down"),
    s.CALL: (("slot", "card"), "4 5 red3", ", a free slot within reach, and the card to call"),
    s.SWAP_CARDS: (("slot", "slot"), "4 3 11", ", then those of the two cards to swap"),
    s.MOVE_CARD: (("slot", "slot"), "4 3 9", ", that of the card to move, and where it goes"),
    s.HIDE_ROOM: (("room",), "4 5", ", then the room to turn face down"),
    s.SWAP_ROOMS: (("room", "room"), "4 5 12", ", then the two rooms to swap"),
    s.STEAL_DUCATS: (("room",), "4 5", ", then the room to rob"),
    s.CLAIM_ROOM: (("room",), "4 5", ", then the room to claim"),
    s.CHANGE_STRENGTH: (("slot",), "8 7", ", then that of the card whose strength changes"),
    s.MOVE_DOOR: (("room",), "4 5", ", then the room at which the scoring starts"),
    s.NO_POWER: ((), "4", ", and nothing else"),
}
SWAPS = (s.SWAP_CARDS, s.SWAP_ROOMS)  # their two halves may be named in either order
_COLOURS = (*FAMILIES, NEUTRAL_FAMILY)
_WORD = re.compile(rf"(?:{'|'.join(_COLOURS)})\s*[0-9]+|\+\s*1\b|[a-z]+|[0-9]+|[^\s,]")
_TEXTS_REMEMBERED = 20_000

Spellings = tuple[int, int]  # the choice that a text names, and NO_CHOICE or the same swap the other way round


class IllegalMove(InputError):
    """The text names no legal choice. The message is the cause alone."""


def seat_name(seat: int) -> str:
    return f"seat {seat + 1} ({FAMILIES[seat]})"


@functools.lru_cache(maxsize=32)
def notation_of(variant: Variant) -> "Notation":
    return Notation(variant)


class Notation:
    def __init__(self, variant: Variant) -> None:
        self.variant, self.rules = variant, rules_of(variant)
        self.piles, self.program, self.has_written_rules = (
            variant.card_names,
            variant.program,
            bool(variant.house_rules),
        )
        self.cards = [card_name(self.rules, card) for card in range(self.rules.rooms)]
        self.deck: list[int] = self.rules.deck[: self.rules.rooms].tolist()
        self.dealt = [self.deck[copy] for copy in each(self.rules.dealt_cards)]
        self._by_name = {self.cards[card]: card for card in each(self.rules.distinct_cards)}
        self._powers: list[int] = self.rules.power.tolist()
        # A file of records repeats the same few thousand moves.
        self._read_move = functools.lru_cache(_TEXTS_REMEMBERED)(self._parse_move)
        self.move_text = functools.lru_cache(_TEXTS_REMEMBERED)(self._write_move)

    def text(self, phase: int, choice: int) -> str:
        writers: dict[int, Callable[[int], str]] = {
            s.PLACING: self.move_text,
            s.DRAFTING: self.cards.__getitem__,
            s.MARKET: order_text,
        }
        return str(choice + 1) if phase == s.NAMING else writers[phase](int(choice))

    def read(self, phase: int, text: object) -> Spellings:
        """Raises `IllegalMove` for a text that names no choice of this phase, legal or not."""
        if phase == s.PLACING:
            return self._read_move(_as_text(text, "a move is text, such as 'blue3 5'"))
        if phase == s.DRAFTING:
            return self.card(_as_text(text, "a card is text, such as 'blue3'")), NO_CHOICE
        if phase == s.MARKET:
            return _read_order(_as_text(text, "a choice in the market is text, such as 'pass'")), NO_CHOICE
        if phase == s.NAMING:
            return _read_number("seat", str(text).strip(), self.variant.players), NO_CHOICE
        raise IllegalMove("nobody has a choice to make now")

    def card(self, name: str) -> int:
        """The family card that a name such as `blue3` or `Blue 3` stands for."""
        if (card := self._by_name.get(name)) is not None:
            return card
        if (wanted := "".join(name.lower().split())) in self._by_name:
            return self._by_name[wanted]
        family = [card for card in self._by_name if card[:-1] == wanted.rstrip("0123456789")]
        hint = f"; it has {listed(family)}" if family else did_you_mean(closest(wanted, self._by_name))
        raise IllegalMove(f"the deck has no card {quoted(name)}{hint}")

    @property
    def conditions(self) -> tuple[str, ...]:
        """The names of the ways in which a game can end, as `State.condition` numbers them."""
        return (*CONDITIONS, *self.program.rules)

    def card_names(self, cards: int) -> tuple[str, ...]:
        return tuple(self.cards[card] for card in each(int(cards)))

    def cards_in(self, cards: int) -> list[int]:
        return [self.deck[copy] for copy in each(int(cards))]

    def set_of(self, cards: Iterable[int]) -> int:
        return functools.reduce(lambda held, card: int(with_card(self.rules, held, card)), cards, 0)

    def named_by(self, pile: int) -> tuple[str, ...]:
        """What the target and the partner of this pile's power are: a slot, a room or a card."""
        return _FORMS[self._powers[pile]][0]

    def example(self, pile: int) -> str:
        _, numbers, meaning = _FORMS[self._powers[pile]]
        return f"'{self.piles[pile]} {numbers}': its own slot{meaning}"

    def _write_move(self, move: int) -> str:
        action, slot, target, partner = parts(int(move))
        if action == PASS:
            return "pass"
        if action in (PLACE, BOOST):
            return f"{self.cards[target]}{'*' * partner}{'+1' * (action == BOOST)} {slot + 1}"
        named = zip(() if target == IDLE else self.named_by(action), (target, partner), strict=False)
        words = [self.cards[number] if kind == "card" else str(number + 1) for kind, number in named]
        return " ".join([self.piles[action], str(slot + 1), *words])

    def _parse_move(self, text: str) -> Spellings:
        first, *rest = _WORD.findall(text.lower()) or [""]
        if first == "pass":
            if rest:
                raise IllegalMove("a pass is written 'pass', with nothing after it")
            return PASS, NO_CHOICE
        if first in self.piles:
            return self._parse_hire(self.piles.index(first), rest)
        if first.rstrip("0123456789").strip() not in _COLOURS:
            hint = did_you_mean(closest(first, (*_COLOURS, *self.piles, "pass")))
            raise IllegalMove(f"a move starts with a card, as in 'blue3 5' or 'thief 4 5', or is 'pass'{hint}")
        marks = sorted("".join(mark.split()) for mark in rest[:-1])
        if not rest or marks not in ([], ["*"], ["+1"], ["*", "+1"]):
            raise IllegalMove("write it like 'blue3 5': the card, then its slot")
        move = (boost if "+1" in marks else placement)(self.card(first), self._place("slot", rest[-1]))
        return move | UNSEEN * ("*" in marks), NO_CHOICE

    def _parse_hire(self, pile: int, words: list[str]) -> Spellings:
        kinds = self.named_by(pile)
        if len(words) not in (1, 1 + len(kinds)):
            raise IllegalMove(f"write it like {self.example(pile)}")
        slot, *named = (
            self.card(word) if kind == "card" else self._place(kind, word)
            for kind, word in zip(("slot", *kinds), words, strict=False)
        )
        move = hire(pile, slot, named[0] if named else IDLE, named[1] if len(named) == 2 else NO_PARTNER)
        return move, hire(pile, slot, named[1], named[0]) if named and self._powers[pile] in SWAPS else NO_CHOICE

    def _place(self, kind: str, word: str) -> int:
        return _read_number(kind, word, len(self.cards))


def order_text(order: int) -> str:
    if order == NO_ORDER:
        return "pass"
    given, wanted = order_parts(order)
    return f"buy {AREAS[wanted]}" if given == DUCATS else f"trade {AREAS[given]} {AREAS[wanted]}"


def _read_order(text: str) -> int:
    match text.lower().replace(",", " ").split():
        case ["pass"]:
            return NO_ORDER
        case ["buy", wanted]:
            return purchase(_read_area(wanted))
        case ["trade", given, wanted]:
            return exchange(_read_area(given), _read_area(wanted))
    raise IllegalMove("a choice in the market is 'pass', or like 'buy craft' or 'trade church craft'")


def _read_area(word: str) -> int:
    if word not in AREAS:
        hint = did_you_mean(closest(word, AREAS)) or f"; the areas are {listed(AREAS)}"
        raise IllegalMove(f"there is no area {quoted(word)}{hint}")
    return AREAS.index(word)


def _read_number(kind: str, word: str, most: int) -> int:
    if not re.fullmatch("[0-9]{1,9}", word) or not 1 <= int(word) <= most:
        raise IllegalMove(f"there is no {kind} {quoted(word)}; the {kind}s are numbered 1 to {most}")
    return int(word) - 1


def _as_text(text: object, otherwise: str) -> str:
    if not isinstance(text, str):
        raise IllegalMove(otherwise)
    return text
