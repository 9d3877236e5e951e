"""What every command's report is built from: tables and charts of metrics, the small print, and run.json."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from intrigo_balance.analysis.comparison import Difference
from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.analysis.intervals import UNKNOWN, Interval
from intrigo_balance.analysis.settling import training_doubt
from intrigo_balance.catalog.bots import BOTS, BotSpec
from intrigo_balance.catalog.metrics import METRICS, Metric
from intrigo_balance.native.jit import code_fingerprint
from intrigo_balance.reporting.numbers import signed_with_interval, with_interval
from intrigo_balance.reporting.render.document import Block, Bullets, Heading, Note, Paragraph, Series, Table
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.studies.replay import REPORT_FORMAT
from intrigo_balance.studies.settings import Settings
from intrigo_balance.variant import ASSUMPTIONS
from intrigo_balance.variant.wording import counted, listed
from intrigo_balance.version import __version__


def label_of(sample: Sample) -> str:
    return sample.matchup.variant.label


def measured(sample: Sample, metric: Metric) -> Interval:
    """Unknown for a seat that this table lacks."""
    return estimate(sample, metric) if metric.exists_at(sample.matchup.variant.players) else UNKNOWN


def topic(name: str, samples: Sequence[Sample]) -> list[Metric]:
    players = max(sample.matchup.variant.players for sample in samples)
    return [metric for metric in METRICS.values() if metric.topic == name and metric.exists_at(players)]


def series(label: str, intervals: Iterable[Interval], muted: bool = False) -> Series:
    found = list(intervals)
    return Series(label, [i.estimate for i in found], [i.low for i in found], [i.high for i in found], muted)


def series_by_sample(samples: Sequence[Sample], metrics: Sequence[Metric], baseline: Sample | None) -> list[Series]:
    return [
        series(label_of(each), (measured(each, metric) for metric in metrics), each is baseline) for each in samples
    ]


def verdict_text(difference: Difference) -> str:
    return difference.verdict + ("*" if difference.basis else "")


def metric_table(
    samples: Sequence[Sample],
    metrics: Sequence[Metric],
    differences: Sequence[Difference] = (),
    wide: bool = True,
) -> list[Block]:
    """A column for each sample. With `differences`, the verdicts too, and if `wide` their sizes."""
    by_name = {difference.metric.name: difference for difference in differences}
    extra = (["Difference", "Verdict"] if wide else ["Verdict"]) if by_name else []
    rows = []
    for metric in metrics:
        row = [metric.label, *(with_interval(measured(sample, metric), metric) for sample in samples)]
        found = by_name.get(metric.name)
        cells = [signed_with_interval(found.change, metric), verdict_text(found)] if found else ["", ""]
        rows.append(row + cells[2 - len(extra) :])
    align = "l" + "r" * (len(samples) + len(extra[:-1])) + "l" * len(extra[-1:])
    blocks: list[Block] = [Table(["", *map(label_of, samples), *extra], rows, align)]
    if any(by_name[metric.name].basis for metric in metrics if metric.name in by_name):
        blocks.append(
            Note("* Against the baseline scaled to this table: wins by the fair share, money per player and round.")
        )
    return blocks


def bots_text(bots: Sequence[BotSpec]) -> str:
    names = [bot.text for bot in bots]
    return f"{names[0]} bots" if len(set(names)) == 1 else listed(names)


def subtitle(settings: Settings, samples: Sequence[Sample], each: str = "variant") -> str:
    matchup = samples[0].matchup
    games = counted(matchup.games, "game") + (f" for each {each}" if len(samples) > 1 else "")
    return f"{games}, played by {bots_text(matchup.bots)} ({settings.effort} effort, seed {settings.seed})"


def cautions(settings: Settings, samples: Sequence[Sample]) -> list[Block]:
    """What a reader must know before trusting the figures. It goes near the top, and in the terminal."""
    said: dict[str, None] = {}
    for sample in samples:
        matchup, label = sample.matchup, label_of(sample)
        finished, limit = (
            int(sample.counter("finished").sum()),
            counted(matchup.variant.victory.max_rounds, "round"),
        )
        if finished == 0:
            said[f"No game of {label} finished within {limit}, so nothing can be said of its winners."] = None
        elif finished < matchup.games / 2:
            share = 1 - finished / matchup.games
            said[f"{share:.0%} of the games of {label} had no winner after {limit}. Is max_rounds too low?"] = None
        if doubt := training_doubt(sample):
            said[f"Training has not settled for {label}: {doubt}. Read its figures with care."] = None
        if settings.games and matchup.games > settings.games:
            is_rotation = matchup.games - settings.games < matchup.rotations
            why = "to seat each bot everywhere" if is_rotation else "in whole waves, for --precision"
            said[f"{settings.games:,} games were rounded up to {matchup.games:,}, {why}."] = None
    return [Paragraph(text, "Note.") for text in said]


def about(samples: Sequence[Sample]) -> list[Block]:
    """The closing section: who played, what the intervals cover, and which rules are assumptions."""
    bots = [bot for sample in samples for bot in sample.matchup.bots]
    kinds = dict.fromkeys(bot.text if bot.kind == "own" else bot.text.split(":")[0] for bot in bots)
    matchup = samples[0].matchup
    trained = ", each with bots trained afresh under the rules that it played" if any(b.learns for b in bots) else ""
    return [
        Heading("How far to trust this"),
        Paragraph(
            "People did not play these games. Bots did, and bots make no deals and hold no grudges.",
            "Who played.",
        ),
        Bullets([f"{kind}: {BOTS.get(kind, 'Your own bot.')}" for kind in kinds]),
        Paragraph(
            f"The brackets are 95% intervals across {counted(matchup.group_count, 'independent group')} of games"
            f"{trained}. They cover chance, in the games and in training. They do not cover the choice of bots: "
            "players with other habits can give other figures.",
            "The intervals.",
        ),
        Paragraph("No source that we could read settles these points, so the engine assumes:", "The rules."),
        Bullets([f"{name}. {text}" for name, text in ASSUMPTIONS]),
    ]


BOTS_NOTE = Note(
    "Brackets are 95% intervals. They cover chance, but not the choice of bots. Some rules, the card prices "
    "above all, are assumptions; the report lists them."
)


def run_json(command: str, settings: Settings, samples: Sequence[Sample], more: Mapping[str, Any] = {}) -> str:
    """All that repeats the run. The first sample's rules, bots and games stand at the top level too."""
    played = [
        {
            "variant": label_of(sample),
            "name": sample.matchup.variant.name,
            "bots": [bot.text for bot in sample.matchup.bots],
            "games": sample.matchup.games,
            "rules": sample.matchup.variant.rules(),
        }
        for sample in samples
    ]
    head = {"format": REPORT_FORMAT, "version": __version__, "engine": code_fingerprint(), "command": command}
    chosen = {"effort": settings.effort, "seed": settings.seed, **more}
    return json.dumps({**head, **chosen, **(played[0] if played else {}), "played": played}, indent=1) + "\n"
