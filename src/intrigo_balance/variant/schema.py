"""Every rule that a variant can change: its default, its limits, its meaning and how to say it aloud.

A new house rule is one field here, or in `cards`. Reading, messages, the starter file, the JSON Schema
and the manual's table all follow from it. The defaults are those of record format 1, and must never change.
"""

from typing import Annotated, Any, Literal

from intrigo_balance.catalog.game import FAMILIES
from intrigo_balance.catalog.words import counted, listed
from intrigo_balance.language import Parts, Program, translate
from intrigo_balance.variant.cards import Cards, Costs, Pile, in_pile_order
from intrigo_balance.variant.kinds import Count, Counts, OrWord, Teams
from intrigo_balance.variant.rule import DUCATS as DUCATS
from intrigo_balance.variant.rule import Rule, Section, choice, number, switch

DECK_SIZES = range(4, 33, 2)
AUTO_NEUTRAL_CARDS = {3: (2, 3, 4), 4: (2, 3, 3, 4)}
_CARD_VALUE = Count(1, 9)


def _cards(values: tuple[int, ...]) -> str:
    return f"{counted(len(values), 'card')} of strength {listed(sorted(values))}"


def _starting_ducats(ducats: int | tuple[int, ...]) -> str:
    if isinstance(ducats, int):
        return f"Each player starts with {counted(ducats, 'ducat')}."
    return f"Clockwise from the first player, the players start with {listed(ducats)} ducats."


def _keep_own(values: tuple[int, ...]) -> str:
    if not values:
        return "All family cards are dealt out: nobody starts a round with cards of their own."
    return f"Each player starts every round holding their own family's {listed(sorted(values))}; the rest is dealt."


def _pattern(points: tuple[int, ...] | None) -> str:
    if points is None:
        return "No pattern of points over the areas wins the game."
    if len(points) == 1:
        return f"A player wins with {counted(points[0], 'point')} in one area."
    if len(set(points)) == 1:
        return f"A player wins with {counted(points[0], 'point')} in each of {len(points)} areas."
    return f"A player wins with {listed(points)} points in {len(points)} different areas."


def _teams(teams: tuple[tuple[int, ...], ...] | None) -> str:
    if teams is None:
        return "There are no teams."
    sides = " against ".join(listed(f"{FAMILIES[seat - 1]} in seat {seat}" for seat in team) for team in teams)
    return f"Play in teams: {sides}. Whoever wins, the partners win too."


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
    keep_own: Annotated[tuple[int, ...], Rule(
        Counts(_CARD_VALUE, 0, 16), "The cards of their own family that the players start every round with.", _keep_own,
    )] = ()


class Board(Section):
    """The palace."""

    door_moves: Annotated[int, number(
        Count(0, 31), "How many rooms the door moves clockwise before each round but the first.",
        "Before each new round the door moves {} clockwise; refilling and scoring start from it.", "room",
        {0: "The door stays where it is."},
    )] = 0
    same_seals: Annotated[int | None, number(
        OrWord(Count(1, 20), "none", ("unlimited",)), "The most seals of one area that are laid out at a time.",
        "The board holds at most {} of each area: put back any more that you draw, and draw again.", "seal",
        {None: "Any number of seals of one area may lie on the board."},
    )] = None


class Scoring(Section):
    """Who takes a room."""

    ties: Annotated[Literal["nobody", "both", "first_placed", "richer", "trailing"], choice(
        "Who takes a room between two equally strong cards that have owners.",
        nobody="When two players' cards tie, nobody takes the room.",
        both="When two players' cards tie, both win: the one just before the room, going clockwise, takes what lies "
        "there, and the other gets as many ducats from the bank, and a point for any seal. A family that ties itself "
        "wins once.",
        first_placed="When two players' cards tie, the room goes to the card that came onto the board first in that "
        "round, wherever it has moved since; a courtesan comes before the card that she calls. A family that ties "
        "itself takes the room.",
        richer="When two players' cards tie, the room goes to the owner who had more ducats when the scoring began, "
        "and to nobody if they were level. A family that ties itself takes the room.",
        trailing="When two players' cards tie, the room goes to the owner who had fewer points when the scoring "
        "began, and to nobody if they were level. A family that ties itself takes the room.",
    )] = "nobody"
    neutrals: Annotated[Literal["block", "lose_ties", "lose"], choice(
        "Whether a yellow card blocks a room, loses ties, or loses to any owned card that has strength.",
        block="A yellow card blocks a room unless the other card is stronger.",
        lose_ties="A yellow card loses a tie with a player's card.",
        lose="A yellow card loses to any player's card that has strength.",
    )] = "block"
    low_beats_high: Annotated[bool, switch(
        "Whether a card of the deck's lowest strength beats one of its highest.",
        on="A family card of the deck's lowest strength beats one of its highest.",
        off="The deck's lowest cards do not beat its highest.",
    )] = False


