"""Influence cards as data: the keys of a card, the six printed cards, and the names that a new one may have."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, get_args

from pydantic import ConfigDict, Field, model_validator

from intrigo_balance.catalog.game import AREAS, FAMILIES, INFLUENCE_CARDS, MAX_PILES, NEUTRAL_FAMILY
from intrigo_balance.variant.kinds import Change, Choice, Count, OrWord, Switch
from intrigo_balance.variant.rule import PRICES, Rule, Section

# The same as `catalog.game.POWERS`, spelt out so that mypy finds a power that has no words.
Power = Literal[
    "turn_down",
    "call",
    "swap_cards",
    "move_card",
    "hide_room",
    "swap_rooms",
    "steal_ducats",
    "claim_room",
    "change_strength",
    "move_door",
    "none",
]
POWERS: tuple[Power, ...] = get_args(Power)
PRINTED_POWERS: dict[str, Power] = dict(zip(INFLUENCE_CARDS, POWERS, strict=False))
MOST_NEW_CARDS = MAX_PILES - len(INFLUENCE_CARDS)
ONLY_FOR = {"amount": ("change_strength",), "paid_to": ("turn_down", "move_card", "change_strength")}
"""The keys that only some powers can use."""

_TAKEN_WORDS = {
    **dict.fromkeys((*FAMILIES, NEUTRAL_FAMILY), "moves use it for a family"),
    **dict.fromkeys(AREAS, "moves in the market use it for an area"),
    **dict.fromkeys(("pass", "buy", "trade"), "it is a move"),
    **dict.fromkeys(("all", "shift"), "it is a shorthand"),
}
NEW_NAME_PATTERN = rf"(?!(?:{'|'.join(_TAKEN_WORDS)})\b)[a-z]+"


# fmt: off
class Card(Section):
    """What one kind of influence card does."""

    power: Annotated[Power, Rule(Choice(POWERS), "What the card does when it is hired.")] = "none"
    amount: Annotated[int, Rule(
        Change(-9, 9), "For change_strength: what is added to the strength of the card aimed at.",
    )] = 1
    reach: Annotated[int | Literal["anywhere"], Rule(
        OrWord(Count(1, 16), "anywhere"), "How many slots and rooms the power reaches on each side. 1 is beside it.",
    )] = 1
    strength: Annotated[int, Rule(
        Count(0, 9), "Above 0, the card is scored as a card of the hirer's family with that strength.",
    )] = 0
    protects: Annotated[bool, Rule(
        Switch(), "Whether the cards in the two slots beside it are safe from later powers.",
    )] = False
    needs_free_slots: Annotated[int, Rule(
        Count(1, 32), "The card can be hired only while at least so many slots are free.",
    )] = 1
    paid_to: Annotated[Literal["usual", "victim"], Rule(
        Choice(("usual", "victim")),
        "For turn_down, move_card and change_strength: victim pays the price to the owner of the card aimed at.",
    )] = "usual"
# fmt: on


class Cards(Section):
    """What each influence card does. Any other name adds a card, whose prices go under costs."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Card] = Field(init=False)

    assassin: Card = Card(power="turn_down")
    courtesan: Card = Card(power="call")
    gondolier: Card = Card(power="swap_cards")
    guard: Card = Card(power="move_card")
    thief: Card = Card(power="hide_room")
    merchant: Card = Card(power="swap_rooms")

    @model_validator(mode="before")
    @classmethod
    def _keep_printed_powers(cls, cards: Any) -> Any:
        if not isinstance(cards, Mapping):
            return cards
        return {
            name: {"power": PRINTED_POWERS.get(name, "none"), **card} if isinstance(card, Mapping) else card
            for name, card in cards.items()
        }


def prices_rule(card: str) -> Rule:
    return Rule(PRICES, f"The prices of the {card} cards, from the top of the pile.")


class Costs(Section):
    """The piles of influence cards, new ones too. [] leaves a card out of the game."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Annotated[tuple[int, ...], prices_rule("new")]] = Field(init=False)

    assassin: Annotated[tuple[int, ...], prices_rule("assassin")] = (1, 2, 4)
    courtesan: Annotated[tuple[int, ...], prices_rule("courtesan")] = (1, 2, 4)
    gondolier: Annotated[tuple[int, ...], prices_rule("gondolier")] = (1, 2, 4)
    guard: Annotated[tuple[int, ...], prices_rule("guard")] = (1, 2, 4)
    thief: Annotated[tuple[int, ...], prices_rule("thief")] = (1, 2, 4)
    merchant: Annotated[tuple[int, ...], prices_rule("merchant")] = (1, 2, 4)


@dataclass(frozen=True)
class Pile:
    """One kind of influence card with its prices, top card first. With no prices it is out of the game."""

    name: str
    prices: tuple[int, ...]
    power: Power
    amount: int
    reach: int | Literal["anywhere"]
    strength: int
    protects: bool
    needs_free_slots: int
    paid_to: Literal["usual", "victim"]


def can_use(power: str, trait: str) -> bool:
    """Whether `trait`, a key of a card, means anything with this power."""
    return power in ONLY_FOR.get(trait, POWERS)


def in_pile_order(names: Iterable[str]) -> tuple[str, ...]:
    """The six printed cards, then the other `names` by the alphabet."""
    return (*INFLUENCE_CARDS, *sorted(set(names).difference(INFLUENCE_CARDS)))


def name_problem(name: str) -> str | None:
    """Why no new card may be called so."""
    if name in _TAKEN_WORDS:
        return f"a new card cannot have this name, since {_TAKEN_WORDS[name]}; choose another word"
    if not re.fullmatch("[a-z]+", name):
        return "a new card's name must be one word of the letters a to z, such as bishop"
    return None
