"""`ask`, `roll` and `draw`: a moment stops, and goes on when it is told which of its outcomes came."""

from intrigo_balance.language import instructions as op
from intrigo_balance.language import values as v
from intrigo_balance.language.machine import append, index_of, item_of, kind_of, length_of, new_list, thing
from intrigo_balance.native.bits import has
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.rules.cards import with_card
from intrigo_balance.rules.state import NOBODY, Rules, State
from intrigo_balance.rules.written.things import holder_of, is_on_board, label_of, loose_card, name_of

ITEM, COPIES, LEFT, THOUGHT_LEFT, DECK_ROW = range(5)  # as in `language.program.Deck`


@kernel
def make_offer(rules: Rules, state: State, operation: int, x: int, y: int) -> int:
    """Gives what there is to choose from or to draw, and sets how many outcomes that has."""
    written = state.written
    if operation == op.ASK:
        return _distinct_options(rules, state, index_of(x), y)
    if operation == op.ROLL:
        written.outcomes, written.lowest, written.highest = x, 1, x
        return x if x > 0 else v.NO_SIDES
    written.lowest = written.highest = thing(v.DECK, x) if operation == op.DRAW else v.THE_BANK
    written.outcomes = outcomes_of(rules, state, written.lowest)
    return written.lowest if written.outcomes <= v.LARGEST else v.TOO_LARGE


@kernel
def outcomes_of(rules: Rules, state: State, source: int) -> int:
    """How many seals are in the bag, or cards in a deck. A deck that has run out is shuffled."""
    cells, left, whole, row = state.written.machine.cells, 0, 0, index_of(source)
    if source == v.THE_BANK:
        for seal in range(rules.seal_kinds):
            left += int(state.bag[seal])
        return left
    while cells[row + COPIES] > 0:
        left, whole, row = left + int(cells[row + LEFT]), whole + int(cells[row + COPIES]), row + DECK_ROW
    for each_row in range(index_of(source), row if left == 0 else 0, DECK_ROW):
        cells[each_row + LEFT] = cells[each_row + THOUGHT_LEFT] = cells[each_row + COPIES]
    return left if left > 0 else whole


@inlined
def _distinct_options(rules: Rules, state: State, asked: int, options: int) -> int:
    written, machine = state.written, state.written.machine
    distinct = new_list(machine, length_of(machine, options))
    written.lowest = written.highest = v.NONE
    for position in range(length_of(machine, options)):
        option, earlier = item_of(machine, options, position), 0
        if kind_of(option) == v.LIST:
            return v.WRONG_KIND
        label = label_of(rules, state, option)
        while (
            earlier < length_of(machine, distinct)
            and label_of(rules, state, item_of(machine, distinct, earlier)) != label
        ):
            earlier += 1
        machine.steps += 1 + earlier // 64
        if earlier == length_of(machine, distinct):
            append(machine, distinct, option)
            _widen_offer(rules, state, option)
            _learn_of(rules, state, option, 1 << asked)
    written.outcomes = length_of(machine, distinct)
    return distinct


@inlined
def _widen_offer(rules: Rules, state: State, option: int) -> None:
    """All that the others can tell of a secret answer is its range. Of a card in a hand they can tell nothing."""
    written, low, high = state.written, option, option
    if kind_of(option) == v.CARD and not is_on_board(option):
        low, high = loose_card(0), loose_card(rules.rooms - 1)
    if written.lowest == v.NONE:
        written.lowest, written.highest = low, high
    elif kind_of(low) == kind_of(written.lowest) and is_on_board(low) == is_on_board(written.lowest):
        written.lowest, written.highest = min(written.lowest, low), max(written.highest, high)


@kernel
def _learn_of(rules: Rules, state: State, option: int, viewers: int) -> None:
    """Whoever is told of a card in a hand knows where it is."""
    holder, known = holder_of(rules, state, option) if kind_of(option) == v.CARD else NOBODY, state.written.known
    for viewer in range(NOBODY + 1 if holder != NOBODY else 0):
        if has(viewers, viewer) and not has(int(known[viewer, holder]), name_of(option)):
            known[viewer, holder] = with_card(rules, int(known[viewer, holder]), name_of(option))


@kernel
def outcome_of(state: State, offer: int, outcome: int) -> int:
    """The value that comes of it."""
    machine = state.written.machine
    if kind_of(offer) == v.LIST:
        return item_of(machine, offer, outcome) if length_of(machine, offer) > 0 else v.NONE
    if kind_of(offer) == v.NUMBER:
        return outcome + 1
    at, step = (0, 1) if offer == v.THE_BANK else (index_of(offer), DECK_ROW)
    while True:
        outcome -= int(state.bag[at]) if offer == v.THE_BANK else int(machine.cells[at + LEFT])
        if outcome < 0:
            return thing(v.SEAL, at) if offer == v.THE_BANK else int(machine.cells[at + ITEM])
        at += step


@kernel
def take_outcome(rules: Rules, state: State, offer: int, outcome: int, is_secret: bool) -> int:
    value = outcome_of(state, offer, outcome)
    if kind_of(offer) == v.DECK:
        count_out(state, offer, value, LEFT)
        if not is_secret:
            count_out(state, offer, value, THOUGHT_LEFT)
    elif offer == v.THE_BANK:
        state.bag[index_of(value)] -= 1
    elif not is_secret:
        _learn_of(rules, state, value, -1)
    return value


@kernel
def count_out(state: State, deck: int, item: int, column: int) -> None:
    cells, row = state.written.machine.cells, index_of(deck)
    while cells[row + COPIES] > 0:
        cells[row + column] -= 1 if cells[row + ITEM] == item and cells[row + column] > 0 else 0
        row += DECK_ROW
