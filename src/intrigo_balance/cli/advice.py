"""`handicap` and `strategy`."""

import intrigo_balance as api
from intrigo_balance.cli.common import Common, VariantName, with_common


@with_common
def handicap(common: Common, variant: VariantName) -> None:
    """What head starts give everybody at our table a fair chance?"""
    rules = common.variant(variant)
    common.deliver("handicap", [rules], lambda options: api.handicap(rules, box=common.box, **options))


@with_common
def strategy(common: Common, variant: VariantName) -> None:
    """How do I win under these rules?"""
    rules = common.variant(variant)
    common.deliver("strategy", [rules], lambda options: api.strategy(rules, box=common.box, **options))
