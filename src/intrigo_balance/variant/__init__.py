"""From a variant file, a record or an option to a validated `Variant`, with every message about bad ones.

A file passes through `finding`, `decoding`, `tree`, `layer` and `merge`, led by `loading`. Records and
options join at `layer`. The rules themselves are declared in `schema`.
"""

from intrigo_balance.variant.describing import ASSUMPTIONS, changed_keys, describe_changes, missing_parts
from intrigo_balance.variant.faults import VariantError
from intrigo_balance.variant.keys import RULE_KEYS
from intrigo_balance.variant.loading import box_keys, load_variant, shipped_variants
from intrigo_balance.variant.model import Variant, variant_from_rules
from intrigo_balance.variant.reference import json_schema, keys_table
from intrigo_balance.variant.settings import canonical_key, parse_settings, parse_value
from intrigo_balance.variant.writing import template, variant_text

__all__ = [
    "ASSUMPTIONS",
    "RULE_KEYS",
    "Variant",
    "VariantError",
    "box_keys",
    "canonical_key",
    "changed_keys",
    "describe_changes",
    "json_schema",
    "keys_table",
    "load_variant",
    "missing_parts",
    "parse_settings",
    "parse_value",
    "shipped_variants",
    "template",
    "variant_from_rules",
    "variant_text",
]
