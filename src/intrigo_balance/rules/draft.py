"""The draft. At the table all pick at once; here seat 1 picks first, and nobody sees what another kept."""

from intrigo_balance.language.hooks import DRAFTED, MAY_KEEP, REFILLED
from intrigo_balance.native.bits import each, nth, only
from intrigo_balance.native.jit import inlined, kernel, rare
from intrigo_balance.native.record import Ints
from intrigo_balance.rules.cards import distinct, with_card, without_card
from intrigo_balance.rules.hooks import has_code, may_keep, moment, phase_of_game
from intrigo_balance.rules.order import start_turns
from intrigo_balance.rules.state import DEALING, DRAFTING, PLACING, Rules, State
from intrigo_balance.rules.table import seat_after
from intrigo_balance.rules.turns import start_placing


@inlined
def passing(rules: Rules, state: State) -> int:
    """How many seats clockwise a pack moves on in this round. 0 with no draft."""
    return rules.passing[state.round_number & 1]


@inlined
def place_of(rules: Rules, seat: int, step: int) -> int:
    """Where `State.packs` and `State.picks` keep the pick that `seat` makes when the packs have moved `step` times."""
    return seat * rules.pack_size + step


@inlined
def holder(rules: Rules, state: State, dealt_to: int, step: int) -> int:
    """The seat that picks from a pack when it has been passed on `step` times."""
    return (dealt_to + passing(rules, state) * step) % rules.players


@kernel
def deal_packs(rules: Rules, state: State, cards: Ints) -> None:
    """`cards` is the shuffled deck: the first pack, then the second, and so on."""
    for seat in range(rules.players):
        pack = 0
        for step in range(rules.pack_size):
            place = place_of(rules, seat, step)
            pack = with_card(rules, pack, cards[place])
            state.packs[place] = state.picks[place] = 0
        if rules.pack_size > 0:
            state.packs[place_of(rules, seat, 0)] = pack
    if moment(rules, state, REFILLED):  # before the players look at their packs
        start_draft(rules, state)


@kernel
def start_draft(rules: Rules, state: State) -> None:
    state.phase = DRAFTING
    start_turns(state, 0)
    if rules.pack_size == 0:
        _end_draft(rules, state)
    while state.phase == DRAFTING and passing(rules, state) == 0:  # the pack stays, so its holder gets all of it
        pick(rules, state, nth(_on_offer(rules, state), 0))


@inlined
def _on_offer(rules: Rules, state: State) -> int:
    return distinct(rules, int(state.packs[place_of(rules, state.turn, state.lap)]))


@inlined
def legal_picks(rules: Rules, state: State) -> int:
    return _allowed_picks(rules, state) if has_code(rules, MAY_KEEP) else _on_offer(rules, state)


@rare
def _allowed_picks(rules: Rules, state: State) -> int:
    """If no card of a pack may be kept, all may."""
    allowed = 0
    for card in each(_on_offer(rules, state)):
        allowed |= only(card) if may_keep(rules, state, card) else 0
    return allowed if allowed != 0 else _on_offer(rules, state)


@kernel
def pick(rules: Rules, state: State, card: int) -> None:
    seat, step = state.turn, state.lap
    place = place_of(rules, seat, step)
    state.picks[place] = card
    state.hands[seat] = with_card(rules, state.hands[seat], card)
    if step + 1 < rules.pack_size:
        neighbour = seat_after(rules, seat, passing(rules, state))
        state.packs[place_of(rules, neighbour, step + 1)] = without_card(rules, int(state.packs[place]), card)
    state.turn += 1
    if state.turn == rules.players:
        state.turn, state.lap = 0, step + 1
        if state.lap == rules.pack_size:
            _end_draft(rules, state)


@inlined
def picks_made(rules: Rules, state: State, seat: int) -> int:
    """In this round."""
    if phase_of_game(state) == DEALING:
        return 0
    return state.lap + (1 if seat < state.turn else 0) if state.phase == DRAFTING else rules.pack_size


@inlined
def _end_draft(rules: Rules, state: State) -> None:
    state.phase = PLACING
    start_turns(state, state.first_player)
    if moment(rules, state, DRAFTED):
        start_placing(rules, state)