class Money(Section):
    """Where ducats come from, and where they go."""

    starting_ducats: Annotated[int | tuple[int, ...], Rule(
        Counts(DUCATS, 2, 6, or_one=True), "What each player starts with: one number, or one for each seat.",
        _starting_ducats,
    )] = 1
    refill: Annotated[Literal["empty", "always"], choice(
        "Whether a coin room gets new ducats only when it is empty, or in every round.",
        empty="A coin room gets new ducats only when it is empty.",
        always="Every coin room gets new ducats in every round, so those that nobody takes pile up.",
    )] = "empty"
    ducats_per_room: Annotated[int, number(
        DUCATS, "What a coin room gets when it is refilled.",
        "A coin room gets {} when it is refilled.", "ducat",
    )] = 1
    income: Annotated[int, number(
        DUCATS, "Paid to every player at the start of each round but the first.",
        "From round 2 on, every player takes {} from the bank at the start of the round.", "ducat",
        {0: "Players get no income between rounds."},
    )] = 0
    consolation: Annotated[int, number(
        DUCATS, "Paid, with the income, to each player who took no seal in the round before.",
        "A player who took no seal in a round gets {} from the bank at the start of the next.", "ducat",
        {0: "A round without a seal earns no consolation."},
    )] = 0
    tie_payout: Annotated[int, number(
        DUCATS, "Paid to the owner of each of two cards that tie over a room with ducats, if nobody takes it.",
        "When two cards tie over a room with ducats and nobody takes it, the bank pays {} to the owner of each.",
        "ducat", {0: "A tie that leaves a room to nobody pays nothing."},
    )] = 0
    trailing_bonus: Annotated[int, number(
        DUCATS, "Paid, with the income, to each player with the fewest points, unless all are level.",
        "At the start of a round, each player with the fewest points takes {} from the bank, unless all are level.",
        "ducat", {0: "Having the fewest points earns no ducats."},
    )] = 0
    boost_price: Annotated[int | None, number(
        OrWord(DUCATS, "none"), "The price of 1 more strength for a card as it is placed, once a round each.",
        "Once a round, a player who places a card may pay {} to make it 1 stronger for the round. The price goes "
        "where a hired card's would.", "ducat",
        {None: "Cards cannot be boosted.", 0: "Once a round, a player who places a card may make it 1 stronger."},
    )] = None
    spent_to: Annotated[Literal["bank", "room"], choice(
        "Where the price of a hired card goes: to the bank, or onto the coin room beside the card.",
        bank="The price of a hired card goes to the bank.",
        room="The price of a hired card is laid on the coin room beside it, where it can be won.",
    )] = "bank"
    purse_limit: Annotated[int | None, number(
        OrWord(Count(1, 100_000), "none", ("unlimited",)), "The most ducats that one player can keep.",
        "Nobody may hold more than {}; the rest goes back to the bank.", "ducat",
        {None: "A player may hold any number of ducats."},
    )] = None
    bank: Annotated[int | Literal["unlimited"], number(
        OrWord(Count(0, 100_000), "unlimited"), "How many ducats there are in the whole game.",
        "The game is played with {} in all.", "ducat",
        {"unlimited": "The bank never runs out: use other counters when the ducats are gone."},
    )] = 32


