"""How the game goes under one set of rules, with nothing to compare it to: fairness, length, endings and hires."""

from collections.abc import Sequence

from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.analysis.fairness import adjusted_edge, clear_edge, fair_share
from intrigo_balance.catalog.metrics import METRICS, Metric, card_metric
from intrigo_balance.reporting.findings import Finding, says
from intrigo_balance.reporting.ledger import money_sentences
from intrigo_balance.reporting.numbers import rough
from intrigo_balance.reporting.parts import topic
from intrigo_balance.reporting.render.document import Note
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.variant.wording import listed

ORDER_NOTE = Note("The first and the last player are those of the final round's turn order.")
WAYS = {
    "won_by_same_area": "are won in one area",
    "won_by_different_areas": "are won in different areas",
    "won_by_total_points": "are won on total points",
    "won_by_pattern": "are won by the pattern",
    "won_by_most_points": "go to the most points when the rounds run out",
    "unfinished": "end with no winner",
}


def value(sample: Sample, metric: Metric | str) -> float:
    return estimate(sample, metric).estimate


def figure(sample: Sample, metric: Metric | str) -> str:
    return rough(value(sample, metric), METRICS[metric] if isinstance(metric, str) else metric)


def has_winners(sample: Sample) -> bool:
    return value(sample, "unfinished") < 1


def _furthest_from_fair(sample: Sample, metrics: Sequence[Metric]) -> tuple[Metric | None, bool]:
    """The share that is clearly and noticeably furthest from fair, if any; and whether all are surely near it."""
    gaps = {metric: abs(gap) for metric in metrics if (gap := clear_edge(sample, metric))}
    edges, margin = [adjusted_edge(sample, metric) for metric in metrics], metrics[0].margin
    return max(gaps, key=gaps.__getitem__, default=None), all(-margin < e.low and e.high < margin for e in edges)


def _no_edge(is_level: bool) -> frozenset[str]:
    return frozenset({"no clear edge", "level"} if is_level else {"no clear edge"})


def turn_order(sample: Sample, has_shrunk: bool = False) -> Finding:
    """`has_shrunk` says that the last player wins less than under the baseline."""
    last, fair = METRICS["last_mover_wins"], fair_share(sample)
    share, figures = value(sample, last), f"{figure(sample, last)} of games, where {fair:.0%} would be fair"
    # In a snake, the very last move may be anybody's.
    final = "the final round" + "'s first lap" * (sample.matchup.variant.turn_order == "snake")
    # Where the score sets the order, a place's wins show who was behind as much as what the place is worth.
    by_standing = " (but the score sets that order)" * sample.matchup.variant.first_player.startswith("trailing")
    if _furthest_from_fair(sample, [last])[0]:
        word = "still " * has_shrunk + "has an edge" if share > fair else "is at a disadvantage"
        return Finding(
            last,
            f"The last player of {final} {word}, and wins {figures}{by_standing}.",
            claims=frozenset({"last ahead" if share > fair else "last behind"}),
        )
    others = topic("places", [sample])
    furthest, is_level = _furthest_from_fair(sample, others)
    if furthest and furthest is not others[-1]:
        text = says(furthest, value(sample, furthest))
        text = text.replace(" wins ", f" of {final} wins " + "only " * (value(sample, furthest) < fair))
        return Finding(
            last,
            f"{text}, where {fair:.0%} would be fair, and the last player {figure(sample, last)}{by_standing}.",
            also=(furthest,),
            claims=frozenset({furthest.name, str(value(sample, furthest) < fair)}),
        )
    word = "hardly matters" if is_level else "shows no clear edge"
    return Finding(last, f"Turn order {word}: the last player of {final} wins {figures}.", claims=_no_edge(is_level))


