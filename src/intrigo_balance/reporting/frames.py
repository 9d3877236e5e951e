"""The tables that several commands write as CSV."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple

import numpy as np
from pandas import DataFrame

from intrigo_balance.analysis.comparison import Difference
from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.analysis.intervals import UNKNOWN
from intrigo_balance.catalog.game import CONDITIONS
from intrigo_balance.catalog.metrics import Metric, metrics_for
from intrigo_balance.rules.state import NOBODY
from intrigo_balance.simulation.sample import Sample


def summary_frame(samples: Sequence[Sample], labels: Sequence[str] = ()) -> DataFrame:
    """`labels` take the place of the variants' own, where several samples share their rules."""
    rows = []
    for sample, label in zip(samples, labels or [each.matchup.variant.label for each in samples], strict=True):
        for metric in metrics_for(sample.matchup.variant.players, sample.matchup.variant.card_names):
            found = estimate(sample, metric)
            rows.append((label, metric.name, found.estimate, found.low, found.high, metric.unit, sample.matchup.games))
    return DataFrame(rows, columns=["variant", "metric", "estimate", "low", "high", "unit", "games"])


def comparison_frame(differences: Iterable[Difference]) -> DataFrame:
    columns = [
        "variant", "metric", "baseline", "estimate", "difference", "low", "high", "low_adjusted", "high_adjusted",
        "verdict", "against", "family", "margin", "basis", "games_needed", "low_90", "high_90",
    ]  # fmt: skip
    rows = [
        (
            each.variant, each.metric.name, each.baseline, each.estimate, each.change.estimate, each.change.low,
            each.change.high, each.adjusted.low, each.adjusted.high, each.verdict, each.against,
            "headline" if each.metric.headline else "exploratory", each.metric.margin, each.basis, each.games_needed,
            each.narrow.low, each.narrow.high,
        )
        for each in differences
    ]  # fmt: skip
    return DataFrame(rows, columns=columns).astype({"games_needed": "Int64"})


def by_skill_frame(tables: Iterable[tuple[Sample, Mapping[str, Difference], Collection[str]]]) -> DataFrame:
    """Each sample comes with its differences from the baseline, and the metrics on which the kinds of player differ."""
    columns = [
        "variant", "bots", "metric", "estimate", "low", "high", "difference", "difference_low", "difference_high",
        "verdict", "unit", "games", "players_disagree",
    ]  # fmt: skip
    rows = []
    for sample, differences, in_dispute in tables:
        variant, names = sample.matchup.variant, [bot.text for bot in sample.matchup.bots]
        bots = ",".join(names if len(set(names)) > 1 else names[:1])
        for metric in metrics_for(variant.players, variant.card_names):
            difference = differences.get(metric.name)
            change, verdict = (difference.change, difference.verdict) if difference else (UNKNOWN, None)
            figures = (*astuple(estimate(sample, metric)), *astuple(change), verdict)
            rows.append(
                (
                    variant.label,
                    bots,
                    metric.name,
                    *figures,
                    metric.unit,
                    sample.matchup.games,
                    metric.name in in_dispute,
                )
            )
    return DataFrame(rows, columns=columns)


def tidy_frame(
    samples: Sequence[Sample], columns: Sequence[str], cells: Iterable[tuple[Sequence[object], Metric]]
) -> DataFrame:
    """A row for each variant and cell: the cell's keys under `columns`, then its metric's interval."""
    cells, rows = list(cells), []
    for sample in samples:
        for keys, metric in cells:
            found = estimate(sample, metric)
            if not np.isnan(found.estimate):
                rows.append((sample.matchup.variant.label, *keys, found.estimate, found.low, found.high))
    return DataFrame(rows, columns=["variant", *columns, "estimate", "low", "high"])


def game_frames(sample: Sample) -> Iterator[DataFrame]:
    matchup = sample.matchup
    for rows in sample.rows():
        is_won, rotation = rows.winner != NOBODY, rows.game % matchup.rotations
        yield DataFrame(
            {
                "game": rows.game + 1,
                "winner": np.where(is_won, rows.winner + 1, np.nan),
                "condition": np.array(CONDITIONS)[rows.condition],
                "rounds": rows.rounds,
                "hires": rows.hires,
                "ducats_won": rows.ducats_won,
                "ducats_spent": rows.ducats_spent,
                "bank_ran_dry": rows.bank_ran_dry,
                "winning_bot": np.where(is_won, (rows.winner - rotation) % len(matchup.bots) + 1, np.nan),
                "deal": rows.game // matchup.rotations + 1,
                "group": matchup.group_of(rows.game) + 1,
                "fingerprint": rows.fingerprint,
            }
        ).astype({"winner": "Int64", "winning_bot": "Int64"})
