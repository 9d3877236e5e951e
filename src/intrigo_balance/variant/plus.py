"""A leading plus, as in `starting_ducats: +1`, which may mean 1 or one more."""

from intrigo_balance.variant.keys import ALL_PILES, SHIFT, is_pile, trait_of
from intrigo_balance.variant.kinds import list_items, scalar_text
from intrigo_balance.variant.written import parts_of


def plus_problem(key: str, typed: object, value: object, before: object) -> str | None:
    """Both spellings, where `typed` could mean either `value` or so much more than `before`."""
    if (
        key in (SHIFT, "teams")
        or trait_of(key) == "amount"
        or parts_of(key)[1] not in ("", "numbers", "seals")
        or not isinstance(value, int | tuple)
    ):
        return None
    pluses = [(scalar_text(item) or "").startswith("+") for item in list_items(typed) or [typed]]
    new, old = (each if isinstance(each, tuple) else (each,) for each in (value, before))
    # Nothing can be added to `none`, and 1 more than 0 is 1.
    if not any(pluses) or not any(type(each) is int and each for each in old):
        return None
    if isinstance(value, int):
        plain = f"for {f'a price of {value} for each card' if key == ALL_PILES or is_pile(key) else value}"
        more = [each + value for each in old] if isinstance(before, tuple) else old[0] + value
        added = f"{SHIFT}: {value}" if key == ALL_PILES else f"{key}: {more}"
        return f"+{value} could mean two things; {plain}, write {key}: {value}; for {value} more, write {added}"
    old = (*old, *(0 for _ in new)) if isinstance(before, tuple) else old * len(new)
    more = [number + plus * base for number, plus, base in zip(new, pluses, old, strict=False)]
    return f"+ could mean two things; for just these, write {key}: {list(new)}; for so many more, write {key}: {more}"
