"""What every command's report is built from: tables and charts of metrics, the small print, and run.json."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from intrigo_balance.analysis.comparison import Difference
from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.analysis.intervals import UNKNOWN, Interval
from intrigo_balance.analysis.settling import training_doubt
from intrigo_balance.catalog.bots import BOTS, OWN, BotSpec
from intrigo_balance.catalog.metrics import Metric, metrics_for
from intrigo_balance.native.sources import code_fingerprint
from intrigo_balance.reporting.numbers import number, signed_with_interval, with_interval
from intrigo_balance.reporting.render.document import Block, Bullets, Cell, Heading, Note, Paragraph, Table
from intrigo_balance.reporting.render.plots import Series
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.studies.replay import REPORT_FORMAT
from intrigo_balance.studies.settings import Settings
from intrigo_balance.variant import ASSUMPTIONS, Variant, describe_changes
from intrigo_balance.variant.wording import counted, listed
from intrigo_balance.version import __version__, library_releases

_PLAYERS = {"expert": "experts", "casual": "casual players"}


def label_of(sample: Sample) -> str:
    return sample.matchup.variant.label


def measured(sample: Sample, metric: Metric) -> Interval:
    """Unknown for a seat that this table lacks."""
    return estimate(sample, metric) if metric.exists_at(sample.matchup.variant.players) else UNKNOWN


def topic(name: str, samples: Sequence[Sample]) -> list[Metric]:
    players = max(sample.matchup.variant.players for sample in samples)
    cards = [card for sample in samples for card in sample.matchup.variant.card_names]
    return [metric for metric in metrics_for(players, cards) if metric.topic == name]


def series(label: str, intervals: Iterable[Interval], muted: bool = False) -> Series:
    found = list(intervals)
    return Series(label, [i.estimate for i in found], [i.low for i in found], [i.high for i in found], muted)


def series_by_sample(samples: Sequence[Sample], metrics: Sequence[Metric], baseline: Sample | None) -> list[Series]:
    return [
        series(label_of(each), (measured(each, metric) for metric in metrics), each is baseline) for each in samples
    ]


def occurs(metric: Metric, samples: Sequence[Sample]) -> bool:
    """False for what never happened in any of the games, such as all that belongs to a rule that is off."""
    return any(measured(sample, metric).estimate > 0 for sample in samples)


def verdict_text(difference: Difference) -> str:
    return ("about the same" if difference.verdict == "same" else difference.verdict) + "*" * bool(difference.basis)


def metric_table(
    samples: Sequence[Sample], metrics: Sequence[Metric], differences: Sequence[Difference] = (), brief: bool = False
) -> list[Block]:
    """A column for each sample, and a row for each metric that occurs.

    With `differences`, also their verdicts and the intervals that those rest on, which are the only ones if `brief`.
    """
    by_name = {difference.metric.name: difference for difference in differences}
    extra = ["Difference", "Verdict"] if by_name else []
    rows = []
    for metric in (metric for metric in metrics if metric.topic == "bots" or occurs(metric, samples)):
        figures = [measured(sample, metric) for sample in samples]
        row = [Cell(number(e.estimate, metric)) if brief and extra else with_interval(e, metric) for e in figures]
        if found := by_name.get(metric.name):
            row += [signed_with_interval(found.tested, metric), Cell(verdict=verdict_text(found))]
        rows.append([Cell(metric.label), *row, *(Cell() for _ in extra if not found)])
    align = "l" + "r" * len(samples) + "rl" * bool(extra)
    blocks: list[Block] = [Table(["", *map(label_of, samples), *extra], rows, align)] if rows else []
    if any(row[-1].verdict.endswith("*") for row in rows):
        blocks.append(
            Note("* Against the baseline scaled to this table: wins by the fair share, money per player and round.")
        )
    return blocks


def bots_text(bots: Sequence[BotSpec]) -> str:
    names = [bot.text for bot in bots]
    return f"{names[0]} bots" if len(set(names)) == 1 else listed(names)


def players_text(bots: Sequence[BotSpec]) -> str:
    """To follow "among" or "a table of"."""
    if len({bot.text for bot in bots}) > 1:
        return "these bots"
    return "your bots" if bots[0].kind == OWN else _PLAYERS.get(bots[0].text, bots_text(bots))


def subtitle(settings: Settings, samples: Sequence[Sample], each: str = "variant") -> str:
    matchup = samples[0].matchup
    games = counted(matchup.games, "game") + (f" for each {each}" if len(samples) > 1 else "")
    return f"{games}, played by {bots_text(matchup.bots)} ({settings.effort} effort, seed {settings.seed})"


def the_rules(variant: Variant, other: Variant) -> list[Block]:
    """What to tell players who know `other`."""
    changes = describe_changes(variant, other)
    whose = "standard rules" if other.label == "standard" else f"rules of {other.label}"
    return [Bullets(changes) if changes else Paragraph(f"These are the {whose}, with nothing changed.")]


def unsettled(sample: Sample, name: str) -> str:
    """A warning, or "" if the bots had learned these rules."""
    doubt = training_doubt(sample)
    return f"Training has not settled for {name}: {doubt}. Read these figures with care." if doubt else ""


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
        if doubt := unsettled(sample, label):
            said[doubt] = None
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
    trained = ", each with bots that trained on their own under the rules that it played" * any(b.learns for b in bots)
    shared = " All experts start from one network, and the luck of its making is left out." * ("expert" in kinds)
    return [
        Heading("How far to trust this", folded=True),
        Paragraph(
            "People did not play these games. Bots did, and bots make no deals and hold no grudges.",
            "Who played.",
        ),
        Bullets([f"{kind}: {BOTS.get(kind, 'Your own bot.')}" for kind in kinds]),
        Paragraph(
            f"The brackets are 95% intervals across {counted(matchup.group_count, 'independent group')} of games"
            f"{trained}. They cover chance, in the games and in that training.{shared} They do not cover the "
            "choice of bots: players with other habits can give other figures.",
            "The intervals.",
        ),
        Paragraph("No source that we could read settles these points, so the engine assumes:", "The rules."),
        Bullets([f"{name}. {text}" for name, text in ASSUMPTIONS]),
    ]


BOTS_NOTE = Note(
    "Brackets are 95% intervals, wider where a verdict rests on them. They cover chance, but not the choice of "
    "bots. Some rules, the card prices above all, are assumptions; the report lists them."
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
    head["libraries"] = library_releases(*(["optuna"] if command == "tune" and more["vary"] else []))
    chosen = {"effort": settings.effort, "seed": settings.seed, "focus": [each.name for each in settings.focus], **more}
    return json.dumps({**head, **chosen, **(played[0] if played else {}), "played": played}, indent=1) + "\n"
