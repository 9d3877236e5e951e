"""Variant files that the tool writes: the starter file, and files for rules that it found."""

import contextlib
import textwrap
from collections.abc import Iterator, Mapping, Sequence

from intrigo_balance.catalog.text import one_line
from intrigo_balance.language import HOOKS
from intrigo_balance.variant.faults import Place, VariantError
from intrigo_balance.variant.finding import STANDARD
from intrigo_balance.variant.keys import (
    AIMS,
    ALL_CARDS,
    ALL_PILES,
    PILE_KEYS,
    SHIFT,
    TRAITS,
    about,
    card_of,
    in_file_order,
    is_section,
    kind_of,
    nested,
    trait_of,
    unset_value,
    values_of,
)
from intrigo_balance.variant.layer import read_layer
from intrigo_balance.variant.loading import load_variant
from intrigo_balance.variant.written import HOUSE_RULES, is_switch, is_written, parts_of

_WIDTH = 100
_EXAMPLE = """\
pity: on
last_room:
  says: Whoever wins the last room before the door takes {bonus} more ducats.
  numbers: {bonus: 2}
  room_won: |
    if room == rooms[-1]:
        pay(bank, player, bonus)
"""


def yaml_value(value: object) -> str:
    """A rule's value as it is written in a file."""
    if isinstance(value, tuple):
        return f"[{', '.join(_yaml_text(item) if isinstance(item, str) else yaml_value(item) for item in value)}]"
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
    lines += ["", *_comment(about(AIMS)), f"#{AIMS}: [shorter]"]
    # Most cards have the same plain values, which would bury the rest.
    values = {
        key: value
        for key, value in values_of(shown).items()
        if not is_written(key) and (trait_of(key) in ("", "power") or value != unset_value(key))
    }
    values |= {ALL_PILES: values[PILE_KEYS[0]], SHIFT: 0}
    for key, indent, line in _rule_lines(nested(values)):
        lines += [] if indent else [""]
        if not card_of(key):
            allowed = "" if is_section(key) else f" Allowed: {kind_of(key).allowed}."
            lines += _comment(about(key) + allowed, indent)
        lines.append(indent + line if is_section(key) else f"{indent}#{line}")
        lines += _card_help() if key == "cards" else []
    lines += ["", *_comment(f"{about(HOUSE_RULES)} `intrigo-balance list rules` shows those."), f"{HOUSE_RULES}:"]
    lines += [f"  # {line}" for line in _EXAMPLE.splitlines()]
    return "\n".join(lines) + "\n"


def _card_help() -> list[str]:
    lines = _comment("Each card takes these keys, indented under its name:", "  ")
    for trait, rule in TRAITS.items():
        standard = "" if trait == "power" else f" Standard: {yaml_value(unset_value(f'{ALL_CARDS}.{trait}'))}."
        lines += _comment(f"- {trait}: {rule.about} Allowed: {rule.kind.allowed}.{standard}", "  ", hanging="  ")
    return lines + _comment(
        "The name 'all' sets a key for every card. A new card looks like 'bishop: {power: claim_room}', "
        "with 'bishop: [2, 3]' under costs.",
        "  ",
    )


def variant_text(
    *,
    name: str,
    description: str,
    extends: str,
    changes: Mapping[str, object],
    aims: Sequence[str] = (),
    comments: Sequence[str] = (),
) -> str:
    """A file that makes `changes` to `extends`, under `comments`, with each rule explained."""
    layer = read_layer(changes, Place("changes"))
    if layer.faults:
        raise VariantError(*layer.faults)
    # Comments are not wrapped, since one may be a command to copy.
    lines = [f"# {_printable(line)}".rstrip() for text in comments for line in text.splitlines() or [""]]
    lines += _headings(name, description, extends)
    lines += [f"{AIMS}: [{', '.join(map(_yaml_text, aims))}]"] if aims else []
    tree = nested({key: layer.settings[key] for key in in_file_order(layer.settings)})
    for card in layer.cards:
        tree.setdefault("cards", {}).setdefault(card, {})
    for key, indent, line in _rule_lines(tree):
        lines += [] if indent else [""]
        lines += (
            [indent + line] if is_section(key) or is_written(key) else [*_comment(about(key), indent), indent + line]
        )
    return "\n".join(lines) + "\n"


def _rule_lines(tree: Mapping[str, object], section: str = "") -> Iterator[tuple[str, str, str]]:
    """The key, the indenting and the text of each line."""
    indent = "  " * section.count(".")
    for name, value in tree.items():
        if isinstance(value, Mapping):
            yield section + name, indent, f"{name}:"
            yield from _rule_lines(value, f"{section}{name}.")
        elif isinstance(value, str) and parts_of(section + name)[1] in HOOKS:
            yield section + name, indent, f"{name}: |\n" + textwrap.indent(value.rstrip(), f"{indent}  ")
        elif isinstance(value, str) and is_written(section + name):
            yield section + name, indent, f"{name}: {_yaml_text(value)}"
        elif is_switch(section + name):
            yield section + name, indent, f"{name}: {'on' if value else 'off'}"
        else:
            yield section + name, indent, f"{name}: {yaml_value(value)}"


def _headings(name: str, description: str, extends: str) -> list[str]:
    texts = {"name": one_line(name), "description": one_line(description), "extends": extends}
    return [f"{key}: {_yaml_text(text)}" for key, text in texts.items()]


def _yaml_text(text: str) -> str:
    """Quoted, with every character escaped that loading would tidy away or refuse."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + "".join(char if char.isprintable() else f"\\U{ord(char):08X}" for char in escaped) + '"'


def _comment(text: str, indent: str = "", hanging: str = "") -> list[str]:
    start = f"{indent}# "
    return textwrap.wrap(_printable(text), _WIDTH, initial_indent=start, subsequent_indent=start + hanging)


def _printable(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text)
