"""Quotes on a command line. Only double ones work in every shell: cmd.exe passes single ones on."""

import os
import re
from collections.abc import Iterable

_PLAIN = re.compile(r"[\w@%+=:,./-]+")
_QUOTED = re.compile(r"(--[\w-]+=)?(?:'([^']*)'|\"([^\"]*)\"|‘([^’]*)’|“([^”]*)”)")


def command_line(words: Iterable[object], windows: bool = os.name == "nt") -> str:
    """A command to copy into this machine's shell."""
    return " ".join(word if _PLAIN.fullmatch(word) else _quoted(word, windows) for word in map(str, words))


def _quoted(word: str, windows: bool) -> str:
    if windows:  # a backslash is special only before a quote, the closing one included
        return '"' + re.sub(r'(\\*)("|\Z)', lambda found: found[1] * 2 + found[2].replace('"', '\\"'), word) + '"'
    return '"' + re.sub(r'(["$`\\])', r"\\\1", word) + '"'


def unquoted(argument: str) -> str:
    """Without the quotes that a shell has left round it, or round the value of `--option=value`."""
    found = _QUOTED.fullmatch(argument)
    if not found or os.path.lexists(argument):
        return argument
    return "".join(filter(None, found.groups()))
