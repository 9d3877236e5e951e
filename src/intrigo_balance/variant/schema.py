"""Every rule that a variant can change: its default, its limits, its meaning and how to say it aloud.

A new house rule is one field here. Reading, messages, the starter file, the JSON Schema and the
manual's table all follow from it. The defaults are those of record format 1, and must never change.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from intrigo_balance.catalog.game import INFLUENCE_CARDS
from intrigo_balance.variant.kinds import Choice, Count, Counts, Kind, OrWord, Switch
from intrigo_balance.variant.wording import counted, listed

DECK_SIZES = range(4, 33, 2)
AUTO_NEUTRAL_CARDS = {3: (2, 3, 4), 4: (2, 3, 3, 4)}
DUCATS = Count(0, 1000)
PRICES = Counts(DUCATS, 0, 8, or_one=True)
_CARD_VALUE = Count(1, 9)


@dataclass(frozen=True, eq=False)
class Rule:
    kind: Kind
    about: str
    sentence: Callable[[Any], str]
    """The rule with a given value, as a player would read it out."""

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_before_validator_function(self.kind.read, handler(source))


def _number(kind: Kind, about: str, sentence: str, noun: str, special: Mapping[object, str] = {}) -> Rule:
    """A rule whose sentence holds an amount of `noun`, apart from the `special` values."""
    return Rule(kind, about, lambda value: special.get(value) or sentence.format(counted(value, noun)))


def _choice(about: str, **sentences: str) -> Rule:
    return Rule(Choice(tuple(sentences)), about, sentences.__getitem__)


def _pile(card: str) -> Rule:
    about = f"The prices of the {card} cards, from the top of the pile."
    return Rule(PRICES, about, lambda prices: pile_sentence([card], prices))


def pile_sentence(cards: list[str], prices: tuple[int, ...]) -> str:
    """One sentence for all the piles that have these prices."""
    every = len(cards) == len(INFLUENCE_CARDS)
    if not prices:
        return f"Play without {'the influence cards' if every else listed(f'the {card}' for card in cards)}."
    if every:
        piles = "Every influence pile has"
    else:
        piles = f"The {listed(cards)} {'pile has' if len(cards) == 1 else 'piles each have'}"
    if not any(prices):
        return f"{piles} {counted(len(prices), 'free card')}."
    if len(set(prices)) == 1:
        each = " each" if len(prices) > 1 else ""
        return f"{piles} {counted(len(prices), 'card')}, at {counted(prices[0], 'ducat')}{each}."
    return f"{piles} {len(prices)} cards, at {listed(prices)} ducats from the top."


def _cards(values: tuple[int, ...]) -> str:
    return f"{counted(len(values), 'card')} of strength {listed(sorted(values))}"


def _starting_ducats(ducats: int | tuple[int, ...]) -> str:
    if isinstance(ducats, int):
        return f"Each player starts with {counted(ducats, 'ducat')}."
    return f"Clockwise from the first player, the players start with {listed(ducats)} ducats."


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


# The formatter would spread each field over a dozen lines.
# fmt: off
class Deck(Section):
    """The family cards. The palace has one room for each."""

    family_values: Annotated[tuple[int, ...], Rule(
        Counts(_CARD_VALUE, 1, 16), "The strengths of the cards in each player's family.",
        lambda values: f"Each player's family has {_cards(values)}.",
    )] = (2, 3, 4)
    neutral_values: Annotated[tuple[int, ...] | Literal["auto"], Rule(
        OrWord(Counts(_CARD_VALUE, 0, 30), "auto"),
        "The yellow cards, which nobody owns. auto: [2, 3, 4] for 3 players, [2, 3, 3, 4] for 4.",
        lambda values: f"The neutral family has {_cards(values)}." if values else "Use no neutral cards.",
    )] = "auto"


class Money(Section):
    """Where ducats come from, and where they go."""

    starting_ducats: Annotated[int | tuple[int, ...], Rule(
        Counts(DUCATS, 2, 6, or_one=True), "What each player starts with: one number, or one for each seat.",
        _starting_ducats,
    )] = 1
    refill: Annotated[Literal["empty", "always"], _choice(
        "Whether a coin room gets new ducats only when it is empty, or in every round.",
        empty="A coin room gets new ducats only when it is empty.",
        always="Every coin room gets new ducats in every round, so those that nobody takes pile up.",
    )] = "empty"
    ducats_per_room: Annotated[int, _number(
        DUCATS, "What a coin room gets when it is refilled.",
        "A coin room gets {} when it is refilled.", "ducat",
    )] = 1
    income: Annotated[int, _number(
        DUCATS, "Paid to every player at the start of each round but the first.",
        "From round 2 on, every player takes {} from the bank at the start of the round.", "ducat",
        {0: "Players get no income between rounds."},
    )] = 0
    consolation: Annotated[int, _number(
        DUCATS, "Paid, with the income, to each player who took no seal in the round before.",
        "A player who took no seal in a round gets {} from the bank at the start of the next.", "ducat",
        {0: "A round without a seal earns no consolation."},
    )] = 0
    tie_payout: Annotated[int, _number(
        DUCATS, "Paid to the owner of each of two cards that tie over a room with ducats.",
        "When two cards tie over a room with ducats, the bank pays {} to the owner of each.", "ducat",
        {0: "A tie pays nothing."},
    )] = 0
    spent_to: Annotated[Literal["bank", "room"], _choice(
        "Where the price of a hired card goes: to the bank, or onto the coin room beside the card.",
        bank="The price of a hired card goes to the bank.",
        room="The price of a hired card is laid on the coin room beside it, where it can be won.",
    )] = "bank"
    purse_limit: Annotated[int | None, _number(
        OrWord(Count(1, 100_000), "none", ("unlimited",)), "The most ducats that one player can keep.",
        "Nobody may hold more than {}; the rest goes back to the bank.", "ducat",
        {None: "A player may hold any number of ducats."},
    )] = None
    bank: Annotated[int | Literal["unlimited"], _number(
        OrWord(Count(0, 100_000), "unlimited"), "How many ducats there are in the whole game.",
        "The game is played with {} in all.", "ducat",
        {"unlimited": "The bank never runs out: use other counters when the ducats are gone."},
    )] = 32


class Costs(Section):
    """The six piles of influence cards. [] leaves a card out of the game."""

    assassin: Annotated[tuple[int, ...], _pile("assassin")] = (1, 2, 4)
    courtesan: Annotated[tuple[int, ...], _pile("courtesan")] = (1, 2, 4)
    gondolier: Annotated[tuple[int, ...], _pile("gondolier")] = (1, 2, 4)
    guard: Annotated[tuple[int, ...], _pile("guard")] = (1, 2, 4)
    thief: Annotated[tuple[int, ...], _pile("thief")] = (1, 2, 4)
    merchant: Annotated[tuple[int, ...], _pile("merchant")] = (1, 2, 4)


class Influence(Section):
    """How influence cards are hired."""

    powers: Annotated[Literal["required", "optional"], _choice(
        "Whether a hired card must use its power, or may just fill a slot.",
        required="An influence card can be hired only where its power is then used.",
        optional="An influence card may be hired just to fill a slot, without using its power.",
    )] = "required"
    reuse: Annotated[bool, Rule(
        Switch(), "Whether hired cards return to their piles after the round.",
        lambda reuse: f"After the round, hired cards {'go back on their piles' if reuse else 'are gone'}.",
    )] = False
    hires_per_round: Annotated[int | None, _number(
        OrWord(Count(1, 20), "none", ("unlimited",)), "The most cards that one player can hire in a round.",
        "A player may hire at most {} in a round.", "card",
        {None: "A player may hire any number of cards in a round."},
    )] = None


class Victory(Section):
    """How the game is won."""

    same_area: Annotated[int | None, _number(
        OrWord(Count(1, 20), "none"), "The points in one area that win. none turns this way off.",
        "A player wins with {} in one area.", "point",
        {None: "Points in a single area no longer win the game."},
    )] = 4
    different_areas: Annotated[int | None, _number(
        OrWord(Count(1, 5), "none"), "The areas with a point in each that win. none turns this way off.",
        "A player wins by scoring in {}.", "different area",
        {None: "Points in different areas no longer win the game.", 1: "The first point wins the game."},
    )] = 5
    finish: Annotated[Literal["door_order", "end_of_round"], _choice(
        "Whether the game stops at the winning seal, or after all the rooms are scored.",
        door_order="Rooms are scored from the door, and the first player to reach the goal wins at once.",
        end_of_round="The last round is scored in full. Of those who reach the goal, most points wins, "
        "then most ducats, then whoever reached it first.",
    )] = "door_order"
    max_rounds: Annotated[int, _number(
        Count(1, 200), "The round after which a game without a winner stops.",
        "The game stops after {} at the latest.", "round",
    )] = 50
    at_max_rounds: Annotated[Literal["unfinished", "most_points"], _choice(
        "Whether a game stopped in that way has no winner, or goes to the player with the most points.",
        unfinished="If the rounds run out, nobody wins.",
        most_points="If the rounds run out, most points wins, then most ducats, then the earliest to play.",
    )] = "unfinished"


class Rules(Section):
    """All the rules, each within its own limits. `checks` holds the limits that span several."""

    players: Annotated[int, _number(
        Count(2, 6), "The number of players. The printed game is for 3 or 4.", "There are {}.", "player",
    )] = 4
    deck: Deck = Deck()
    draft: Annotated[Literal["left", "right", "none"], _choice(
        "Which way the packs are passed. none: each player keeps the cards dealt.",
        left="In the draft, pass the cards to the left.",
        right="In the draft, pass the cards to the right.",
        none="There is no draft: keep the cards that you are dealt.",
    )] = "left"
    first_player: Annotated[Literal["rotate", "fixed", "trailing"], _choice(
        "Who starts each later round: the next seat, seat 1 again, or the player with the fewest points.",
        rotate="The next player clockwise starts each new round.",
        fixed="The same player starts every round.",
        trailing="The player with the fewest points starts the round; "
        "in a tie, the first of them clockwise after the last round's starter.",
    )] = "rotate"
    unclaimed: Annotated[Literal["stay", "clear"], _choice(
        "Whether seals and ducats that nobody took stay for the next round, or are cleared away.",
        stay="Seals and ducats that nobody took stay on their rooms.",
        clear="Before each refill, seals that nobody took go back to the bag, and ducats to the bank.",
    )] = "stay"
    seals_per_area: Annotated[int, _number(
        Count(1, 20), "How many seals of each of the five areas the bag starts with.",
        "The bag holds {} of each area.", "seal",
    )] = 3
    money: Money = Money()
    costs: Costs = Costs()
    influence: Influence = Influence()
    victory: Victory = Victory()
    # fmt: on

    @property
    def neutral_cards(self) -> tuple[int, ...]:
        """The values of the yellow cards, with `auto` worked out."""
        values = self.deck.neutral_values
        return AUTO_NEUTRAL_CARDS[self.players] if values == "auto" else values

    @property
    def starting_purses(self) -> tuple[int, ...]:
        """The starting ducats of each seat."""
        ducats = self.money.starting_ducats
        return (ducats,) * self.players if isinstance(ducats, int) else ducats

    @property
    def room_count(self) -> int:
        """The number of rooms, of slots and of family cards."""
        return self.players * len(self.deck.family_values) + len(self.neutral_cards)
