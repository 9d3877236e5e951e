"""Tells a game round by round: the deal, the moves, the ring, the scoring and the standings."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from rich.console import Console
from rich.text import Text

from intrigo_balance.catalog.game import AREAS
from intrigo_balance.reporting.render.document import Block, Bullets, Heading, Note
from intrigo_balance.reporting.render.terminal import WIDTH, print_blocks
from intrigo_balance.reporting.render.text import encodable
from intrigo_balance.reporting.replay.ring import draw_ring
from intrigo_balance.reporting.replay.words import (
    card_in,
    ending_in_words,
    family,
    move_in_words,
    result_in_words,
)
from intrigo_balance.rules.records import Outcome, ReplayedGame, ReplayedRound
from intrigo_balance.variant import Variant, describe_changes
from intrigo_balance.variant.wording import counted, listed

# White and black bring a background, or one of them would vanish on any terminal.
_STYLES = {
    "pink": "hot_pink",
    "green": "green3",
    "blue": "dodger_blue1",
    "red": "red1",
    "white": "black on bright_white",
    "black": "bright_white on black",
    "yellow": "gold3",
}
_FAMILY_WORD = re.compile(rf"\b({'|'.join(_STYLES)})[0-9]?\b")
_LEGEND = (
    "Players go by the colour of their family, and yellow cards belong to nobody. The ring shows the full "
    "board, clockwise from the door, with who took each room. What is in (brackets) there lies face down."
)


def print_game(console: Console, game: ReplayedGame, title: str) -> None:
    changes = describe_changes(game.variant, Variant())
    opening: list[Block] = [Heading(title, 1), Note(_LEGEND)]
    if changes:
        opening += [Heading("Rules that differ from the standard game", 3), Bullets(changes)]
    print_blocks(console, opening)
    for played in game.rounds:
        heading = f"── Round {played.number}: {family(played.first_player)} starts "
        _print(console, ["", heading.ljust(WIDTH - 1, "─")], "bold")
        _print(console, ["", *_deal(played), ""])
        _print(console, ["Moves"], "bold")
        _print(console, [*_moves(played), "", *draw_ring(played.scoring, played.slots), ""])
        _print(console, ["Scoring from the door"], "bold")
        _print(console, [*_scoring(played), ""])
        header, *standings = _standings(played)
        _print(console, [header], "bold")
        _print(console, standings)
    _print(console, ["", *_wrapped("", ending_in_words(game))], "bold")


def _print(console: Console, lines: Sequence[str], style: str = "") -> None:
    text = Text(encodable("\n".join(lines), console.encoding), style)
    text.highlight_regex("[─│┌┐└┘├┤]+", "dim")
    for word in _FAMILY_WORD.finditer(text.plain):
        text.stylize(_STYLES[word[1]], *word.span())
    console.print(text, soft_wrap=True)


def _wrapped(lead: str, words: str) -> list[str]:
    """With a hanging indent, and never a break between a slot or a room and its number."""
    tied = re.sub(r"(?<=slot|room) (?=[0-9])", "\xa0", words)
    lines = textwrap.wrap(tied, WIDTH - 1, initial_indent=lead, subsequent_indent=" " * len(lead))
    return [line.replace("\xa0", " ") for line in lines]


def _deal(played: ReplayedRound) -> Iterator[str]:
    rooms = list(enumerate(played.rooms, 1))
    seals = [f"{number}\xa0{room.seal}" for number, room in rooms if room.seal]
    yield from _wrapped("  Seals   ", ", ".join(seals) or "none")
    piles = []
    for amount in sorted({room.ducats for room in played.rooms} - {0}):
        numbers = [number for number, room in rooms if room.ducats == amount]
        piles.append(f"{amount:,} on room{'s' * (len(numbers) > 1)} {listed(numbers)}")
    yield from _wrapped("  Ducats  ", "; ".join(piles) or "none")
    yield ""
    purses = [counted(purse, "ducat") for purse in played.opening_purses]
    for seat, (purse, hand) in enumerate(zip(purses, played.hands, strict=True), 1):
        yield from _wrapped(f"  {family(seat):<6}  {purse:<{max(map(len, purses))}}  holds ", " ".join(hand))


def _moves(played: ReplayedRound) -> Iterator[str]:
    for number, move in enumerate(played.moves, 1):
        yield from _wrapped(f"{number:>4}. {family(move.seat):<6}", move_in_words(move))


def _scoring(played: ReplayedRound) -> Iterator[str]:
    cards = [card_in(slot) for slot in played.slots]
    width = max(map(len, cards))
    for room, scored in enumerate(played.scoring):
        if scored.outcome is Outcome.NOT_SCORED:
            yield f"  The game is won at room {room}, and no later room is scored."
            return
        lead = f"  room {room + 1:>2}  {cards[room - 1]:>{width}} v {cards[room]:<{width}}  "
        yield from _wrapped(lead, result_in_words(scored))


def _standings(played: ReplayedRound) -> Iterator[str]:
    columns = ("ducats", *AREAS, "points")
    yield f"After round {played.number}".ljust(16) + "".join(f"  {column}" for column in columns)
    for seat, (purse, points) in enumerate(zip(played.purses, played.points, strict=True), 1):
        figures = (purse, *(points.get(area, "-") for area in AREAS), sum(points.values()))
        cells = (f"{figure:>{len(column) + 2}}" for figure, column in zip(figures, columns, strict=True))
        yield f"  seat {seat} {family(seat):<7}{''.join(cells)}"
