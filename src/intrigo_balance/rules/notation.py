"""Moves as people write them: `blue3 5`, `guard 4 3 9`, `pass`.

A move is legal if `list_moves` lists it. The objections here only say why one is not on that list.
"""

import re
from collections.abc import Iterator

import numpy as np

from intrigo_balance.catalog.game import FAMILIES, INFLUENCE_CARDS, NEUTRAL_FAMILY
from intrigo_balance.errors import InputError
from intrigo_balance.native.bits import each, has
from intrigo_balance.native.jit import Entry
from intrigo_balance.rules.moves import (
    ALL_PILES,
    IDLE,
    MAX_MOVES,
    PASS,
    PLACE,
    hire,
    is_sold_out,
    list_moves,
    parts,
    placement,
    top_price,
)
from intrigo_balance.rules.powers import NO_PARTNER
from intrigo_balance.rules.setup import card_name
from intrigo_balance.rules.state import (
    ASSASSIN,
    COURTESAN,
    GONDOLIER,
    GUARD,
    MERCHANT,
    NO_SEAL,
    PLACING,
    THIEF,
    Rules,
    State,
)
from intrigo_balance.rules.table import is_empty, rooms_beside, slots_beside
from intrigo_balance.variant.wording import closest, counted, did_you_mean, listed, quoted

_list_moves = Entry(list_moves)
_known_decks: dict[bytes, dict[str, int]] = {}
_DECKS_REMEMBERED = 100

# What each influence card names after its own slot, and an example.
_FORMS = {
    ASSASSIN: (("slot",), "'assassin 8 7': his slot, then that of the card to turn face down"),
    COURTESAN: (("slot", "card"), "'courtesan 4 5 red3': her slot, a slot beside her, and the card to call"),
    GONDOLIER: (("slot", "slot"), "'gondolier 4 3 11': his slot, then those of the two cards to swap"),
    GUARD: (("slot", "slot"), "'guard 4 3 9': his slot, that of the card to move, and where it goes"),
    THIEF: (("room",), "'thief 4 5': his slot, then the room to turn face down"),
    MERCHANT: (("room", "room"), "'merchant 4 5 12': his slot, then the two rooms to swap"),
}
_COLOURS = (*FAMILIES, NEUTRAL_FAMILY)
_WORD = re.compile(rf"(?:{'|'.join(_COLOURS)})\s*[0-9]+|[a-z]+|[0-9]+|[^\s,]")


class IllegalMove(InputError):
    """The text names no legal move. The message is the cause alone."""


def move_text(rules: Rules, move: int) -> str:
    action, slot, target, partner = parts(int(move))
    if action == PASS:
        return "pass"
    if action == PLACE:
        return f"{card_name(rules, target)} {slot + 1}"
    named = zip(() if target == IDLE else _FORMS[action][0], (target, partner), strict=False)
    words = [card_name(rules, number) if kind == "card" else str(number + 1) for kind, number in named]
    return " ".join([INFLUENCE_CARDS[action], str(slot + 1), *words])


def legal_moves(rules: Rules, state: State) -> list[int]:
    """The distinct moves of the player whose turn it is. There are none outside the placing phase."""
    if state.phase != PLACING:
        return []
    moves = np.empty(MAX_MOVES, np.int64)
    return moves[: _list_moves(rules, state, ALL_PILES, moves)].tolist()


def find_move(rules: Rules, state: State, text: str) -> int:
    """The legal move that `text` names."""
    if not isinstance(text, str):
        raise IllegalMove("a move is text, such as 'blue3 5'")
    move = _read_move(rules, text)
    action, slot, target, partner = parts(move)
    legal = legal_moves(rules, state)
    if move in legal:
        return move
    if action in (GONDOLIER, MERCHANT) and (other_way := hire(action, slot, partner, target)) in legal:
        return other_way
    raise IllegalMove(next(_objections(rules, state, move), "the rules do not allow this move"))


def find_card(rules: Rules, name: str) -> int:
    """The family card that a name such as `blue3` or `Blue 3` stands for."""
    wanted = "".join(name.lower().split())
    deck = _cards_by_name(rules)
    if wanted in deck:
        return deck[wanted]
    family = [card for card in deck if card[:-1] == wanted.rstrip("0123456789")]
    hint = f"; it has {listed(family)}" if family else did_you_mean(closest(wanted, deck))
    raise IllegalMove(f"the deck has no card {quoted(name)}{hint}")


def seat_name(seat: int) -> str:
    return f"seat {seat + 1} ({FAMILIES[seat]})"


def _cards_by_name(rules: Rules) -> dict[str, int]:
    """Remembered by deck, since checking a record looks up hundreds of names."""
    deck = rules.owner.tobytes() + rules.strength.tobytes()
    if (cards := _known_decks.get(deck)) is None:
        if len(_known_decks) >= _DECKS_REMEMBERED:
            _known_decks.clear()
        cards = _known_decks[deck] = {card_name(rules, card): card for card in each(rules.distinct_cards)}
    return cards