class Influence(Section):
    """How influence cards are hired."""

    powers: Annotated[Literal["required", "optional"], choice(
        "Whether a hired card must use its power, or may just fill a slot.",
        required="An influence card can be hired only where its power is then used.",
        optional="An influence card may be hired just to fill a slot, without using its power.",
    )] = "required"
    reuse: Annotated[bool, switch(
        "Whether hired cards return to their piles after the round.",
        on="After the round, hired cards go back on their piles, so each round starts with whole piles at their first "
        "prices.",
        off="After the round, hired cards are gone.",
    )] = False
    hires_per_round: Annotated[int | None, number(
        OrWord(Count(1, 20), "none", ("unlimited",)), "The most cards that one player can hire in a round.",
        "A player may hire at most {} in a round.", "card",
        {None: "A player may hire any number of cards in a round."},
    )] = None


class Market(Section):
    """A market after each scoring, where every player in turn may buy a point, trade points, or pass."""

    point_price: Annotated[int | None, number(
        OrWord(Count(1, 1000), "none"), "The price of a point in any area.",
        "After each scoring but the last, each player has one turn in a market, starting with the round's first "
        "player, and may buy a point in any area for {}.", "ducat",
        {None: "Points cannot be bought."},
    )] = None
    trade: Annotated[int | None, number(
        OrWord(Count(1, 5), "none"), "How many points in one area are given up for a point in another.",
        "After each scoring but the last, a player may use their one turn in the market to trade {} in one area for "
        "1 in another.", "point", {None: "Points cannot be traded."},
    )] = None
    can_win: Annotated[bool, switch(
        "Whether the winning point may come from the market.",
        on="The winning point may come from the market, and ends the game at once.",
        off="The winning point cannot come from the market.",
    )] = False

    @property
    def is_open(self) -> bool:
        return self.point_price is not None or self.trade is not None


class Victory(Section):
    """How the game is won."""

    same_area: Annotated[int | None, number(
        OrWord(Count(1, 20), "none"), "The points in one area that win. none turns this way off.",
        "A player wins with {} in one area.", "point",
        {None: "Points in a single area no longer win the game."},
    )] = 4
    different_areas: Annotated[int | None, number(
        OrWord(Count(1, 5), "none"), "The areas with a point in each that win. none turns this way off.",
        "A player wins by scoring in {}.", "different area",
        {None: "Points in different areas no longer win the game.", 1: "The first point wins the game."},
    )] = 5
    total_points: Annotated[int | None, number(
        OrWord(Count(1, 100), "none"), "The points over all areas that win. none turns this way off.",
        "A player wins with {} in all.", "point", {None: "A total of points does not win the game."},
    )] = None
    pattern: Annotated[tuple[int, ...] | None, Rule(
        OrWord(Counts(Count(1, 20), 1, 5), "none"),
        "Points that win when each number is reached in an area of its own. none turns this way off.", _pattern,
    )] = None
    finish: Annotated[Literal["door_order", "end_of_round"], choice(
        "Whether the game stops at the winning seal, or after all the rooms are scored.",
        door_order="Rooms are scored from the door, and the first player to reach the goal wins at once.",
        end_of_round="The last round is scored in full. Of those who reach the goal, most points wins, "
        "then most ducats, then whoever reached it first.",
    )] = "door_order"
    max_rounds: Annotated[int, number(
        Count(1, 200), "The round after which a game without a winner stops.",
        "The game stops after {} at the latest.", "round",
    )] = 50
    at_max_rounds: Annotated[Literal["unfinished", "most_points"], choice(
        "Whether a game stopped in that way has no winner, or goes to the player with the most points.",
        unfinished="If the rounds run out, nobody wins.",
        most_points="If the rounds run out, most points wins, then most ducats, then the earliest to play.",
    )] = "unfinished"