def seats(sample: Sample) -> Finding:
    metrics = topic("seats", [sample])
    worst, *_, best = sorted(metrics, key=lambda metric: value(sample, metric))
    furthest, is_level = _furthest_from_fair(sample, metrics)
    if furthest:
        both = f"{best.label} {figure(sample, best)} of games, and {worst.label.removesuffix(' wins')}"
        text = f"The seats are not even: {both.lower()} only {figure(sample, worst)}."
        return Finding(furthest, text, also=(best, worst), claims=frozenset({"uneven"}))
    word = "The seats are even" if is_level else "No seat is clearly better than another"
    least, most = figure(sample, worst), figure(sample, best)
    shares = f"each wins {most}" if least == most else f"they win {least} to {most}"
    return Finding(
        best,
        f"{word}: {shares} of games.",
        also=(worst,),
        claims=_no_edge(is_level),
    )


def duration(sample: Sample) -> Finding:
    text = f"A game takes about {figure(sample, 'minutes')} minutes, over {figure(sample, 'rounds')} rounds."
    return Finding(METRICS["minutes"], text, also=(METRICS["rounds"],))


def length(sample: Sample) -> Finding:
    short, long = value(sample, "short_game_rounds"), value(sample, "long_game_rounds")
    most = f", and at least eight in ten take {short:.0f} to {long:.0f}." if short < long else "."
    return Finding(METRICS["rounds"], f"A game lasts {figure(sample, 'rounds')} rounds on average{most}")


def ways(sample: Sample) -> Finding:
    seen = [metric for metric in topic("conditions", [sample]) if value(sample, metric) > 0]
    return Finding(
        seen[0], f"Of all games, {listed(f'{figure(sample, m)} {WAYS[m.name]}' for m in seen)}.", also=tuple(seen[1:])
    )


def closeness(sample: Sample) -> Finding:
    close, kingmaker = METRICS["close_finish"], METRICS["kingmaker"]
    picks = f"in {figure(sample, kingmaker)} a player who cannot win picks the winner"
    return Finding(close, f"{says(close, value(sample, close))}, and {picks}.", also=(kingmaker,))


def favourites(sample: Sample) -> list[Finding]:
    """Nothing if no card was hired."""
    hires = [card_metric(pile.name, "hires") for pile in sample.matchup.variant.piles if pile.prices]
    if not value(sample, "hires") > 0:
        return []
    least, most = (pick(hires, key=lambda metric: value(sample, metric)) for pick in (min, max))
    if len(hires) == 1:
        return [Finding(most, f"{says(most, value(sample, most))}.")]
    if estimate(sample, most).low <= estimate(sample, least).high:
        return [Finding(most, "No pile is clearly hired more often than another.", claims=frozenset({"no favourite"}))]
    text = f"The {most.card} is hired most, {figure(sample, most)} times a game, and the {least.card} least"
    return [
        Finding(
            most,
            f"{text}, {figure(sample, least)} times.",
            also=(least,),
            claims=frozenset({f"most {most.card}", f"least {least.card}"}),
        )
    ]


def new_cards(cards: Sequence[str], sample: Sample) -> Finding:
    first, *others = sorted((card_metric(card, "hires") for card in cards), key=lambda metric: -value(sample, metric))
    told = [says(first, value(sample, first)), *(f"the {each.card} {figure(sample, each)}" for each in others)]
    return Finding(first, f"{listed(told)}.", also=tuple(others))


def money(sample: Sample) -> Finding:
    return Finding(METRICS["ducats_won"], " ".join(money_sentences(sample)), also=(METRICS["ducats_spent"],))


def sway(sample: Sample) -> list[Finding]:
    """Nothing if coins changed no move."""
    coins = METRICS["coin_fight"]
    return [Finding(coins, f"{says(coins, share)}.")] if (share := value(sample, coins)) > 0 else []


def verdict(sample: Sample) -> list[Finding]:
    """Is it fair, and how long does it take?"""
    if not has_winners(sample):
        return [
            Finding(METRICS["unfinished"], "Nobody ever wins under these rules.", claims=frozenset({"no winner"})),
            duration(sample),
        ]
    return [turn_order(sample), seats(sample), duration(sample)]


def findings(sample: Sample) -> list[Finding]:
    """What the verdict leaves out."""
    endings = [ways(sample), closeness(sample)] if has_winners(sample) else []
    return [*endings, *favourites(sample), money(sample), *sway(sample)]
