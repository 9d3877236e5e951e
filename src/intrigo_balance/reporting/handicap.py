"""The report of `handicap`."""

import itertools
from collections.abc import Sequence
from dataclasses import astuple

from pandas import DataFrame

from intrigo_balance.analysis.findings import Findings
from intrigo_balance.catalog.bots import BotSpec
from intrigo_balance.catalog.words import counted
from intrigo_balance.reporting import people
from intrigo_balance.reporting.figures import series
from intrigo_balance.reporting.frames import run_json, summary_frame
from intrigo_balance.reporting.numbers import rough, with_interval
from intrigo_balance.reporting.render.document import (
    Block,
    Cell,
    Chart,
    Heading,
    Note,
    Paragraph,
    Report,
    Table,
    Verdict,
)
from intrigo_balance.reporting.render.plots import Bars
from intrigo_balance.reporting.sheet import sheet_page
from intrigo_balance.reporting.small_print import about, cautions, subtitle, the_rules
from intrigo_balance.reporting.verdict import no_verdict
from intrigo_balance.studies.handicap import TOLERANCE, Handicap
from intrigo_balance.studies.shares import SHARE, fair_share, share
from intrigo_balance.variant import Variant

_POINTS = f"{100 * TOLERANCE:.0f} points"
_METHOD = Paragraph(
    "Head starts were tried in ducats first, and in seals where ducats would not do, each on games of its own. Up to "
    "three were checked on more games, and the fairest of those is shown. It holds if every share is surely within "
    f"{_POINTS} of a fair one, so it has a little to spare. Shares are of the games that had a winner. Bots only stand "
    "in for people: after a few evenings, add or take away a ducat."
)


def handicap_report(found: Handicap, box: Variant) -> Report:
    before, after, bots = found.before, found.after, found.after.matchup.bots
    variant, names = after.matchup.variant, [bot.name for bot in bots]
    shares = [[share(each, f"bot_{at + 1}_wins") for at in range(len(bots))] for each in (before, after)]
    rows = [
        [Cell(bot.name), Cell(people.head_start(bot) or "none"), *(with_interval(each, SHARE) for each in wins)]
        for bot, *wins in zip(bots, *shares, strict=True)
    ]
    has_failed = found.outcome in ("not enough", "misses")
    sheet = Heading("The nearest that was checked, which is not fair" if has_failed else "The sheet")
    opening: list[Block] = [_verdict(found), *([] if has_failed else _for_their_seats(found))]
    opening += cautions(found.settings, [after])
    opening += [Table(["Player", "Head start", "Wins without", "Wins with"], rows, "llrr"), sheet]
    opening += the_rules(variant, box, [*people.head_starts(bots), *people.seating(after.matchup)])
    opening.append(Note("sheet.html in the report's folder has this on one page, to print."))
    drawn = [series("With the head starts", shares[1]), series("Without", shares[0], muted=True)]
    chart = Chart("handicap", "Who wins", Bars(names, drawn, "Share of games", True, fair_share(after), "fair share"))
    table = [
        (at, given.name or None, bot.extra, bot.seals, *astuple(wins))
        for at, (given, bot, wins) in enumerate(zip(found.given, bots, shares[1], strict=True), 1)
    ]
    return Report(
        f"Head starts: {variant.name}",
        subtitle(found.settings, [before]),
        [*opening, chart, Heading("How they were found", folded=True), _METHOD, _trials(found), *about([after])],
        opening,
        {
            "handicap.csv": DataFrame(table, columns=["bot", "name", "extra", "seals", "wins", "low", "high"]),
            "summary.csv": summary_frame([after]),
        },
        {
            "run.json": run_json("handicap", found.settings, found.played, {"outcome": found.outcome}),
            "sheet.html": sheet_page(Findings(after), box, found.ducats_needed),
        },
    )


def _given(bots: Sequence[BotSpec]) -> str:
    return "; ".join(f"{people.head_start(bot)} for {bot.name}" for bot in bots if people.head_start(bot))


def _verdict(found: Handicap) -> Verdict:
    after, bots = found.after, found.after.matchup.bots
    if after.upset:
        return no_verdict(after)
    wins = [share(after, f"bot_{at + 1}_wins").estimate for at in range(len(bots))]
    span = " to ".join(dict.fromkeys(rough(pick(wins), SHARE) for pick in (min, max)))
    given = _given(bots)
    games = counted(after.matchup.games, "fresh game" if given else "game")
    if found.outcome == "not enough":
        weakest = bots[wins.index(min(wins))]
        most = f"Even with {people.head_start(weakest)}, {weakest.name} wins {rough(min(wins), SHARE)} of games."
        return Verdict(f"No head start is enough. {most}", "Change who sits where, or the rules.")
    result = f"{'Then everybody' if given else 'Everybody'} wins {span} of {games}; {fair_share(after):.0%} is fair."
    if found.outcome == "misses":
        nearest = f"The best guess: {given}." if given else "The best guess is to play without."
        return Verdict(f"No head start that was checked brings everybody within {_POINTS}. {nearest} {result}")
    doubt = f"These games are too few to be sure that all are within {_POINTS}." * (found.outcome == "near")
    none = "These games show no need for a head start." if doubt else "Nobody needs a head start."
    return Verdict(f"{f'Head starts: {given}.' if given else none} {result}", doubt and f"{doubt} Try more --games.")


def _for_their_seats(found: Handicap) -> list[Paragraph]:
    """Why one of two equals gets more than the other."""
    players = list(zip(found.given, found.starts, found.after.matchup.bots, strict=True))
    return [
        Paragraph(
            f"{one.name} plays as well as {other.name}, and gets more only for having a worse place at the table."
        )
        for (kind, start, one), (other_kind, other_start, other) in itertools.permutations(players, 2)
        if kind.behaviour == other_kind.behaviour and any(start) and not any(other_start)
    ][:1]


def _trials(found: Handicap) -> Table:
    rows = [
        [
            _given(bots) or "None",
            f"{sample.matchup.games:,}",
            *(rough(share(sample, f"bot_{at + 1}_wins").estimate, SHARE) for at in range(len(bots))),
        ]
        for sample in found.played
        for bots in [sample.matchup.bots]
    ]
    return Table(["Head starts", "Games", *(bot.name for bot in found.after.matchup.bots)], rows)
