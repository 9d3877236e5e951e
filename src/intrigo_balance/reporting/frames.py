"""The files for programs that several commands write: CSV tables, and run.json."""

import itertools
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple
from typing import Any

import numpy as np
from pandas import DataFrame

from intrigo_balance.analysis.comparison import Difference
from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.analysis.findings import Findings
from intrigo_balance.analysis.intervals import UNKNOWN
from intrigo_balance.catalog.game import CONDITIONS
from intrigo_balance.catalog.metrics import Metric, metrics_for
from intrigo_balance.native import bits
from intrigo_balance.native.sources import code_fingerprint
from intrigo_balance.reporting.figures import label_of
from intrigo_balance.rules.state import NOBODY
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.studies.aims import Assessment
from intrigo_balance.studies.compare import Comparison, by_other_bots
from intrigo_balance.studies.replay import REPORT_FORMAT
from intrigo_balance.studies.settings import Settings
from intrigo_balance.version import __version__, library_releases


def summary_frame(samples: Sequence[Sample]) -> DataFrame:
    rows = [
        (label_of(sample), metric.name, *astuple(estimate(sample, metric)), metric.unit, sample.matchup.games)
        for sample in samples
        for metric in metrics_for(sample.matchup.variant.players, [sample.matchup.variant])
    ]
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


def by_skill_frame(comparison: Comparison) -> DataFrame:
    columns = [
        "variant", "bots", "metric", "estimate", "low", "high", "difference", "difference_low", "difference_high",
        "verdict", "unit", "games", "players_disagree",
    ]  # fmt: skip
    rows, others = [], by_other_bots(comparison)
    baseline = [Findings(comparison.baseline, casual=comparison.casual)] if comparison.baseline else []
    for place, findings in enumerate([*(e.findings for e in comparison.assessments), *baseline]):
        variant, pair = findings.ours.matchup.variant, (findings.label, findings.against)
        metrics = metrics_for(variant.players, [variant])
        in_dispute = {metric for metric in metrics if findings[metric].as_figure.is_disputed}
        kinds = [findings, *filter(None, [findings.among_casual])]
        kinds += [Findings(again[place], differences=changes.get(pair, ())) for again, changes in others]
        for kind, metric in itertools.product(kinds, metrics):
            found, names = kind[metric], [bot.typed for bot in kind.ours.matchup.bots]
            bots = ",".join(names if len(set(names)) > 1 else names[:1])
            rows.append((
                variant.label, bots, metric.name, *astuple(found.figure),
                *astuple(found.change.change if found.change else UNKNOWN), found.verdict or None, metric.unit,
                kind.ours.matchup.games, metric in in_dispute,
            ))  # fmt: skip
    return DataFrame(rows, columns=columns)


def tidy_frame(
    samples: Sequence[Sample], columns: Sequence[str], cells: Sequence[tuple[Sequence[object], Metric]]
) -> DataFrame:
    """A row for each variant and cell: the cell's keys under `columns`, then its metric's interval."""
    rows = [
        (label_of(sample), *keys, *astuple(estimate(sample, metric))) for sample in samples for keys, metric in cells
    ]
    frame = DataFrame(rows, columns=["variant", *columns, "estimate", "low", "high"])
    return frame.dropna(subset="estimate", ignore_index=True)


def game_frames(sample: Sample) -> Iterator[DataFrame]:
    matchup = sample.matchup
    can_share = matchup.variant.house_rules or matchup.variant.teams
    for rows in sample.rows():
        is_won, rotation = rows.winner != NOBODY, rows.game % matchup.rotations
        yield DataFrame(
            {
                "game": rows.game + 1,
                "winner": np.where(is_won, rows.winner + 1, np.nan),
                "condition": np.array([*CONDITIONS, *matchup.variant.house_rules])[rows.condition],
                "rounds": rows.rounds,
                "hires": rows.hires,
                "ducats_won": rows.ducats_won,
                "ducats_spent": rows.ducats_spent,
                "bank_ran_dry": rows.bank_ran_dry,
                "winning_bot": np.where(is_won, (rows.winner - rotation) % len(matchup.bots) + 1, np.nan),
                "deal": rows.game // matchup.rotations + 1,
                "group": matchup.group_of(rows.game) + 1,
                "fingerprint": rows.fingerprint,
                **(
                    {"winners": [" ".join(str(at + 1) for at in bits.each(seats)) for seats in rows.winners]}
                    if can_share
                    else {}
                ),
            }
        ).astype({"winner": "Int64", "winning_bot": "Int64"})


def aims_frame(assessments: Iterable[Assessment]) -> DataFrame:
    rows = [
        (
            each.findings.label, aim.target.text, aim.target.metric.name,
            each.findings[aim.target.metric].before, *astuple(aim.figure), aim.answer,
        )
        for each in assessments
        for aim in each.aims
    ]  # fmt: skip
    return DataFrame(rows, columns=["variant", "aim", "metric", "baseline", "estimate", "low", "high", "met"])


def robustness_frame(comparison: Comparison) -> DataFrame:
    rows = [
        (variant, metric, each.check, *astuple(each.change), each.support, against)
        for (variant, against, metric), rechecks in comparison.rechecks.items()
        for each in rechecks
    ]
    return DataFrame(rows, columns=["variant", "metric", "check", "difference", "low", "high", "standing", "against"])


def comparison_tables(comparison: Comparison) -> dict[str, Any]:
    tables = {"summary.csv": summary_frame(comparison.samples)}
    if comparison.against_baseline:
        tables["comparison.csv"] = comparison_frame(itertools.chain(*comparison.against_baseline))
    if comparison.between_variants:
        tables["pairs.csv"] = comparison_frame(itertools.chain(*comparison.between_variants))
    if comparison.robust:
        tables["robustness.csv"] = robustness_frame(comparison)
    if any(comparison.aims):
        tables["aims.csv"] = aims_frame(comparison.assessments)
    return tables


def run_json(command: str, settings: Settings, samples: Sequence[Sample], more: Mapping[str, Any] = {}) -> str:
    """All that repeats the run. The first sample's rules, bots and games stand at the top level too."""
    played = [
        {
            "variant": sample.matchup.variant.label,
            "name": sample.matchup.variant.name,
            "bots": [bot.typed for bot in sample.matchup.bots],
            "seating": "fixed" if sample.matchup.is_fixed else "rotate",
            "games": sample.matchup.games,
            "rules": sample.matchup.variant.rules(),
        }
        for sample in samples
    ]
    head = {"format": REPORT_FORMAT, "version": __version__, "engine": code_fingerprint(), "command": command}
    head["libraries"] = library_releases(*(["optuna"] if command == "tune" and more["vary"] else []))
    chosen = {"effort": settings.effort, "seed": settings.seed, "focus": [each.name for each in settings.focus], **more}
    return json.dumps({**head, **chosen, **(played[0] if played else {}), "played": played}, indent=1) + "\n"
