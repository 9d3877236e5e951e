"""Who takes a room. The answer is two seats: the taker, and a second one that shares a tie. Either may be NOBODY."""

from intrigo_balance.language.hooks import STRENGTH
from intrigo_balance.native.bits import has
from intrigo_balance.native.jit import inlined, kernel, rare
from intrigo_balance.rules.hooks import has_code, strength
from intrigo_balance.rules.points import total
from intrigo_balance.rules.slots import (
    FREE,
    arrival_of,
    is_face_down,
    is_family,
    is_hired,
    owner_of,
    strength_of,
    with_owner,
    with_strength,
)
from intrigo_balance.rules.state import (
    BLOCK,
    LOSE,
    NOBODY,
    TO_BOTH,
    TO_FIRST_PLACED,
    TO_NOBODY,
    TO_RICHER,
    TO_TRAILING,
    Rules,
    State,
)
from intrigo_balance.rules.table import flanking_cards

FACE_DOWN, TIED, UNCONTESTED, NEUTRAL_WINS, OVERRULED = range(5)  # why nobody takes a room


@inlined
def room_takers(rules: Rules, state: State, room: int) -> tuple[int, int]:
    """If the scoring began now. A free slot counts as a card of no strength."""
    left, right = counted_cards(rules, state, room)
    return takers_of(rules, state, room, left, right)


@inlined
def takers_of(rules: Rules, state: State, room: int, left: int, right: int) -> tuple[int, int]:
    if has(state.hidden_rooms, room):
        return int(state.claimed_by[room]), NOBODY
    return takers_between(rules, state, left, right)


@inlined
def takers_between(rules: Rules, state: State, left: int, right: int) -> tuple[int, int]:
    """Of a face-up room between these two cards."""
    if (rules.ties != TO_NOBODY or rules.neutrals != BLOCK) and is_tie(left, right):  # else nobody, as below [A8]
        return _settle_tie(rules, state, left, right)
    lead = strength_of(left) - strength_of(right)
    if rules.low_beats_high and _is_low_against_high(rules, left, right):
        lead = -lead
    leader = left if lead > 0 else right
    if rules.neutrals == LOSE and owner_of(leader) == NOBODY:
        other = right if lead > 0 else left
        return owner_of(other) if strength_of(other) > 0 else NOBODY, NOBODY
    return NOBODY if lead == 0 else owner_of(leader), NOBODY


@inlined
def counted_cards(rules: Rules, state: State, room: int) -> tuple[int, int]:
    """The two cards round a room, each with the strength that it counts there."""
    left, right = flanking_cards(rules, state, room)
    if has_code(rules, STRENGTH):
        return _as_counted(rules, state, left, room), _as_counted(rules, state, right, room)
    return left, right


@rare
def _as_counted(rules: Rules, state: State, laid: int, room: int) -> int:
    if laid == FREE or is_face_down(laid):
        return laid
    is_owned = not is_hired(laid) or strength_of(laid) > 0
    return with_strength(
        laid if is_owned else with_owner(laid, NOBODY), strength(rules, state, laid, room, strength_of(laid))
    )


@inlined
def why_nobody_takes(rules: Rules, state: State, room: int) -> int:
    """Before the scoring. This asks the written rules, so `state` should be a copy."""
    left, right = counted_cards(rules, state, room)
    if room_takers(rules, state, room)[0] != NOBODY:
        return OVERRULED
    if has(state.hidden_rooms, room):
        return FACE_DOWN
    if is_tie(left, right):
        return TIED
    return UNCONTESTED if strength_of(left) + strength_of(right) == 0 else NEUTRAL_WINS


@inlined
def is_tie(left: int, right: int) -> bool:
    return strength_of(left) == strength_of(right) and strength_of(left) > 0


@inlined
def goes_by_faces(rules: Rules, left: int, right: int) -> bool:
    """Whether owners and strengths alone settle the room, and not purses, points or the order of arrival."""
    return rules.ties == TO_NOBODY or not is_tie(left, right)


@inlined
def _is_low_against_high(rules: Rules, left: int, right: int) -> bool:
    low, high = min(strength_of(left), strength_of(right)), max(strength_of(left), strength_of(right))
    return is_family(left) and is_family(right) and low == rules.weakest and high == rules.strongest


@kernel
def _settle_tie(rules: Rules, state: State, left: int, right: int) -> tuple[int, int]:
    one, other = owner_of(left), owner_of(right)
    if one == NOBODY or other == NOBODY:
        return NOBODY if rules.neutrals == BLOCK else min(one, other), NOBODY
    if rules.ties == TO_NOBODY:
        return NOBODY, NOBODY
    if one == other:
        return one, NOBODY
    if rules.ties == TO_BOTH:
        return one, other
    if rules.ties == TO_FIRST_PLACED:
        edge = arrival_of(right) - arrival_of(left)
    elif rules.ties == TO_RICHER:
        edge = state.purses[one] - state.purses[other]
    elif rules.ties == TO_TRAILING:
        edge = total(state.points[other]) - total(state.points[one])
    else:
        raise ValueError("unknown rule for ties")
    return NOBODY if edge == 0 else one if edge > 0 else other, NOBODY
