"""Influence cards in words that a player could read out: their powers, their other keys and their prices."""

from collections.abc import Collection, Iterator, Sequence
from typing import assert_never

from intrigo_balance.catalog.game import INFLUENCE_CARDS
from intrigo_balance.catalog.words import counted, listed
from intrigo_balance.variant.cards import Card, Pile

_PLAIN = dict(Card())
_TRAITS = ("strength", "protects", "needs_free_slots", "paid_to")


def describe_power(pile: Pile) -> str:
    """All that a card does, as it might be printed on it: 'Turns a family card beside it face down.'"""
    power = _power(pile)
    traits = _traits(pile, [trait for trait in _TRAITS if getattr(pile, trait) != _PLAIN[trait]])
    return f"{power[0].upper()}{power[1:]}." + (f" It {traits}." if traits else "")


def card_sentences(piles: Sequence[Pile], known: Sequence[Pile]) -> Iterator[str]:
    """What to tell players who know the cards in `known`. Cards that changed alike are told together."""
    before = {pile.name: pile for pile in known if pile.prices or pile.name in INFLUENCE_CARDS}
    in_play = [pile for pile in piles if pile.prices]
    alike: dict[str, list[str]] = {}
    for pile in in_play:
        if pile.name in before and (change := _change(pile, before[pile.name])):
            alike.setdefault(change, []).append(pile.name)
    for change, names in alike.items():
        if len(names) == 1:
            yield f"The {names[0]} {change}"
        elif len(names) == len(in_play):
            yield f"Every influence card {change}"
        else:
            yield f"Every {'printed influence' if tuple(names) == INFLUENCE_CARDS else listed(names)} card {change}"
    for pile in in_play:
        if pile.name not in before:
            power = describe_power(pile)
            yield f"A new card, the {pile.name}, {power[0].lower()}{power[1:]}"


def pile_sentence(cards: Sequence[str], prices: tuple[int, ...], *, every: bool) -> str:
    """One sentence for all the piles that have these prices."""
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


def _change(pile: Pile, old: Pile) -> str:
    """The rest of one or two sentences that start with the card, or nothing if it is as it was."""
    changed = [trait for trait in ("reach", *_TRAITS) if getattr(pile, trait) != getattr(old, trait)]
    if (pile.power, pile.amount) == (old.power, old.amount):
        return f"{_traits(pile, changed)}." if changed else ""
    traits = _traits(pile, [trait for trait in changed if trait != "reach"])
    instead = "loses its old power. Instead it" if pile.power not in (old.power, "none") else "now"
    return f"{instead} {_power(pile)}" + (f"; it {traits}." if traits else ".")


def _power(pile: Pile) -> str:
    slot = room = "beside it" if pile.reach == 1 else "anywhere on the board"
    if pile.reach not in (1, "anywhere"):
        slot, room = f"up to {pile.reach} slots away", f"up to {pile.reach} rooms away"
    match pile.power:
        case "turn_down":
            return f"turns a family card {slot} face down"
        case "call":
            return f"calls a family card out of any hand into a free slot {slot}"
        case "swap_cards":
            return f"swaps a family card {slot} with any other family card in play"
        case "move_card":
            return f"moves a family card {slot} to any free slot"
        case "hide_room":
            return f"turns a room {room} face down, so that nobody takes it this round"
        case "swap_rooms":
            which = room if pile.reach == "anywhere" else f"one of them {room}"
            return f"swaps the contents of a room with a seal and a room with only ducats, {which}"
        case "steal_ducats":
            return f"takes the ducats from a room {room} for its hirer, and turns the room face down if it has a seal"
        case "claim_room":
            return f"turns a room {room} face down, and its hirer takes all that lies there at the scoring"
        case "change_strength" if pile.amount > 0:
            return f"adds {pile.amount} to the strength of a family card {slot}"
        case "change_strength":
            return f"takes {-pile.amount} off the strength of a family card {slot}, down to 0"
        case "move_door":
            return f"makes this round's scoring start at a room {room}"
        case "none":
            return "fills a slot, with no power to use"
        case _:
            assert_never(pile.power)


def _traits(pile: Pile, traits: Collection[str]) -> str:
    """What `traits` say of the card, as the rest of a sentence."""
    reaches = {1: "only what is beside it", "anywhere": "the whole board"}
    free = pile.needs_free_slots
    said = {
        "reach": f"reaches {reaches.get(pile.reach, f'{pile.reach} slots and {pile.reach} rooms on each side')}",
        "strength": f"is scored as a card of its hirer's family with strength {pile.strength}"
        if pile.strength
        else "has no strength",
        "protects": "keeps the cards beside it safe from later powers" if pile.protects else "protects no cards",
        "needs_free_slots": f"can be hired only while at least {free} slots are free"
        if free > 1
        else "can be hired up to the last free slot",
        "paid_to": "has its price paid to the rival whose card it aims at"
        if pile.paid_to == "victim"
        else "is paid for in the usual way",
    }
    parts = [said[trait] for trait in traits]
    return f"{', '.join(parts[:-1])}, and {parts[-1]}" if len(parts) > 1 else "".join(parts)
