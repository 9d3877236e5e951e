"""The report of `ladder`."""

import math
from dataclasses import astuple
from itertools import starmap

from pandas import DataFrame, concat

from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.analysis.intervals import ALPHA
from intrigo_balance.catalog.words import listed
from intrigo_balance.reporting import focus
from intrigo_balance.reporting.figures import label_of, series
from intrigo_balance.reporting.frames import run_json, summary_frame
from intrigo_balance.reporting.numbers import rough, with_interval
from intrigo_balance.reporting.render.document import (
    Block,
    Bullets,
    Cell,
    Chart,
    Heading,
    Note,
    Paragraph,
    Report,
    Table,
    Verdict,
)
from intrigo_balance.reporting.render.plots import Bars, HeatMap, Panels
from intrigo_balance.reporting.small_print import about, cautions, the_rules
from intrigo_balance.reporting.verdict import no_verdict
from intrigo_balance.studies.ladder import LITTLE_SKILL, MUCH_SKILL, RUNGS, Ladder, Match
from intrigo_balance.studies.shares import SHARE, fair_share, share
from intrigo_balance.variant import load_variant

_SKILL = {
    "much": "Skill counts for a lot under these rules",
    "some": "Skill counts under these rules",
    "little": "Skill counts for little under these rules",
    "unclear": "These games are too few to say how much skill counts",
}
_STEPS = {
    "stronger": "Clearly stronger than the rung below: {}.",
    "weaker": "Clearly weaker than the rung below: {}. These rules may not suit the bots.",
    "unclear": "Too close to the rung below to tell: {}.",
}
_KEY = Note(
    "Shares are of the games that had a winner. Stronger or weaker: the interval, widened for the number of matches, "
    "leaves out a fair share."
)
_METHOD = Paragraph(
    "In each match, one bot plays a table of another kind, and every deal is played once in each seat rotation. "
    "Skill is judged by an expert at a table of casual bots. "
    "It counts for a lot if the whole interval has "
    f"the expert winning over {MUCH_SKILL:g} times as often as each rival, "
    f"and for little if under {LITTLE_SKILL:g} times."
)


def ladder_report(ladder: Ladder) -> Report:
    settings, samples = ladder.settings, [match.sample for match in ladder.matches]
    yardstick = ladder.yardstick.sample
    variant = yardstick.matchup.variant
    verdict = no_verdict(yardstick) if yardstick.upset else Verdict(_verdict(ladder))
    opening: list[Block] = [verdict, *cautions(settings, [yardstick]), Heading("The rules")]
    opening += the_rules(variant, load_variant("standard"))
    opening += [Heading("Rung by rung"), Bullets([*_ranking(ladder), *_steps(ladder), *_upsets(ladder)], numbered=True)]
    summaries = [summary_frame([match.sample]).assign(bot=match.one, against=match.many) for match in ladder.matches]
    games = sum(sample.matchup.games for sample in samples)
    report = Report(
        f"The ladder of bots: {variant.name}",
        f"{games:,} games in {len(samples)} matches ({settings.effort} effort, seed {settings.seed})",
        [*opening, Heading("The matches", folded=True), _METHOD, _chart(ladder), _table(ladder), _KEY, *about(samples)],
        [*opening, _grid(ladder), Note("Shares are of the games that had a winner. The report has their intervals.")],
        {"summary.csv": concat(summaries, ignore_index=True), "ladder.csv": _frame(ladder)},
        {"run.json": run_json("ladder", settings, samples)},
    )
    asked = {
        metric: {_title(each): estimate(each.sample, metric) for each in ladder.matches} for metric in settings.focus
    }
    return focus.lead_with(report, [*starmap(focus.span, asked.items())], [*starmap(focus.bars, asked.items())])


def _name(bot: str) -> str:
    return bot.partition(":budget=")[0]


def _title(match: Match) -> str:
    return f"{_name(match.one)} against {_name(match.many)}"


