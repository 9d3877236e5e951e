"""From a variant file, a record or an option to a validated `Variant`, with every message about bad ones.

A file passes through `finding`, `decoding`, `tree`, `layer` and `merge`, led by `loading`. Records and
options join at `layer`. The rules themselves are declared in `schema` and `cards`.
"""

from intrigo_balance.variant.card_words import describe_power
from intrigo_balance.variant.cards import MOST_NEW_CARDS, POWERS, Pile
from intrigo_balance.variant.describing import ASSUMPTIONS, changed_keys, changes_from, describe_changes, missing_parts
from intrigo_balance.variant.faults import VariantError
from intrigo_balance.variant.keys import RULE_KEYS
from intrigo_balance.variant.loading import box_keys, load_variant, shipped_variants
from intrigo_balance.variant.merge import recipe_layer
from intrigo_balance.variant.model import Variant, variant_from_rules
from intrigo_balance.variant.recipes import Recipe, recipes
from intrigo_balance.variant.reference import json_schema, write_json_schema
from intrigo_balance.variant.settings import canonical_key, parse_settings, parse_value
from intrigo_balance.variant.writing import template, variant_text

__all__ = [
    "ASSUMPTIONS",
    "MOST_NEW_CARDS",
    "POWERS",
    "RULE_KEYS",
    "Pile",
    "Recipe",
    "Variant",
    "VariantError",
    "box_keys",
    "canonical_key",
    "changed_keys",
    "changes_from",
    "describe_changes",
    "describe_power",
    "json_schema",
    "load_variant",
    "missing_parts",
    "parse_settings",
    "parse_value",
    "recipe_layer",
    "recipes",
    "shipped_variants",
    "template",
    "variant_from_rules",
    "variant_text",
    "write_json_schema",
]
