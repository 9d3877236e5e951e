"""Hands that nobody remembers: which ones fit the play, and which cards are really known.

The engine always has whole hands, so some must be found. A placed card was in the mover's hand, a pass shows an empty
one, and a call shows that the seats before the holder had no such card. Only the holder of a called card is open, so
each call splits a `World` into one for each seat that could have been it. The worlds after each move form the layers
of a graph. A forward pass builds it, and a backward pass drops the worlds that later play rules out.
"""

import copy
import functools
import operator
from collections.abc import Iterator, Sequence
from random import Random
from types import SimpleNamespace
from typing import NamedTuple, cast

from intrigo_balance.native.bits import count, each, has, only
from intrigo_balance.records.faults import Fault
from intrigo_balance.rules.cards import distinct, with_card, without_card, without_cards
from intrigo_balance.rules.moves import BOOST, IDLE, PASS, PLACE, parts
from intrigo_balance.rules.state import CALL, Rules

MOST_WORLDS = 2_000  # any five calls stay below this at a table of four, and any four at a table of six


class Holding(NamedTuple):
    """Sets of cards are as in `rules.cards`: `a & b` is what both hold, and `a | b` what either does."""

    known: int
    unknown: int  # how many more cards the seat holds
    lacks: int = 0  # the cards that none of those can be


class World(NamedTuple):
    holdings: tuple[Holding, ...]
    pool: int  # the cards that are in some hand, and known in none

    def having(self, seat: int, holding: Holding, pool: int) -> "World":
        holdings = (*self.holdings[:seat], holding, *self.holdings[seat + 1 :])
        # What no longer matters is forgotten, so that equal worlds merge.
        return World(
            tuple(Holding(known, unknown, unknown and lacks & pool) for known, unknown, lacks in holdings), pool
        )


class Step(NamedTuple):
    """An edge of the graph."""

    before: World
    after: World
    giver: int | None = None  # the seat whose hand a card left
    card: int = 0


