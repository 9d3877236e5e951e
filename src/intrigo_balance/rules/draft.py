"""The draft. At the table all pick at once; here seat 1 picks first, and nobody sees what another kept."""

from intrigo_balance.native.jit import kernel
from intrigo_balance.native.record import Ints
from intrigo_balance.rules.cards import distinct, with_card
from intrigo_balance.rules.state import DRAFTING, PLACING, Rules, State


@kernel
def deal_packs(rules: Rules, state: State, cards: Ints) -> None:
    """`cards` is the shuffled deck: the first pack, then the second, and so on."""
    for seat in range(rules.players):
        for place in range(rules.pack_size):
            card = cards[seat * rules.pack_size + place]
            state.packs[seat, place] = card
            if rules.passing == 0:
                state.hands[seat] = with_card(rules, state.hands[seat], card)
    state.phase = DRAFTING
    state.turn = 0
    state.draft_step = 0
    if rules.passing == 0:
        _end_draft(rules, state)


@kernel
def holder(rules: Rules, pack: int, step: int) -> int:
    """The seat that picks from `pack` when it has been passed on `step` times."""
    return (pack + rules.passing * step) % rules.players


@kernel
def pack_held(rules: Rules, seat: int, step: int) -> int:
    return (seat + (rules.players - rules.passing) * step) % rules.players


@kernel
def cards_in_pack(rules: Rules, state: State, pack: int, step: int) -> int:
    """What `pack` held when it had been passed on `step` times."""
    cards = 0
    for place in range(step, rules.pack_size):
        cards = with_card(rules, cards, state.packs[pack, place])
    return cards


@kernel
def legal_picks(rules: Rules, state: State) -> int:
    pack = pack_held(rules, state.turn, state.draft_step)
    return distinct(rules, cards_in_pack(rules, state, pack, state.draft_step))


@kernel
def pick(rules: Rules, state: State, card: int) -> None:
    step = state.draft_step
    pack, place = pack_held(rules, state.turn, step), step
    while state.packs[pack, place] != card:
        place += 1
    state.packs[pack, place] = state.packs[pack, step]
    state.packs[pack, step] = card
    state.hands[state.turn] = with_card(rules, state.hands[state.turn], card)
    state.turn += 1
    if state.turn == rules.players:
        state.turn = 0
        state.draft_step += 1
        if state.draft_step == rules.pack_size:
            _end_draft(rules, state)


@kernel
def _end_draft(rules: Rules, state: State) -> None:
    state.phase = PLACING
    state.draft_step = rules.pack_size
    state.turn = state.first_player