def _verdict(ladder: Ladder) -> str:
    sample = ladder.yardstick.sample
    if math.isnan(share(sample).estimate):
        return "No game between an expert and casual players had a winner. So nothing can be said of skill."
    said = [
        f"{_SKILL[ladder.skill]}: an expert wins {rough(share(sample).estimate, SHARE)} of games at a table of "
        f"casual players. A fair share is {fair_share(sample):.0%}."
    ]
    if not math.isnan(wins := share(ladder.match("casual", "expert").sample).estimate):
        said.append(f"A casual player wins {rough(wins, SHARE)} at a table of experts.")
    return " ".join(said)


def _ranking(ladder: Ladder) -> list[str]:
    scores = sorted(ladder.scores.items(), key=lambda each: -each[1])
    told = listed(f"{_name(bot)} {rough(score, SHARE)}" for bot, score in scores)
    return [f"Mean wins at the tables of all the others: {told}. Small gaps may be chance."] if scores else []


def _upsets(ladder: Ladder) -> list[str]:
    upsets = [_title(match) for match in ladder.matches if match.rise < 0 and ladder.verdict(match) == "stronger"]
    return [f"A bot from a lower rung clearly wins more than its share: {listed(upsets)}."] if upsets else []


def _shares(ladder: Ladder) -> tuple[list[str], list[list[float]]]:
    """The bots' names, and a row of shares for each. At a table of its own kind, a bot's share is fair by symmetry."""
    bots, fair = RUNGS, fair_share(ladder.yardstick.sample)
    rows = [[fair if one == many else share(ladder.match(one, many).sample).estimate for many in bots] for one in bots]
    return [_name(bot) for bot in bots], rows


def _chart(ladder: Ladder) -> Chart:
    (names, shares), yardstick = _shares(ladder), ladder.yardstick.sample
    wins = series(label_of(yardstick), (share(match.sample) for match in ladder.steps))
    steps = Bars(
        [*map(_title, ladder.steps)], [wins], "Share of games won", True, fair_share(yardstick), "fair share", True
    )
    numbered = [f"{number} {name}" for number, name in enumerate(names, 1)]
    grid = HeatMap([each.split()[0] for each in numbered], numbered, shares, "At a table of bot", "", percent=True)
    panels = Panels([("Against the rung below", steps), ("Against every rung", grid)])
    return Chart("ladder", "One bot at a table of another kind", panels)


def _grid(ladder: Ladder) -> Table:
    names, shares = _shares(ladder)
    rows = [
        [one, *("" if one == many else rough(wins, SHARE) for many, wins in zip(names, row, strict=True))]
        for one, row in zip(names, shares, strict=True)
    ]
    return Table(["One, at a table of", *names], rows)


def _steps(ladder: Ladder) -> list[str]:
    steps = {
        text: [_name(e.one) for e in ladder.steps if ladder.verdict(e) == verdict] for verdict, text in _STEPS.items()
    }
    return [text.format(listed(names)) for text, names in steps.items() if names]


def _table(ladder: Ladder) -> Table:
    def row(match: Match) -> list[str | Cell]:
        wins = with_interval(share(match.sample, alpha=ALPHA / len(ladder.matches)), SHARE)
        return [_title(match), wins, f"{match.sample.matchup.games:,}", Cell(verdict=ladder.verdict(match))]

    return Table(
        ["One bot against a table", "Wins", "Games", "Verdict"], [row(match) for match in ladder.matches], "lrrl"
    )


def _frame(ladder: Ladder) -> DataFrame:
    rows = [
        (
            label_of(each.sample), each.one, each.many,
            "step" if each.rise == 1 else "leap" if each.rise > 1 else "below",
            *astuple(share(each.sample)), fair_share(each.sample), ladder.verdict(each), each.sample.matchup.games,
            int(each.sample.counter("finished").sum()),
        )
        for each in ladder.matches
    ]  # fmt: skip
    figures = ["estimate", "low", "high", "fair_share", "verdict", "games", "finished"]
    return DataFrame(rows, columns=["variant", "bot", "against", "kind", *figures])
