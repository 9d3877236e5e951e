"""Rules as JSON text, which is how work carries them to another thread or machine."""

import functools
import json

from intrigo_balance.bots.seat import make_plain
from intrigo_balance.native.record import new
from intrigo_balance.records.notation import notation_of
from intrigo_balance.rules.state import Rules, State
from intrigo_balance.variant import Variant, variant_from_rules


@functools.lru_cache(maxsize=64)
def write_rules(variant: Variant) -> str:
    return json.dumps(variant.rules())


@functools.lru_cache(maxsize=64)
def read_rules(written: str) -> Variant:
    return variant_from_rules(json.loads(written))


def printed_rules(variant: Variant) -> Rules:
    """For the bots that know no written rules, and no unseen cards."""
    make_plain(notation_of(variant).rules, new(State), printed := new(Rules))
    return printed