class UnknownHands:
    """For one round. `known` is what each seat is said to hold at its start, of `sizes` cards, and `cards` is all."""

    def __init__(
        self, rules: Rules, known: Sequence[int], sizes: Sequence[int], cards: int, lacks: Sequence[int] = ()
    ) -> None:
        # As plain lists, which Python reads many times faster than the fields of a record.
        plain = {name: getattr(rules, name).tolist() for name in ("copies", "deck", "distinct_cards", "power")}
        self._rules, self._seats = cast(Rules, SimpleNamespace(**plain)), range(len(sizes))
        self._most_copies = max(map(count, plain["copies"]))
        pool = functools.reduce(lambda left, hand: int(without_cards(rules, left, hand)), known, cards)
        holdings = (
            Holding(hand, sizes[seat] - count(hand), lacks[seat] if lacks else 0) for seat, hand in enumerate(known)
        )
        self._start = World(tuple(holdings), pool)
        self._worlds = [self._start]
        self._steps: list[list[Step]] = []
        self._sure: list[dict[World, tuple[int, ...]]] = []
        self._samples: dict[int, tuple[int, ...]] = {}

    def follow(self, seat: int, move: int) -> bool:
        """False, with nothing noted, if no hands allow the move."""
        steps = [step for world in self._worlds for step in self._steps_from(world, seat, move)]
        if steps := [step for step in steps if self._is_possible(step.after)]:
            self._steps.append(steps)
            self._worlds, self._sure, self._samples = list(dict.fromkeys(step.after for step in steps)), [], {}
        if len(self._worlds) > MOST_WORLDS:
            advice = "list some of the called cards in the 'picks' of the seats that gave them up"
            raise Fault(f"too many cards are called from unknown hands; {advice}", len(self._steps))
        return bool(steps)

    def after(self, moves: int) -> "UnknownHands":
        """As things stood after so many moves."""
        earlier = copy.copy(self)
        earlier._steps, earlier._sure, earlier._samples = self._steps[:moves], [], {}
        earlier._worlds = list(dict.fromkeys(step.after for step in earlier._steps[-1])) if moves else [self._start]
        return earlier

    def are_known(self) -> bool:
        """Whether the play has settled every hand."""
        return self.known(0) == self.sample(0)

    def could_hold(self, seat: int) -> int:
        """Now: one of each card that the seat may have."""
        cards = 0
        for world in self._worlds:
            cards |= world.holdings[seat].known
            for card in each(distinct(self._rules, world.pool) & ~cards):
                cards |= only(card) if self._is_possible(self._learn(world, seat, card)) else 0
        return int(distinct(self._rules, cards))

    def sizes(self, seat: int) -> range:
        """How many cards the seat may hold now."""
        sizes = [count(world.holdings[seat].known) + world.holdings[seat].unknown for world in self._worlds]
        return range(min(sizes), max(sizes) + 1)

    def known(self, moves: int) -> tuple[int, ...]:
        """By seat, the cards that it must have held after so many moves, going by all that came before and since."""
        return _in_all(list(self._look_back()[moves].values()))

    def giver(self, move: int) -> int | None:
        """The seat that gave up a card in this move, counted from 0. None where that is open."""
        givers = {step.giver for step in self._steps[move] if step.after in self._look_back()[move + 1]}
        return givers.pop() if len(givers) == 1 else None

    def draw(self, luck: Random) -> list[int]:
        """Whole hands for the start of the round, with which every move so far is legal."""
        world = luck.choice(self._worlds)
        hands = self._complete(world, luck)
        for steps in reversed(self._steps):
            step = luck.choice([step for step in steps if step.after == world])
            hands, world = self._before(step, hands), step.before
        return list(hands)

    def sample(self, number: int) -> tuple[int, ...]:
        """The `draw` with this seed. It is kept, since a review asks for it at every move."""
        if number not in self._samples:
            self._samples[number] = tuple(self.draw(Random(number)))
        return self._samples[number]

    def _steps_from(self, world: World, seat: int, move: int) -> Iterator[Step]:
        action, _, target, partner = parts(move)
        if action == PASS:
            if not world.holdings[seat].known and not world.holdings[seat].unknown:
                yield Step(world, world)
        elif action in (PLACE, BOOST):
            if after := self._give_up(world, seat, target):
                yield Step(world, after, seat, target)
        elif self._rules.power[action] == CALL and target != IDLE:
            asking: World | None = world
            for asked in (*self._seats[seat:], *self._seats[:seat]):
                if asking and (after := self._give_up(asking, asked, partner)):
                    yield Step(world, after, asked, partner)
                asking = asking and _without(asking, asked, partner)
        else:
            yield Step(world, world)

    def _learn(self, world: World, seat: int, card: int) -> World | None:
        """Where one of the seat's unknown cards is `card`."""
        known, unknown, lacks = world.holdings[seat]
        if not unknown or not has(world.pool & ~lacks, card):
            return None
        holding = Holding(int(with_card(self._rules, known, card)), unknown - 1, lacks)
        return world.having(seat, holding, int(without_card(self._rules, world.pool, card)))

    def _give_up(self, world: World, seat: int, card: int) -> World | None:
        if not (held := world if has(world.holdings[seat].known, card) else self._learn(world, seat, card)):
            return None
        holding = held.holdings[seat]
        return held.having(seat, holding._replace(known=int(without_card(self._rules, holding.known, card))), held.pool)

    def _is_possible(self, world: World | None) -> bool:
        """Hall's marriage theorem: the pool can be shared out if every set of its cards has enough open places."""
        if world is None:
            return False
        places = {world.pool: 0}  # by a set of cards, the most places in hands that are closed to all of them
        for holding in world.holdings:
            for cards, closed in list(places.items()):
                if barred := cards & holding.lacks:
                    places[barred] = max(places.get(barred, 0), closed + holding.unknown)
        return all(self._copies_of(world.pool, cards) + closed <= count(world.pool) for cards, closed in places.items())

    def _copies_of(self, pool: int, cards: int) -> int:
        return sum(count(pool & self._rules.copies[card]) for card in each(distinct(self._rules, cards)))

    def _complete(self, world: World, luck: Random) -> tuple[int, ...]:
        while world.pool:
            card = luck.choice([int(self._rules.deck[place]) for place in each(world.pool)])
            homes = [seat for seat in self._seats for _ in range(world.holdings[seat].unknown)]
            tries = (self._learn(world, seat, card) for seat in luck.sample(homes, len(homes)))
            world = next(tried for tried in tries if tried and self._is_possible(tried))
        return tuple(holding.known for holding in world.holdings)

    def _forced(self, world: World, seat: int) -> int:
        """The seat's known cards, and those of the pool that can be nowhere else."""
        others = world.holdings[:seat] + world.holdings[seat + 1 :]
        most_barred = self._most_copies + self._copies_of(world.pool, world.holdings[seat].lacks)
        if sum(other.unknown for other in others if not other.lacks) >= most_barred:
            return world.holdings[seat].known  # the usual case: any card has room elsewhere
        for card in each(distinct(self._rules, world.pool)):
            if sum(other.unknown for other in others if not has(other.lacks, card)) >= most_barred:
                continue
            while held := self._learn(world, seat, card):
                holding = world.holdings[seat]._replace(lacks=world.holdings[seat].lacks | only(card))
                if self._is_possible(world.having(seat, holding, world.pool)):
                    break
                world = held
        return world.holdings[seat].known

    def _before(self, step: Step, hands: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(
            int(with_card(self._rules, hand, step.card)) if seat == step.giver else hand
            for seat, hand in enumerate(hands)
        )

    def _look_back(self) -> list[dict[World, tuple[int, ...]]]:
        """For each layer, the worlds that lead on to the present, with the cards that are sure in each."""
        if not self._sure:
            layer = {world: tuple(self._forced(world, seat) for seat in self._seats) for world in self._worlds}
            self._sure = [layer]
            for steps in reversed(self._steps):
                futures: dict[World, list[tuple[int, ...]]] = {}
                for step in steps:
                    if step.after in layer:
                        futures.setdefault(step.before, []).append(self._before(step, layer[step.after]))
                layer = {world: _in_all(hands) for world, hands in futures.items()}
                self._sure.insert(0, layer)
        return self._sure


def _without(world: World, seat: int, card: int) -> World | None:
    """Where the seat holds no such card."""
    holding = world.holdings[seat]
    if has(holding.known, card):
        return None
    return world.having(seat, holding._replace(lacks=holding.lacks | only(card)), world.pool)


def _in_all(hands: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    return tuple(functools.reduce(operator.and_, of_seat) for of_seat in zip(*hands, strict=True))
