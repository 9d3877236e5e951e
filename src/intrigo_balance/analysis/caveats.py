"""What a reader must know before trusting the figures of a sample, as data."""

from collections.abc import Mapping
from dataclasses import dataclass

from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.simulation.sample import Sample


@dataclass(frozen=True)
class Caveat:
    kind: str  # `reporting.words` has a sentence for each
    variant: str
    details: Mapping[str, object]  # for its sentence


def idle_rules(sample: Sample) -> list[str]:
    acts = sample.counter("rule_acts").sum(axis=0)
    return [rule for rule, times in zip(sample.matchup.variant.house_rules, acts, strict=False) if not times]


def remedy(sample: Sample) -> str:
    """The option for bots that are out of their depth: more practice, and failing that the bot that beat them."""
    if sample.matchup.effort.name != "thorough":
        return "--effort thorough"
    return "--bots judge:budget=256" if sample.upset and sample.upset.bot == "judge" else "--bots search"


def caveats_on(sample: Sample, games_asked: int | None = None) -> list[Caveat]:
    matchup, label = sample.matchup, sample.matchup.variant.label
    found = [Caveat("never_acts", label, {"rule": rule, "games": matchup.games}) for rule in idle_rules(sample)]
    if upset := sample.upset:
        found.append(
            Caveat(
                "upset",
                label,
                {
                    "bot": upset.bot.partition(":")[0],
                    "wins": upset.wins,
                    "games": upset.finished,
                    "fair": upset.fair_wins,
                    "option": remedy(sample),
                },
            )
        )
    unfinished = estimate(sample, "unfinished").estimate
    if unfinished > 0.5:
        details = {"share": unfinished, "limit": matchup.variant.victory.max_rounds}
        found.append(Caveat("no_winners" if unfinished == 1 else "few_winners", label, details))
    if (lost := 1 - unfinished - sample.counter("finished").sum() / matchup.games) > 0.5:
        found.append(Caveat("all_lose", label, {"share": lost}))
    if sample.preparation.is_still_gaining and not upset:
        found.append(Caveat("unsettled", label, {}))
    if matchup.variant.deals != "none" and sum(bot.bargains for bot in matchup.bots) < 2:
        found.append(Caveat("no_deals", label, {}))
    if matchup.is_mixed and len(set(matchup.variant.starting_purses)) > 1:
        found.append(Caveat("seats_kept" if matchup.is_fixed else "seats_left", label, {}))
    if games_asked and matchup.games > games_asked:
        is_rotation = matchup.games - games_asked < matchup.rotations
        found.append(
            Caveat("rotations" if is_rotation else "waves", label, {"asked": games_asked, "games": matchup.games})
        )
    return found
