"""Habits that narrow a bot's choices, for the experiments that show what it costs to ignore some advice."""

from intrigo_balance.catalog.bots import HIRING_HABITS
from intrigo_balance.catalog.game import EARLY_ROUND
from intrigo_balance.native.bits import count
from intrigo_balance.native.jit import inlined, rare
from intrigo_balance.native.record import Ints
from intrigo_balance.rules.moves import PLACE, is_hire, parts
from intrigo_balance.rules.state import DRAFTING, NOBODY, Rules, State

FREELY, AT_ONCE, AFTER_SAVING, EARLY, LATE = range(len(HIRING_HABITS))


class Habits:
    hiring: int
    careless_turn: int
    spurned_role: int  # of `DRAFT_ROLES`
    spurned_strength: int  # 0 for no card


@inlined
def role_of(seat: int, owner: int) -> int:
    """As `DRAFT_ROLES` has them."""
    return 0 if owner == seat else 2 if owner == NOBODY else 1


@rare
def narrow(rules: Rules, seen: State, habits: Habits, choices: Ints, listed: int) -> int:
    """Keeps the picks or moves that suit, in their order, or all where none does. Returns how many."""
    kept = 0
    for index in range(listed):
        if _suits(rules, seen, habits, choices[index]):
            choices[kept] = choices[index]
            kept += 1
    return kept if kept > 0 else listed


@inlined
def _suits(rules: Rules, seen: State, habits: Habits, choice: int) -> bool:
    if seen.phase == DRAFTING:
        is_of_role = role_of(seen.turn, rules.owner[choice]) == habits.spurned_role
        return not is_of_role or rules.strength[choice] != habits.spurned_strength
    if habits.careless_turn == seen.lap + 1:
        return parts(choice)[0] >= PLACE
    if not is_hire(choice):
        return habits.hiring != AT_ONCE
    if habits.hiring == AFTER_SAVING:
        return seen.round_number > EARLY_ROUND
    return habits.hiring != (LATE if 2 * count(seen.free_slots) > rules.rooms else EARLY)
