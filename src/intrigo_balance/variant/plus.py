"""A leading plus, as in `starting_ducats: +1`. It is read as plain 1, where a player may well mean one more."""

from intrigo_balance.variant.keys import ALL_PILES, SHIFT, is_pile, trait_of
from intrigo_balance.variant.kinds import scalar_text


def has_plus(key: str, typed: object) -> bool:
    """Whether a readable value was typed with a plus, under a key where no sign is called for."""
    if key == SHIFT or trait_of(key) == "amount":
        return False
    items = typed if isinstance(typed, list | tuple) else [typed]
    return any("+" in (scalar_text(item) or "") for item in items if isinstance(item, str))


def plus_problem(key: str, value: object, before: object) -> str:
    """How `value` was read, and what to write for either meaning. `before` is what it replaces, if that is known."""
    if not isinstance(value, int):
        read = list(value) if isinstance(value, tuple) else value
        return f"a plus does not mean more, so this is read as {read}; write the numbers that you want, without it"
    if key == ALL_PILES:
        more = f"to add {value} to every price, write costs.shift: {value}"
    elif isinstance(before, int) and before:
        more = f"for {value} more than {before}, write {before + value}"
    elif isinstance(before, tuple) and before:
        more = f"for {value} more than {list(before)}, write {[each + value for each in before]}"
    else:
        more = ""
    meaning = f"a price of {value} for each card" if key == ALL_PILES or is_pile(key) else value
    advice = f"{more}, or else drop the plus" if more else "write the number that you want, without the plus"
    return f"+{value} is read as {meaning}, not as {value} more; {advice}"
