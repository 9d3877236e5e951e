"""How the bots play when nobody is restricted: what they keep in the draft, and when and at what they hire."""

from dataclasses import dataclass

import numpy as np

from intrigo_balance.analysis.intervals import UNKNOWN, Interval, Jackknife, exact_share
from intrigo_balance.catalog.game import AIMS, DRAFT_ROLES
from intrigo_balance.native.record import Ints
from intrigo_balance.simulation.sample import Sample


@dataclass(frozen=True)
class Keeping:
    """How often one kind of card is kept, of the times that it is in a pack with a choice in it."""

    role: str  # of `DRAFT_ROLES`
    strength: int
    first_pick: Interval
    any_pick: Interval


@dataclass(frozen=True)
class Hiring:
    """Shares of one card's hires."""

    card: str
    hires: int
    quarters: list[Interval]  # by how full the board was
    second_half: Interval
    last_move: Interval  # of a round
    aims: dict[str, Interval]  # by `AIMS`, the commonest first


def keeping(sample: Sample) -> list[Keeping]:
    """The likeliest first pick comes first."""

    def rate(keeps: str, offers: str, role: int, strength: int) -> Interval:
        return _share(sample, sample.counter(keeps)[:, role, strength], sample.counter(offers)[:, role, strength])

    found = [
        Keeping(
            DRAFT_ROLES[role],
            int(strength),
            rate("first_keeps", "first_offers", role, strength),
            rate("draft_keeps", "draft_offers", role, strength),
        )
        for role, strength in np.argwhere(sample.counter("first_offers").sum(axis=0))
    ]
    return sorted(found, key=lambda each: -each.first_pick.estimate)


def hiring(sample: Sample) -> list[Hiring]:
    """Of the cards that were hired at all, the most hired first."""
    found = [_hiring_of(sample, pile, card) for pile, card in enumerate(sample.matchup.variant.card_names)]
    return sorted((each for each in found if each.hires), key=lambda each: -each.hires)


def _hiring_of(sample: Sample, pile: int, card: str) -> Hiring:
    hires, quarters, aims = (sample.counter(name, pile) for name in ("card_hires", "card_quarters", "card_aims"))
    commonest = np.argsort(-aims.sum(axis=0), kind="stable")
    return Hiring(
        card,
        int(hires.sum()),
        [_share(sample, counts, hires) for counts in quarters.T],
        _share(sample, quarters[:, 2:].sum(axis=1), hires),
        _share(sample, sample.counter("card_last_moves", pile), hires),
        {AIMS[aim]: _share(sample, aims[:, aim], hires) for aim in commonest},
    )


def _share(sample: Sample, counts: Ints, trials: Ints) -> Interval:
    if not trials.any():
        return UNKNOWN
    found = Jackknife.of(np.divide, sample.counter("games"), counts, trials).interval()
    return found.widened_to(*exact_share(int(counts.sum()), int(trials.sum()))).within(0, 1)
