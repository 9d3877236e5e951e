"""Whether it matters whom a player sits next to. Rotation keeps the order round the table, and so leaves that in."""

import itertools
from dataclasses import dataclass, replace

from intrigo_balance.analysis.estimates import jackknife
from intrigo_balance.analysis.intervals import ALPHA, Interval
from intrigo_balance.catalog.bots import player_name
from intrigo_balance.catalog.metrics import METRICS
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.shares import SHARE, gap


@dataclass(frozen=True)
class Place:
    sample: Sample
    at: int  # in the order of its bots

    @property
    def name(self) -> str:
        return player_name(self.sample.matchup.bots, self.at)

    @property
    def after(self) -> str:
        """Who moves just before."""
        bots = self.sample.matchup.bots
        return player_name(bots, (self.at - 1) % len(bots))


def neighbours(scheduler: Scheduler, sample: Sample) -> tuple[Place, Place] | None:
    """The better and the worse of the two places that differ most for equal players, if that is clear and large.

    Where no two bots are equal, each is held against itself at the same table seated the other way round.
    """
    matchup, variant = sample.matchup, sample.matchup.variant
    bots, places = [bot.behaviour for bot in matchup.bots], range(variant.players)
    if len(set(bots)) == 1 or variant.players == 2 or variant.teams or len(set(variant.starting_purses)) > 1:
        return None
    pairs = [(Place(sample, a), Place(sample, b)) for a, b in itertools.permutations(places, 2) if bots[a] == bots[b]]
    if not pairs:
        named = [replace(bot, name=player_name(matchup.bots, at)) for at, bot in enumerate(matchup.bots)]
        (mirrored,) = scheduler.play([replace(matchup, bots=tuple(named[-at] for at in places), keeps_rows=False)])
        pairs = [(Place(sample, at), Place(mirrored, -at % len(places))) for at in places]
        pairs += [pair[::-1] for pair in pairs]
    leads = {pair: _lead(*pair, 2 * ALPHA / len(pairs)) for pair in pairs}  # Bonferroni's rule; each is there twice
    clear = [pair for pair, lead in leads.items() if lead.low > 0 and lead.estimate >= SHARE.margin]
    return max(clear, key=lambda pair: leads[pair].estimate, default=None)


def _lead(one: Place, other: Place, alpha: float) -> Interval:
    ours, theirs = (jackknife(e.sample, replace(METRICS[f"bot_{e.at + 1}_wins"], per="finished")) for e in (one, other))
    return gap(ours, theirs, alpha)
