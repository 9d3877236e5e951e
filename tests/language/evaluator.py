"""A plain evaluator of the rule language: Python itself, running a rule's tree on plain objects.

It shares no code with the interpreter. It makes up the answers and the luck, and notes them as a record would.
"""

import ast
from collections import Counter, defaultdict

from intrigo_balance.catalog.game import AREAS, FAMILIES


class Thing:
    def __init__(self, world, **parts):
        vars(self).update(parts, world=world)


class Counts(dict):
    def __setitem__(self, key, count):
        super().__setitem__(key, max(0, count))


class Player(Thing):
    left = property(lambda self: self.world.seats[self.seat % 4])
    right = property(lambda self: self.world.seats[self.seat - 2])
    total_points = property(lambda self: sum(self.points.values()))
    hand = property(lambda self: sorted(self.held, key=lambda c: (c.owner.seat if c.owner else 9, c.value)))
    word = property(lambda self: FAMILIES[self.seat - 1])


class Room(Thing):
    coin_mark = property(lambda self: self.number % 2 == 0)
    slots = property(lambda self: [self.world.slots[self.number - 2], self.world.slots[self.number - 1]])
    cards = property(lambda self: [slot.card for slot in self.slots if slot.card])
    word = property(lambda self: f"room {self.number}")


class Slot(Thing):
    rooms = property(lambda self: [self.world.rooms[self.number - 1], self.world.rooms[self.number % 16]])
    beside = property(lambda self: [self.world.slots[self.number - 2], self.world.slots[self.number % 16]])


class Card(Thing):
    slot = property(lambda self: next((slot for slot in self.world.slots if slot.card is self), None))
    beside = property(lambda self: [slot.card for slot in self.slot.beside if slot.card] if self.slot else [])
    strength = property(lambda self: 0 if self.face_down else self.lying)
    word = property(lambda self: f"slot {self.slot.number}")

    def __setattr__(self, name, value):
        assert self.slot
        assert not self.pile
        if name == "strength":
            name, value = "lying", self.lying if self.face_down else max(0, value)
        vars(self)[name] = value


class World:
    """The standard game, in the middle of a round."""

    def __init__(self, table, luck):
        state, palace, self.luck, self.noted = table.state, table.palace, luck, defaultdict(list)
        self.seats = [
            Player(
                self, seat=at + 1, ducats=purse, hires=int(state.hires_this_round[at]), points=Counts.fromkeys(AREAS, 0)
            )
            for at, purse in enumerate(table.purses)
        ]
        for player, points in zip(self.seats, table.points, strict=True):
            player.points.update(points)
            player.held = [self._card(name) for name in table.hand(player.seat).known]
        self.piles = {name: Thing(self, cards_left=len(prices)) for name, prices in table.piles.items()}
        self.rooms = [Room(self, number=at, **vars(room)) for at, room in enumerate(palace.rooms, 1)]
        self.slots = [
            Slot(self, number=at, card=laid and self._card(laid.card, laid.face_down))
            for at, laid in enumerate(palace.slots, 1)
        ]
        self.bank, self.bag = Thing(self, ducats=int(state.bank)), Counts(zip(AREAS, state.bag.tolist(), strict=False))
        self.mover, self.first, self.round = self.seats[state.turn], int(state.first_player), table.round_number
        self._decks = {}

    def _card(self, name, face_down=False):
        pile, value = getattr(self, "piles", {}).get(name), int(name[-1]) if name[-1].isdigit() else 0
        owner = self.seats[FAMILIES.index(name[:-1])] if name[:-1] in FAMILIES else None
        return Card(self, name=name, pile=pile, value=value, lying=value, owner=owner, face_down=face_down)

    def run(self, code, keys):
        """Gives the names afterwards."""
        players = lambda: self.seats[self.first :] + self.seats[: self.first]  # noqa: E731
        best = lambda pick: [p for p in players() if p.total_points == pick(q.total_points for q in self.seats)]  # noqa: E731
        fresh = {
            "players": players,
            "leaders": lambda: best(max),
            "trailers": lambda: best(min),
            "rooms": lambda: list(self.rooms),
            "free_slots": lambda: [slot for slot in self.slots if not slot.card],
            "cards": lambda: [slot.card for slot in self.slots if slot.card],
        }

        class Afresh(ast.NodeTransformer):
            def visit_Name(self, node):
                return ast.Call(node, [], []) if node.id in fresh else node

        names = fresh | keys["numbers"] | keys["decks"] | self.piles | dict(zip(FAMILIES, self.seats, strict=False))
        names |= {
            name: getattr(self, name) for name in ("pay", "move", "swap", "ask", "roll", "draw", "bank", "bag", "round")
        }
        names |= {area: area for area in AREAS} | {
            "areas": list(AREAS),
            "piles": list(self.piles.values()),
            "nobody": None,
        }
        names |= {
            "player": self.mover,
            "first_player": players()[0],
            "door": self.rooms[0],
            "range": lambda *ends: list(range(*ends)),
        }
        for name, things in (("player", self.seats), ("room", self.rooms), ("slot", self.slots)):
            names[f"{name}_at"] = lambda number, things=things: things[(number - 1) % len(things)]
        for key, start in keys["remembers"].items():
            names[key.partition("[")[0]] = dict.fromkeys(self.seats, start) if "[" in key else start
        exec(compile(ast.fix_missing_locations(Afresh().visit(ast.parse(code))), "rule", "exec"), names)
        return names

    def pay(self, source, target, ducats):
        if not source or not target or ducats < 1:
            return 0
        paid = min(ducats, source.ducats)
        source.ducats -= paid
        target.ducats += paid
        return paid

    def move(self, card, slot):
        assert not card.pile
        if card.slot:
            card.slot.card = None
        else:
            self._holder(card).held.remove(card)
        slot.card = card

    def swap(self, one, other):
        if isinstance(one, Room):
            one.seal, one.ducats, other.seal, other.ducats = other.seal, other.ducats, one.seal, one.ducats
        elif bool(one.slot) != bool(other.slot):
            laid, held = (one, other) if one.slot else (other, one)
            assert not laid.pile
            hand, laid.slot.card = self._holder(held).held, held
            hand[hand.index(held)] = laid
            vars(laid).update(vars(self._card(laid.name)))  # back in a hand, it is as printed
        elif one.slot:
            assert not (one.pile or other.pile)
            here, there = one.slot, other.slot
            here.card, there.card = other, one
        elif (giver := self._holder(one)) is not (taker := self._holder(other)):
            giver.held.append(taker.held.pop(taker.held.index(other)))
            taker.held.append(giver.held.pop(giver.held.index(one)))

    def _holder(self, card):
        return next(player for player in self.seats if card in player.held)

    def ask(self, player, question, options=None):
        if options is None:
            return self._chosen("answers", {"yes": True, "no": False})
        distinct = {getattr(option, "word", None) or str(int(option)): option for option in options}
        return self._chosen("answers", distinct) if len(distinct) > 1 else next(iter(distinct.values()), None)

    def roll(self, sides):
        return self._chosen("luck", {str(side): side for side in range(1, sides + 1)})

    def draw(self, deck):
        left = self.bag if deck is self.bag else self._decks.setdefault(id(deck), Counter())
        if deck is not self.bag and not left.total():
            left.update(deck)
        if drawn := any(left.values()) and self._chosen(
            "luck", {str(item): item for item, count in left.items() if count}
        ):
            left[drawn] -= 1
        return drawn or None

    def _chosen(self, key, options):
        self.noted[key].append(word := self.luck.choice(list(options)))
        return options[word]
