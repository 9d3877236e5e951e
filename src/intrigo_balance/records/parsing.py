"""From lines to JSON objects: one a line, or spread over many, alone or in one list."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from intrigo_balance.catalog.words import quoted
from intrigo_balance.records.faults import Fault, RecordError
from intrigo_balance.records.fields import check_format
from intrigo_balance.records.lines import MAX_GAME_MB, MAX_GAME_SIZE, place_in, read_lines

MAX_NESTING = 20
MAX_DIGITS = 100

# Strings are matched only to be skipped. An unclosed one ends with its line, which keeps the scan linear.
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|([\[{])|([\]}])')
_BETWEEN_GAMES = re.compile(r"[\s,\[\]]*")
_OPENS_A_GAME = re.compile(r'\{.*"(?:format|rounds)"\s*:')
_HINTS = (
    (re.compile(r".*[‘’“”„«»']"), 'use straight double quotes (")'),
    (re.compile(r",?\s*[\]}]"), "look for a comma too many, or a wrong bracket"),
    (re.compile(r"#|//|/\*"), "JSON has no comments"),
)


@dataclass
class _GameText:
    line: int
    column: int
    pieces: list[str] = field(default_factory=list)
    size: int = 0
    depth: int = 0
    deepest: int = 0

    def take(self, line: str, start: int) -> int:
        """Adds `line` from `start` up to the bracket that closes the game, and returns where that is."""
        end = len(line)
        for token in _STRING_OR_BRACKET.finditer(line, start):
            if token.lastindex:
                self.depth += 1 if token[1] else -1
                self.deepest = max(self.deepest, self.depth)
                if self.depth == 0:
                    end = token.end()
                    break
        self.pieces.append(line[start:end])
        self.size += end - start + 1
        return end


def parse_file(path: Path) -> Iterator[tuple[int, dict[str, Any] | RecordError]]:
    """Each record with its first line. An unreadable one gives its error, so that the rest can be read."""
    game: _GameText | None = None
    for number, line in read_lines(path):
        # A game that was cut short must not swallow those on the lines below it.
        if game and _OPENS_A_GAME.match(line):
            yield game.line, _parsed(game, path)
            game = None
        column = 0
        while game or (column := _skip_gap(line, column)) < len(line):
            if not game and line[column] != "{":
                cause = f"expected a game, which starts with '{{', not {quoted(line[column:])}"
                yield number, RecordError(f"{place_in(path, number)}: {cause}")
                break
            game = game or _GameText(number, column)
            column = game.take(line, column)
            if game.size > MAX_GAME_SIZE + 1:
                raise RecordError(f"{place_in(path, game.line)}: too long: a game may hold {MAX_GAME_MB} MB")
            if game.depth > 0:
                break
            yield game.line, _parsed(game, path)
            game = None
    if game:
        yield game.line, _parsed(game, path)


def _skip_gap(line: str, column: int) -> int:
    gap = _BETWEEN_GAMES.match(line, column)
    return gap.end() if gap else column


def _parsed(game: _GameText, path: Path) -> dict[str, Any] | RecordError:
    try:
        if game.deepest > MAX_NESTING:
            raise Fault(f"brackets are nested more than {MAX_NESTING} deep")
        text = "\n".join(game.pieces).rstrip()
        record = json.loads(text, object_pairs_hook=_without_repeats, parse_int=_integer, strict=False)
        check_format(record)
    except Fault as fault:
        return RecordError(f"{place_in(path, game.line)}: {fault}")
    except json.JSONDecodeError as error:
        return _syntax_error(error, game, path)
    return record


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for key, value in pairs:
        if key in entries:
            raise Fault(f"the key {quoted(key)} is given twice; keep one")
        entries[key] = value
    return entries


def _integer(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise Fault(f"a number has more than {MAX_DIGITS} digits")
    return int(digits)


def _syntax_error(error: json.JSONDecodeError, game: _GameText, path: Path) -> RecordError:
    rest = error.doc[error.pos : error.pos + 30]
    if not rest or error.msg.startswith("Unterminated"):
        cause = "the game that starts here is cut short, or lacks a closing bracket or quote"
        return RecordError(f"{place_in(path, game.line)}: {cause}")
    column = error.colno + (game.column if error.lineno == 1 else 0)
    hint = next((hint for sign, hint in _HINTS if sign.match(rest)), error.msg.lower().removesuffix(" at"))
    place = place_in(path, game.line + error.lineno - 1)
    return RecordError(f"{place}, column {column}: not valid JSON at {quoted(rest)}: {hint}")
