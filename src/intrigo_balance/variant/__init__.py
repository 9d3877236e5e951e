"""From a variant file, a record or an option to a validated `Variant`, with every message about bad ones."""

from intrigo_balance.variant.faults import VariantError
from intrigo_balance.variant.keys import RULE_KEYS
from intrigo_balance.variant.model import Variant, variant_from_rules
from intrigo_balance.variant.settings import canonical_key, parse_settings, parse_value

__all__ = [
    "RULE_KEYS",
    "Variant",
    "VariantError",
    "canonical_key",
    "parse_settings",
    "parse_value",
    "variant_from_rules",
]
