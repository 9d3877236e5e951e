"""Rules as JSON text, which is how work carries them to another thread or machine."""

import functools
import json

from intrigo_balance.variant import Variant, variant_from_rules


@functools.lru_cache(maxsize=64)
def write_rules(variant: Variant) -> str:
    return json.dumps(variant.rules())


@functools.lru_cache(maxsize=64)
def read_rules(written: str) -> Variant:
    return variant_from_rules(json.loads(written))
