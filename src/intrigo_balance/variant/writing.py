"""Variant files that the tool writes: the starter file, and files for rules that it found."""

import contextlib
import textwrap
from collections.abc import Iterator, Mapping, Sequence

from intrigo_balance.variant.faults import Place, VariantError
from intrigo_balance.variant.finding import STANDARD
from intrigo_balance.variant.keys import (
    ALL_PILES,
    KINDS,
    PILE_KEYS,
    SECTIONS,
    SHIFT,
    about,
    nested,
    values_of,
)
from intrigo_balance.variant.layer import read_layer
from intrigo_balance.variant.loading import load_variant
from intrigo_balance.variant.wording import one_line

_WIDTH = 100


def yaml_value(value: object) -> str:
    """A rule's value as it is written in a file."""
    if isinstance(value, tuple):
        return str(list(value))
    return str(value).lower()


def template(name: str, extends: str = STANDARD, schema: str | None = None) -> str:
    """A starter file that changes nothing, with every rule ready to be switched on."""
    shown = load_variant(STANDARD)
    with contextlib.suppress(VariantError):  # A path is meant from the new file's folder, not from here.
        shown = load_variant(extends)
    lines = [f"# yaml-language-server: $schema={_printable(schema)}"] if schema else []
    lines += _comment(
        "A house rule for Intrigo. To change a rule, remove the # in front of it and edit its value. "
        f"The values shown are those of {shown.label}. Indent with spaces."
    )
    lines += _headings(name, "", extends)
    values = values_of(shown)
    values |= {ALL_PILES: values[PILE_KEYS[0]], SHIFT: 0}
    for key, indent, line in _rule_lines(values):
        if key in SECTIONS:
            lines += ["", *_comment(about(key)), line]
        else:
            lines += [] if indent else [""]
            if key not in PILE_KEYS:
                lines += _comment(f"{about(key)} Allowed: {KINDS[key].allowed}.", indent)
            lines.append(f"{indent}#{line}")
    return "\n".join(lines) + "\n"


def variant_text(
    *, name: str, description: str, extends: str, changes: Mapping[str, object], comments: Sequence[str] = ()
) -> str:
    """A file that makes `changes` to `extends`, under `comments`, with each rule explained."""
    layer = read_layer(changes, Place("changes"))
    if layer.faults:
        raise VariantError(*layer.faults)
    # Comments are not wrapped, since one may be a command to copy.
    lines = [f"# {_printable(line)}".rstrip() for text in comments for line in text.splitlines() or [""]]
    lines += _headings(name, description, extends)
    for key, indent, line in _rule_lines({key: layer.settings[key] for key in KINDS if key in layer.settings}):
        lines += [] if indent else [""]
        lines += [line] if key in SECTIONS else [*_comment(about(key), indent), indent + line]
    return "\n".join(lines) + "\n"


def _rule_lines(values: Mapping[str, object]) -> Iterator[tuple[str, str, str]]:
    """The key, the indenting and the text of each line."""
    for top, value in nested(values).items():
        if top in SECTIONS:
            yield top, "", f"{top}:"
            yield from ((f"{top}.{name}", "  ", f"{name}: {yaml_value(each)}") for name, each in value.items())
        else:
            yield top, "", f"{top}: {yaml_value(value)}"


def _headings(name: str, description: str, extends: str) -> list[str]:
    texts = {"name": one_line(name), "description": one_line(description), "extends": extends}
    return [f"{key}: {_yaml_text(text)}" for key, text in texts.items()]


def _yaml_text(text: str) -> str:
    """Quoted, with every character escaped that loading would tidy away or refuse."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + "".join(char if char.isprintable() else f"\\U{ord(char):08X}" for char in escaped) + '"'


def _comment(text: str, indent: str = "") -> list[str]:
    start = f"{indent}# "
    return textwrap.wrap(_printable(text), _WIDTH, initial_indent=start, subsequent_indent=start)


def _printable(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text)
