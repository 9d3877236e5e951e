"""A starting position in mid-round: the cards that are on the board already, and whose turn it is."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from intrigo_balance.catalog.hints import bare
from intrigo_balance.catalog.words import counted
from intrigo_balance.native.bits import count, has, only
from intrigo_balance.native.record import copy_of
from intrigo_balance.records import fields
from intrigo_balance.records.faults import Fault
from intrigo_balance.records.notation import IllegalMove, Notation, seat_name
from intrigo_balance.rules.cards import with_card, without_card
from intrigo_balance.rules.hands import play_from_hand
from intrigo_balance.rules.order import end_turn, start_turns
from intrigo_balance.rules.slots import FIRST_HIRED, hired_card, put, turned_down, with_strength
from intrigo_balance.rules.state import NOBODY, State
from intrigo_balance.rules.table import slots_beside

CARD_KEYS = ("slot", "card", "by", "face_down", "strength")
_MOST_STRENGTH = 1_000


class Laid(NamedTuple):
    slot: int
    card: int  # as `slots.card_of` numbers them
    hirer: int
    face_down: bool
    strength: int | None


class Board:
    """Without a position, this is the empty board of any round's start. `state` awaits the deal."""

    def __init__(self, notation: Notation, state: State, position: Mapping[str, Any]) -> None:
        self._notation, self._position, self._seats = notation, position, notation.variant.players
        self.laid = [self._read(entry) for entry in fields.items(position.get("cards", ()), "'cards'")]
        self.unplayed = (1 << len(notation.deck)) - 1
        self.kept: list[int] = notation.rules.own_cards[: self._seats].tolist()
        """By seat, the cards of `keep_own` that are still in the hand."""
        self.turns: list[int] = []
        """Who has had a turn, in order."""
        self._boosters = 0
        if position:
            self._check_cards(state)
            self.turns = self._find_turns(state)
            for seat in fields.items(position.get("boosted", ()), "'boosted'"):
                self._boosters |= only(fields.between(seat, "a seat in 'boosted'", 1, self._seats) - 1)

    def hand_sizes(self, named: Sequence[int]) -> list[int]:
        """How many cards each seat still holds. `named` is how many `picks` lists."""
        whole = len(self._notation.deck) // self._seats
        if "held" in self._position:
            held = fields.by_seat(self._position["held"], "held", self._seats)
            options = [[fields.between(size, "each entry of 'held'", 0, whole) for size in held]]
        else:
            hires = Counter(laid.hirer for laid in self.laid if laid.card >= FIRST_HIRED)
            options = [[whole - self.turns.count(seat) + hires[seat] for seat in range(self._seats)]]
            options = [list(named), *options] if self.laid else [[whole] * self._seats]
        for sizes in options:
            if sum(sizes) == count(self.unplayed) and all(0 <= size <= whole for size in sizes):
                for seat, size in enumerate(sizes):
                    if not 0 <= size - count(self.kept[seat]) <= self._notation.rules.pack_size:
                        raise Fault(f"with keep_own and these cards on the board, {seat_name(seat)} cannot hold {size}")
                return sizes
        left = f"{counted(count(self.unplayed), 'family card')} not on the board"
        if "held" in self._position:
            raise Fault(f"'held' adds up to {sum(options[0])}, but there {'is' if left[:2] == '1 ' else 'are'} {left}")
        for laid in self.laid:
            if laid.card >= FIRST_HIRED and laid.hirer == NOBODY:
                name = self._notation.piles[laid.card - FIRST_HIRED]
                raise Fault(f"the size of each hand depends on who hired the {name} in slot {laid.slot + 1}: add 'by'")
        raise Fault(
            f"{counted(len(self.turns), 'turn')} cannot have put {counted(len(self.laid), 'card')} there: "
            f"check 'cards', 'first' and 'turn'. After a call or a pass, 'held' must say who holds the {left}"
        )

    def hands_before(self, hands: Sequence[int]) -> list[int]:
        """Hands after the draft that would leave these. Who put down which card no longer matters to the game."""
        rules = self._notation.rules
        before, spare = list(hands), []
        own = [Counter(self._notation.cards_in(rules.own_cards[seat] & ~kept)) for seat, kept in enumerate(self.kept)]
        for card in (laid.card for laid in self.laid if laid.card < FIRST_HIRED):
            if (seat := int(rules.owner[card])) != NOBODY and own[seat][card]:
                own[seat][card] -= 1
                before[seat] = int(with_card(rules, before[seat], card))
            else:
                spare.append(card)
        for card in spare:
            seat = min(range(self._seats), key=lambda seat: count(before[seat]))
            before[seat] = int(with_card(rules, before[seat], card))
        return before

    def lay(self, state: State, hands: Sequence[int]) -> None:
        """`state` stands after the draft of `hands_before(hands)`."""
        rules = self._notation.rules
        for slot, card, hirer, face_down, strength in self.laid:
            if card < FIRST_HIRED:
                spare = (state.hands[seat] & ~hand & rules.copies[card] for seat, hand in enumerate(hands))
                holder = next(seat for seat, cards in enumerate(spare) if cards)
                play_from_hand(rules, state, holder, card, slot, holder if hirer == NOBODY else hirer, False)
                laid = int(state.slots[slot])
                laid = laid if strength is None else with_strength(laid, strength)
                put(state, slot, turned_down(laid) if face_down else laid)
                continue
            put(state, slot, int(hired_card(rules, card - FIRST_HIRED, hirer, state.arrivals)))
            state.arrivals += 1
            if hirer != NOBODY:
                state.hires_this_round[hirer] += 1
            if has(rules.protecting_piles, card - FIRST_HIRED):
                state.protected_slots |= slots_beside(rules, slot)
        for _ in self.turns:
            end_turn(rules, state)
        if self._boosters:
            state.boosters = self._boosters

    def _read(self, entry: object) -> Laid:
        notation = self._notation
        if isinstance(entry, str):
            entry = dict(zip(("card", "slot"), entry.strip().rsplit(None, 1), strict=False))
        given = fields.given_keys(entry, "each entry of 'cards'", CARD_KEYS)
        if "slot" not in given or not isinstance(given.get("card"), str):
            raise Fault("""each entry of 'cards' is like "blue3 5", or {"card": "thief", "slot": 4, "by": 2}""")
        slot = fields.between(given["slot"], "a slot in 'cards'", 1, len(notation.deck)) - 1
        what = f"the card in slot {slot + 1}"
        hirer = fields.between(given["by"], f"'by' of {what}", 1, self._seats) - 1 if "by" in given else NOBODY
        face_down = fields.flag(given.get("face_down", False), f"'face_down' of {what}")
        if (name := bare(given["card"])) in notation.piles:
            pile = notation.variant.piles[notation.piles.index(name)]
            if hirer == NOBODY and (pile.strength or notation.variant.influence.hires_per_round is not None):
                raise Fault(f"under these rules it matters who hired the {name} in slot {slot + 1}: add 'by'")
            return Laid(slot, FIRST_HIRED + notation.piles.index(name), hirer, False, None)
        strength = given.get("strength")
        strength = None if strength is None else fields.between(strength, f"the strength of {what}", 0, _MOST_STRENGTH)
        try:
            return Laid(slot, notation.card(given["card"]), hirer, face_down, strength)
        except IllegalMove as error:
            raise Fault(f"'cards': {error}") from None

    def _check_cards(self, state: State) -> None:
        """Also takes the hired cards off their piles, where the position does not say what is left of those."""
        notation, rules = self._notation, self._notation.rules
        if self.laid and "rooms" not in self._position:
            raise Fault("with 'cards' on the board, 'rooms' must say what lies on the rooms")
        if len(self.laid) >= rules.rooms:
            raise Fault("'cards' fills every slot; leave at least the last move for 'moves'")
        for slot, times in Counter(laid.slot for laid in self.laid).items():
            if times > 1:
                raise Fault(f"'cards' puts {times} cards in slot {slot + 1}")
        stated = {bare(name) for name in self._position.get("piles", {})}
        for card, times in Counter(laid.card for laid in self.laid).items():
            if card >= FIRST_HIRED:
                name = notation.piles[pile := card - FIRST_HIRED]
                if times > (gone := state.hired[pile] if name in stated else rules.pile_size[pile]):
                    raise Fault(f"'cards' has {counted(times, name)}, but at most {gone} can have left that pile")
                state.hired[pile] = max(times, state.hired[pile])
                continue
            if times > count(rules.copies[card]):
                raise Fault(f"'cards' has {notation.cards[card]} more often than the deck does")
            for _ in range(times):
                self.unplayed = int(without_card(rules, self.unplayed, card))
                self.kept = [int(without_card(rules, cards, card)) for cards in self.kept]

    def _find_turns(self, state: State) -> list[int]:
        """Calls and passes hide how many turns were taken, so this is the count nearest to that of the cards."""
        rules, state, order = self._notation.rules, copy_of(state), []
        start_turns(state, state.first_player)
        for _ in range(self._seats * (len(self.laid) + 2)):
            order.append(int(state.turn))
            end_turn(rules, state)
        counts = list(range(len(order)))
        if "turns_taken" in self._position:
            counts = [fields.between(self._position["turns_taken"], "'turns_taken'", 0, len(order) - 1)]
        if "turn" in self._position:
            seat = fields.between(self._position["turn"], "'turn'", 1, self._seats) - 1
            if not self.laid and seat != order[0]:
                raise Fault(f"'turn' is {seat + 1}, but no card is on the board, and 'first' is {order[0] + 1}")
            if not (fitting := [taken for taken in counts if order[taken] == seat]):
                raise Fault(f"'turn' is {seat + 1}, but after {counts[0]} turns {seat_name(order[counts[0]])} is next")
            counts = fitting
        if not self.laid and (counts[0] or self._position.get("boosted")):
            raise Fault("nobody can have had a turn, or boosted a card, while no card is on the board")
        return order[: min(counts, key=lambda taken: abs(taken - len(self.laid)))]
