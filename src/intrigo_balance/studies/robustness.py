"""`--robust`: the same study again, with one thing changed about the players or the reading of the rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from intrigo_balance.analysis import fairness
from intrigo_balance.analysis.comparison import Difference, change
from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.analysis.findings import FAIR_SHARE, OWN_FIGURE, FindingKey, Recheck, Support
from intrigo_balance.analysis.intervals import ALPHA, EQUIVALENCE_ALPHA, Interval
from intrigo_balance.bots.options import check_options
from intrigo_balance.catalog.bot_names import parse_bots
from intrigo_balance.catalog.game import INFLUENCE_CARDS
from intrigo_balance.catalog.metrics import Metric, metrics_for
from intrigo_balance.errors import InputError
from intrigo_balance.simulation.matchup import Matchup, wave_games
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.studies.settings import Settings, beside
from intrigo_balance.variant import Variant, changed_keys


@dataclass(frozen=True)
class Check:
    name: str
    bots: str | None = None
    rules: Mapping[str, object] = field(default_factory=dict)


def _prices(*pile: int, **others: tuple[int, ...]) -> dict[str, object]:
    return {f"costs.{card}": others.get(card, pile) for card in INFLUENCE_CARDS}


CHECKS = (
    Check("casual bots", bots="casual"),
    Check("greedy bots", bots="greedy"),
    Check("bots that don't gang up", bots="greedy:rivals=even"),
    Check("experts who look ahead", bots="expert:look"),
    Check("a table that deals", rules={"deals": "ducats"}),
    Check("3 players", rules={"players": 3}),
    Check("prices 1/2/3", rules=_prices(1, 2, 3)),
    Check("prices 2/3/4", rules=_prices(2, 3, 4, assassin=(1, 3, 4))),
    Check("optional powers", rules={"influence.powers": "optional"}),
    Check("an unlimited bank", rules={"money.bank": "unlimited"}),
)


def plan_checks(
    variants: Sequence[Variant], settings: Settings, fixed_keys: frozenset[str]
) -> tuple[dict[str, list[Matchup]], dict[str, str]]:
    """The matchups of each check, and why each of the other checks is left out."""
    differing = {key for variant in variants[1:] for key in changed_keys(variant, variants[0])}
    planned, left_out = {}, {}
    for check in CHECKS:
        if check.rules.keys() & differing:
            left_out[check.name] = "the variants differ in that"
        elif check.rules.keys() & fixed_keys:
            left_out[check.name] = "your box sets that"
        else:
            try:
                planned[check.name] = _matchups(check, variants, settings)
            except InputError as error:
                left_out[check.name] = str(error).splitlines()[0].rstrip(".")
    return planned, left_out


def _matchups(check: Check, variants: Sequence[Variant], settings: Settings) -> list[Matchup]:
    # A pile of another length keeps its prices: repricing it would add or remove cards too.
    rules = {
        key: value
        for key, value in check.rules.items()
        if not isinstance(value, tuple) or len(value) == len(variants[0].rule(key))
    }
    changed = [variant.with_rules(rules, where="no valid game") for variant in variants]
    players = variants[0].players
    same_bots = parse_bots(check.bots or settings.bots, players) == parse_bots(settings.bots, players)
    if same_bots and not any(map(changed_keys, changed, variants)):
        raise InputError("the study itself has that")
    check_options(bots := parse_bots(check.bots or settings.bots, changed[0].players), changed)
    if "deals" in rules and sum(bot.bargains for bot in bots) < 2:
        raise InputError("these bots make no deals")
    return [_matchup(check, variant, settings) for variant in changed]


def _matchup(check: Check, variant: Variant, settings: Settings) -> Matchup:
    """Experts are slow, so beside them the checks are cut to size, and all together take a few times the study."""
    usual = settings.matchup(variant)
    is_slow = any(bot.kind == "expert" for bot in usual.bots)
    matchup = settings.matchup(variant, check.bots)
    if check.bots == "casual" or (is_slow and check.bots and matchup.bots[0].kind != "expert"):
        matchup = beside(usual, check.bots)
    if any(bot.kind == "expert" for bot in matchup.bots):
        groups = matchup.effort.groups // 2
        effort = replace(matchup.effort, groups=groups, games=matchup.effort.games * groups // matchup.effort.groups)
    else:
        return matchup
    if settings.games and not check.bots:  # whoever asks for more games wants surer checks too
        return replace(matchup, effort=effort)
    return replace(matchup, effort=effort, games=min(matchup.games, wave_games(matchup.bots, effort)))


def recheck(finding: Difference, check: str, variant: Sample, baseline: Sample) -> Recheck:
    metric, effect = finding.metric, None if finding.verdict == "same" else finding.change.estimate
    tested = change(variant, baseline, metric, EQUIVALENCE_ALPHA if effect is None else ALPHA)
    return Recheck(check, change(variant, baseline, metric), support(tested, effect, metric.margin))


def support(again: Interval, effect: float | None, margin: float) -> Support:
    """What a check's interval says of an effect that was found, or of the finding that there is none to notice.

    An effect holds where it shows again, at half its size or more. It differs where half of it is ruled out.
    """
    if effect is None:
        holds, differs = again.is_inside(margin), again.low > margin or again.high < -margin
    else:
        along, half = again.scaled(1 if effect > 0 else -1), abs(effect) / 2
        holds, differs = along.low > 0 and along.estimate >= half, along.high < half
    return "holds" if holds else "differs" if differs else "unclear"


def recheck_figures(sample: Sample, headline: Sequence[Metric], check: str, again: Sample) -> dict[FindingKey, Recheck]:
    """With nothing to compare. A share of the wins is held against a fair one, and any other figure against itself."""
    variant, players = sample.matchup.variant, again.matchup.variant.players
    seats = [metric for metric in metrics_for(variant.players) if metric.topic == "seats"]
    found = {}
    for metric in dict.fromkeys([*headline, *seats]):
        if metric.topic in fairness.TOPICS and metric.exists_at(players):
            edge = fairness.edge(again, metric)
            standing = support(edge, fairness.clear_edge(sample, metric), metric.margin)
            found[variant.label, FAIR_SHARE, metric.name] = Recheck(check, edge, standing)
        elif players == variant.players or not metric.basis:  # sums differ just because the tables do
            moved = estimate(again, metric).minus(estimate(sample, metric))
            found[variant.label, OWN_FIGURE, metric.name] = Recheck(check, moved, support(moved, None, metric.margin))
    return found