def _read_move(rules: Rules, text: str) -> int:
    first, *rest = _WORD.findall(text.lower()) or [""]
    if first == "pass":
        if rest:
            raise IllegalMove("a pass is written 'pass', with nothing after it")
        return PASS
    if first in INFLUENCE_CARDS:
        return _read_hire(rules, INFLUENCE_CARDS.index(first), rest)
    if first.rstrip("0123456789").strip() not in _COLOURS:
        hint = did_you_mean(closest(first, (*_COLOURS, *INFLUENCE_CARDS, "pass")))
        raise IllegalMove(f"a move starts with a card, as in 'blue3 5' or 'thief 4 5', or is 'pass'{hint}")
    if len(rest) != 1:
        raise IllegalMove("write it like 'blue3 5': the card, then its slot")
    return placement(find_card(rules, first), _read_place(rules, "slot", rest[0]))


def _read_hire(rules: Rules, pile: int, words: list[str]) -> int:
    kinds, example = _FORMS[pile]
    if len(words) not in (1, 1 + len(kinds)):
        raise IllegalMove(f"write it like {example}")
    slot, *named = (
        find_card(rules, word) if kind == "card" else _read_place(rules, kind, word)
        for kind, word in zip(("slot", *kinds), words, strict=False)
    )
    return hire(pile, slot, named[0] if named else IDLE, named[1] if len(named) == 2 else NO_PARTNER)


def _read_place(rules: Rules, kind: str, word: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", word) or not 1 <= int(word) <= rules.rooms:
        raise IllegalMove(f"there is no {kind} {quoted(word)}; the {kind}s are numbered 1 to {rules.rooms}")
    return int(word) - 1


def _objections(rules: Rules, state: State, move: int) -> Iterator[str]:
    """What speaks against `move`, the plainest first."""
    action, slot, target, partner = parts(move)
    player = seat_name(state.turn)
    hand = listed(card_name(rules, card) for card in each(state.hands[state.turn]))
    if state.phase != PLACING:
        yield "no cards are being placed now"
    elif action == PASS:
        yield f"{player} may pass only with an empty hand, and still holds {hand}"
    elif action == PLACE:
        if not has(state.hands[state.turn], target):
            yield f"{card_name(rules, target)} is not in the hand of {player}, who holds {hand or 'nothing'}"
        yield from _unless_free(state, slot)
    else:
        yield from _against_hiring(rules, state, action)
        yield from _unless_free(state, slot)
        if target == IDLE:
            yield f"these rules require the power to be used; write it like {_FORMS[action][1]}"
        elif action in (THIEF, MERCHANT):
            yield from _against_room_power(rules, state, action, slot, target, partner)
        else:
            yield from _against_card_power(rules, state, action, slot, target, partner)


def _against_hiring(rules: Rules, state: State, pile: int) -> Iterator[str]:
    card, player, purse = INFLUENCE_CARDS[pile], seat_name(state.turn), state.purses[state.turn]
    if rules.pile_size[pile] == 0:
        yield f"these rules have no {card}"
    elif is_sold_out(rules, state, pile):
        yield f"the {card} pile is empty"
    elif state.hires_this_round[state.turn] >= rules.hires_per_round:
        yield f"{player} has already hired {counted(rules.hires_per_round, 'card')}, the most for one round"
    elif (price := top_price(rules, state, pile)) > purse:
        yield f"the {card} is too dear at {counted(price, 'ducat')}: {player} has {purse or 'none'}"


def _against_card_power(rules: Rules, state: State, pile: int, slot: int, target: int, partner: int) -> Iterator[str]:
    aimed = (target, partner) if pile == GONDOLIER else (target,)
    yield from _unless_beside("slot", aimed, slots_beside(rules, slot), pile, slot)
    if pile == COURTESAN:
        yield from _unless_free(state, target)
        if not has(state.unplayed, partner):
            yield f"{card_name(rules, partner)} is in nobody's hand: it has been played"
        return
    for place in aimed:
        if has(state.free_slots, place):
            yield f"slot {place + 1} holds no family card"
        elif not has(state.family_slots, place):
            yield f"slot {place + 1} holds an influence card or a face-down card, which no power touches"
    if pile == GUARD:
        yield from _unless_free(state, partner)
        if partner == slot:
            yield f"slot {slot + 1} is taken by the guard himself"


def _against_room_power(rules: Rules, state: State, pile: int, slot: int, target: int, partner: int) -> Iterator[str]:
    aimed = (target, partner) if pile == MERCHANT else (target,)
    yield from _unless_beside("room", aimed, rooms_beside(rules, slot), pile, slot)
    for room in aimed:
        if has(state.hidden_rooms, room):
            yield f"room {room + 1} is face down, and no power touches it"
        elif is_empty(state, room):
            yield f"room {room + 1} is empty"
    if pile == MERCHANT:
        held = "only ducats" if state.seals[target] == NO_SEAL else "a seal"
        yield f"rooms {target + 1} and {partner + 1} both hold {held}; the merchant swaps a seal for ducats"


def _unless_free(state: State, slot: int) -> Iterator[str]:
    if not has(state.free_slots, slot):
        yield f"slot {slot + 1} is taken"


def _unless_beside(kind: str, aimed: tuple[int, ...], beside: int, pile: int, slot: int) -> Iterator[str]:
    named = [f"{kind} {place + 1}" for place in aimed]
    if len(set(aimed)) < len(aimed):
        yield f"a swap needs two {kind}s, and {named[0]} is named twice"
    if not any(has(beside, place) for place in aimed):
        subject = f"{named[0]} is not" if len(named) == 1 else f"neither {listed(named, 'nor')} is"
        near = listed(place + 1 for place in each(beside))
        yield f"{subject} beside the {INFLUENCE_CARDS[pile]} in slot {slot + 1}; {kind}s {near} are"
