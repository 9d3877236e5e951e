"""What one seat may see. Purses, points, piles and the board are public. Hands, packs, the faces of cards that were
played unseen, and the secrets of written rules are not.
"""

from intrigo_balance.native.bits import each
from intrigo_balance.native.jit import kernel
from intrigo_balance.native.record import copy_into
from intrigo_balance.rules.cards import without_cards
from intrigo_balance.rules.draft import place_of
from intrigo_balance.rules.hands import unseen_slots
from intrigo_balance.rules.hooks import HIDE, interpret, phase_of_game
from intrigo_balance.rules.slots import UNKNOWN_CARD, any_card, played_by, with_face
from intrigo_balance.rules.state import DEALING, DRAFTING, MAX_CARDS, NOBODY, Rules, State


@kernel
def show_to(rules: Rules, state: State, seat: int, seen: State) -> None:
    """Makes `seen` a copy of the table without the others' secrets. With NOBODY, it is what an onlooker sees.

    Of another hand it keeps what the seat knows: the cards of `keep_own`, and those that a written rule has shown it.
    """
    copy_into(seen, state)
    for other in range(rules.players):
        if rules.hooks != 0:
            seen.hands[other] = state.written.known[seat, other]
        else:
            known = rules.own_cards[other]
            seen.hands[other] = without_cards(rules, known, state.played[other]) if known != 0 else 0
    if seat < rules.players:
        seen.hands[seat] = state.hands[seat]
    for slot in each(unseen_slots(rules, state) if state.unseen_cards > 0 else 0):
        if played_by(state.slots[slot]) != seat:
            seen.slots[slot] = with_face(state.slots[slot], UNKNOWN_CARD | any_card(NOBODY, rules.weakest, True))
    packs, picks = seen.packs, seen.picks  # Python code calls this too, and is slow to read a record's field
    for place in range(MAX_CARDS):
        packs[place] = picks[place] = 0
    if seat < rules.players and phase_of_game(state) != DEALING:
        # The next pack is on its way as soon as the neighbour has picked, but is not yet for this seat's eyes.
        for step in range(state.lap + 1 if state.phase == DRAFTING else rules.pack_size):
            place = place_of(rules, seat, step)
            packs[place], picks[place] = state.packs[place], state.picks[place]
    if rules.hooks != 0:
        interpret(rules, seen, HIDE, seat, 0, 0, 0)
