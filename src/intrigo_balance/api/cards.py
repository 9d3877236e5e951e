"""`cards`."""

from collections.abc import Sequence
from typing import Unpack

from intrigo_balance.api.common import Options, conduct
from intrigo_balance.api.result import Result, Sources
from intrigo_balance.api.variants import Baseline, Box, Default, VariantSource, as_baseline, as_variant, with_labels
from intrigo_balance.reporting.cards import cards_report
from intrigo_balance.studies.cards import read_cards, study_cards


def cards(
    variant: VariantSource,
    *,
    baseline: Baseline = Default.PARENT,
    box: Box = None,
    even_prices: bool = False,
    only: str | Sequence[str] = (),
    **options: Unpack[Options],
) -> Result:
    """What each influence card is worth, and a ducat. See the tables "cards", "worth" and "even_prices".

    `bots` is one built-in bot for all seats. `even_prices` checks the bots again at every price that it tries.
    `only` names the cards to price, and leaves all else out.
    """
    rules = as_variant(variant, box)
    (rules,), against = with_labels([rules], as_baseline(baseline, rules, box))
    cards = read_cards(only or (), rules)
    return conduct(
        lambda scheduler, settings: cards_report(study_cards(scheduler, settings, rules, against, even_prices, cards)),
        options,
        Sources.of([rules], against, as_variant("standard", box)),
        ["draft.csv", "hiring.csv", "ducat_by_round.csv"],
    )
