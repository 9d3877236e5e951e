"""What one seat may see. Purses, points, piles and the board are public; hands and packs are secret."""

from intrigo_balance.native.jit import kernel
from intrigo_balance.native.record import copy_into
from intrigo_balance.rules.cards import without_cards
from intrigo_balance.rules.draft import place_of
from intrigo_balance.rules.state import DRAFTING, MAX_CARDS, Rules, State


@kernel
def show_to(rules: Rules, state: State, seat: int, seen: State) -> None:
    """Makes `seen` a copy of the table without the others' secrets. With NOBODY, it is what an onlooker sees.

    Of another hand it keeps what all know: the cards of `keep_own` that have not been played.
    """
    copy_into(seen, state)
    for other in range(rules.players):
        if other != seat:
            known = rules.own_cards[other]
            seen.hands[other] = without_cards(rules, known, state.played[other]) if known != 0 else 0
    packs, picks = seen.packs, seen.picks  # Python code calls this too, and is slow to read a record's field
    for place in range(MAX_CARDS):
        packs[place] = picks[place] = 0
    if seat < rules.players:
        # The next pack is on its way as soon as the neighbour has picked, but is not yet for this seat's eyes.
        for step in range(state.lap + 1 if state.phase == DRAFTING else rules.pack_size):
            place = place_of(rules, seat, step)
            packs[place], picks[place] = state.packs[place], state.picks[place]
