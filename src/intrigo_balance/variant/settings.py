"""Single keys and values, as they are typed on a command line."""

from collections.abc import Sequence

from intrigo_balance.catalog.words import quoted, shortened
from intrigo_balance.variant.faults import Fault, Place, Unreadable, VariantError
from intrigo_balance.variant.keys import kind_of
from intrigo_balance.variant.layer import read_value
from intrigo_balance.variant.spelling import rule_key


def canonical_key(text: str) -> str:
    """The dotted rule or shorthand that `text` spells: `Money.Starting-Ducats` is `money.starting_ducats`."""
    try:
        return rule_key(text)
    except Unreadable as fault:
        raise VariantError.at(Place(), str(fault), shortened(text)) from None


def parse_value(key: str, text_or_value: object) -> object:
    """One value, read by its key's kind and limits alone. A list comes back as a tuple."""
    key = canonical_key(key)
    try:
        return read_value(key, text_or_value)
    except Unreadable as fault:
        raise VariantError.at(Place(), str(fault), key) from None


def parse_settings(texts: Sequence[str], option: str = "--set") -> dict[str, str]:
    """`KEY=VALUE` texts by their canonical keys. The values stay text, so they may also be ranges."""
    settings: dict[str, str] = {}
    faults = []
    for text in texts:
        key, equals, value = (part.strip() for part in text.partition("="))
        try:
            if not equals or not key:
                key = ""
                raise Unreadable(f"expected KEY=VALUE, such as money.income=1, not {quoted(text)}")
            key = rule_key(key)
            if key in settings:
                raise Unreadable("is given twice; keep one")
            settings[key] = value
            if not value:
                raise Unreadable(f"has no value; it must be {kind_of(key).allowed}")
        except Unreadable as fault:
            faults.append(Fault(Place(option), shortened(key), str(fault)))
    if faults:
        raise VariantError(*faults)
    return settings