class Rules(Section):
    """All the rules, each within its own limits. `checks` holds the limits that span several."""

    players: Annotated[int, number(
        Count(2, 6), "The number of players. The printed game is for 3 or 4.", "There are {}.", "player",
    )] = 4
    deck: Deck = Deck()
    draft: Annotated[Literal["left", "right", "alternate", "none"], choice(
        "Which way the packs are passed. alternate: left and right by turns. none: each player keeps the cards dealt.",
        left="In the draft, pass the cards to the left.",
        right="In the draft, pass the cards to the right.",
        alternate="In the draft, pass the cards to the left in odd rounds, and to the right in even ones.",
        none="There is no draft: keep the cards that you are dealt.",
    )] = "left"
    turn_order: Annotated[Literal["clockwise", "snake"], choice(
        "Whether the turns go round and round, or there and back: 1 2 3 4 4 3 2 1.",
        clockwise="Turns go clockwise round the table.",
        snake="Turns go clockwise round the table, then back, and so on: the player at each end moves twice in a row.",
    )] = "clockwise"
    first_player: Annotated[Literal["rotate", "fixed", "trailing", "trailing_last", "trailing_chooses"], choice(
        "Who starts each later round: the next seat, seat 1 again, the player with the fewest points, "
        "the seat after that player, or whoever that player names.",
        rotate="The next player clockwise starts each new round.",
        fixed="The same player starts every round.",
        trailing="The player with the fewest points starts the round; "
        "in a tie, the first of them clockwise after the last round's starter.",
        trailing_last="The player to the left of the one with the fewest points starts the round; "
        "in a tie for fewest, take the first of them clockwise, counting from the last round's starter.",
        trailing_chooses="Before the refill, the player with the fewest points names who starts the round; "
        "in a tie, the first of them clockwise after the last round's starter chooses.",
    )] = "rotate"
    unclaimed: Annotated[Literal["stay", "clear"], choice(
        "Whether seals and ducats that nobody took stay for the next round, or are cleared away.",
        stay="Seals and ducats that nobody took stay on their rooms.",
        clear="Before each refill, seals that nobody took go back to the bag, and ducats to the bank.",
    )] = "stay"
    seals_per_area: Annotated[int, number(
        Count(1, 20), "How many seals of each of the five areas the bag starts with.",
        "The bag holds {} of each area.", "seal",
    )] = 3
    teams: Annotated[tuple[tuple[int, ...], ...] | None, Rule(
        OrWord(Teams(), "none"), "The seats that win together. Every seat is in one team.", _teams,
    )] = None
    secret_plays: Annotated[int, number(
        Count(0, 16), "How many cards a player may place unseen in a round. They are shown when the board is full.",
        "In each round, a player may place up to {} unseen, to be shown when the board is full. It counts as it is, "
        "and powers may aim at it. If a rival calls it, nothing comes, and it is shown.", "card",
        {0: "Every card is placed for all to see."},
    )] = 0
    deals: Annotated[Literal["none", "ducats"], choice(
        "Whether a rival may pay the mover for a particular move.",
        none="Nobody pays another player for a move.",
        ducats="A rival may pay the player whose turn it is for a particular move. The ducats change hands first, and "
        "that move is made at once.",
    )] = "none"
    board: Board = Board()
    scoring: Scoring = Scoring()
    money: Money = Money()
    cards: Cards = Cards()
    costs: Costs = Costs()
    influence: Influence = Influence()
    market: Market = Market()
    victory: Victory = Victory()
    # fmt: on
    house_rules: dict[str, dict[str, Any]] = {}  # noqa: RUF012  (pydantic copies it)
    """The written rules, in the order in which they apply. `written` has their keys."""

    @property
    def program(self) -> Program:
        """The written rules, translated. Raises `RuleError`."""
        return translate(self.house_rules, Parts(self.players, self.room_count, self.card_names, self.secret_plays > 0))

    @property
    def card_names(self) -> tuple[str, ...]:
        """The six printed influence cards, even those with no prices, then the new ones by the alphabet."""
        return in_pile_order(self.cards.model_extra or ())

    @property
    def piles(self) -> tuple[Pile, ...]:
        """The influence cards with their prices, in the order of `card_names`."""
        # Not by getattr, since a card may be called 'copy' or 'json', like a method of the section.
        cards, costs = dict(self.cards), dict(self.costs)
        return tuple(Pile(name, costs.get(name, ()), **vars(cards[name])) for name in self.card_names)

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
