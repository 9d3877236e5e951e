"""The pages to which large findings link: a typical game each, told as `replay` tells it."""

import functools
import io
from collections.abc import Callable, Iterable
from typing import Any

from rich.console import Console

from intrigo_balance.analysis.findings import Findings
from intrigo_balance.catalog.words import listed
from intrigo_balance.records import check_record
from intrigo_balance.reporting import words
from intrigo_balance.reporting.render.document import Code, Link, Report
from intrigo_balance.reporting.render.page import to_page
from intrigo_balance.reporting.replay.rounds import print_game
from intrigo_balance.studies.compare import Comparison


def links(comparison: Comparison, findings: Findings) -> dict[int, Link]:
    """By the place of each of its changes that has a game."""
    own = [each.findings for each in comparison.assessments]
    place = next((at for at, each in enumerate(own) if each is findings and at < len(comparison.examples)), None)
    games = {} if place is None else comparison.examples[place].games
    found = ((at, games.get(each.metric.name)) for at, each in enumerate(findings.changes))
    return {at: Link(f"See game {game}.", _file(comparison, place or 0, game)) for at, game in found if game}


def typical_pages(comparison: Comparison) -> dict[str, Callable[[], Iterable[str]]]:
    pages: dict[str, Callable[[], Iterable[str]]] = {}
    for place, (assessment, found) in enumerate(zip(comparison.assessments, comparison.examples, strict=False)):
        findings = assessment.findings
        for game, record in found.records.items():
            shown = listed(words.gist_of(e) for e in findings.changes if found.games.get(e.metric.name) == game)
            title, about = f"Game {game} of {findings.label}", f"Typical of: {shown}. One game proves nothing."
            pages[_file(comparison, place, game)] = functools.partial(_page, record, title, about)
    return pages


def _file(comparison: Comparison, place: int, game: int) -> str:
    return f"typical/{f'variant_{place + 1}_' * (len(comparison.variants) > 1)}game_{game}.html"


def _page(record: dict[str, Any], title: str, about: str) -> list[str]:
    text = io.StringIO()
    print_game(Console(file=text, width=80, color_system=None, markup=False), check_record(record, title), title)
    return [to_page(Report(title, about, [Code(text.getvalue().partition("\n")[2])]), {})]
