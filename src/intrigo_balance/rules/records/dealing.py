"""The start of a recorded round: the seals that were drawn, and the draft."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from intrigo_balance.catalog.game import AREAS
from intrigo_balance.native.bits import has
from intrigo_balance.rules.draft import cards_in_pack, deal_packs, legal_picks, pack_held, pick
from intrigo_balance.rules.notation import IllegalMove, find_card, seat_name
from intrigo_balance.rules.records.faults import Fault
from intrigo_balance.rules.records.fields import by_seat, items, one_of, shown
from intrigo_balance.rules.records.watching import card_names
from intrigo_balance.rules.refill import fill_rooms, seals_to_draw
from intrigo_balance.rules.setup import card_name
from intrigo_balance.rules.state import DRAFTING, Rules, State
from intrigo_balance.variant.wording import counted, listed


def lay_seals(rules: Rules, state: State, seals: object) -> None:
    drawn = [AREAS.index(one_of(seal, "a seal", AREAS)) for seal in items(seals, "'seals'")]
    if len(drawn) != (needed := seals_to_draw(rules, state)):
        raise Fault(f"'seals' lists {counted(len(drawn), 'seal')}, but this refill draws {needed or 'none'}")
    for area, times in Counter(drawn).items():
        if times > state.bag[area]:
            wanted = counted(times, f"{AREAS[area]} seal")
            raise Fault(f"'seals' lists {wanted}, but the bag holds {state.bag[area] or 'none'}")
    fill_rooms(rules, state, np.array(drawn, np.int64))


def draft_hands(rules: Rules, state: State, picks: object, packs: object) -> None:
    """`packs` is None where the record does not say what was dealt."""
    hands = _whole_deck(rules, picks, "picks")
    dealt = hands if packs is None else _whole_deck(rules, packs, "packs")
    # Any hands can come of a draft, so without the packs they are dealt as they ended.
    passing = rules.passing
    rules.passing = 0 if packs is None else passing
    deal_packs(rules, state, np.array(dealt, np.int64).ravel())
    rules.passing = passing
    while state.phase == DRAFTING:
        _keep(rules, state, hands[state.turn][state.draft_step])
    for seat, (hand, pack) in enumerate(zip(hands, dealt, strict=True)):
        if passing == 0 and sorted(hand) != sorted(pack):
            raise Fault(f"with no draft, {seat_name(seat)} must keep the pack, {_names(rules, pack)}")


def _keep(rules: Rules, state: State, card: int) -> None:
    if not has(legal_picks(rules, state), card):
        step = state.draft_step
        pack = card_names(rules, cards_in_pack(rules, state, pack_held(rules, state.turn, step), step))
        raise Fault(
            f"pick {step + 1} of {seat_name(state.turn)} is {card_name(rules, card)}, "
            f"but the pack then holds {listed(pack)}"
        )
    pick(rules, state, card)


def _whole_deck(rules: Rules, value: object, key: str) -> list[list[int]]:
    shares = []
    for seat, share in enumerate(by_seat(value, key, rules.players)):
        names = items(share, f"'{key}' of {seat_name(seat)}")
        if len(names) != rules.pack_size:
            raise Fault(f"'{key}' gives {seat_name(seat)} {counted(len(names), 'card')}, not {rules.pack_size}")
        shares.append([_card(rules, name, key) for name in names])
    found = Counter(card for share in shares for card in share)
    deck = Counter(rules.deck[: rules.rooms].tolist())
    if found != deck:
        extra, lacking = _names(rules, (found - deck).elements()), _names(rules, (deck - found).elements())
        raise Fault(f"'{key}' is not the deck: it has {extra} too often, and lacks {lacking}")
    return shares


def _card(rules: Rules, name: object, key: str) -> int:
    if not isinstance(name, str):
        raise Fault(f"'{key}': a card is text, such as 'blue3', not {shown(name)}")
    try:
        return find_card(rules, name)
    except IllegalMove as error:
        raise Fault(f"'{key}': {error}") from None


def _names(rules: Rules, cards: Iterable[int]) -> str:
    return listed(card_name(rules, card) for card in cards)
