"""The schema as a JSON Schema, with which editors check a variant file."""

import json
from pathlib import Path
from typing import Any

from intrigo_balance.variant.cards import NEW_NAME_PATTERN
from intrigo_balance.variant.keys import (
    AIMS,
    HEADINGS,
    KINDS,
    SECTIONS,
    TRAITS,
    about,
    is_section,
    keys_under,
    kind_of,
)
from intrigo_balance.variant.written import HOUSE_RULES, PARTS, TABLES

_TITLE = "Intrigo variant"


def json_schema() -> dict[str, Any]:
    """The JSON Schema of a variant file in its plain spelling. The loader is more forgiving."""
    cards = [key for card in keys_under("cards") for key in (card, *keys_under(card))]
    schema = _mapping(
        "House rules for Intrigo. Give only the keys that change.",
        {key: _schema(key) for key in (*HEADINGS, *SECTIONS, *KINDS, *cards)},
        {rf"^costs\.{NEW_NAME_PATTERN}$": _schema("costs.new"), rf"^cards\.{NEW_NAME_PATTERN}$": _schema("cards.new")}
        | {rf"^cards\.{NEW_NAME_PATTERN}\.{trait}$": _schema(f"cards.new.{trait}") for trait in TRAITS},
    )
    return {"$schema": "http://json-schema.org/draft-07/schema#", "title": _TITLE, **schema}


def write_json_schema(path: Path) -> None:
    """An earlier release's schema is replaced, since editors would mark newer keys as wrong. Other files stay."""
    if not path.exists() or (path.is_file() and f'\n "title": "{_TITLE}",'.encode() in path.read_bytes()):
        path.write_text(json.dumps(json_schema(), indent=1) + "\n", encoding="utf-8")


def _schema(key: str) -> dict[str, Any]:
    if key == AIMS:
        return {"description": about(key), "type": ["array", "string"], "items": {"type": "string"}}
    if key in HEADINGS:
        return {"description": about(key), "type": "string"}
    if key == HOUSE_RULES:
        parts = {part: {"description": meaning, **kind.json_schema()} for part, (kind, meaning) in PARTS.items()}
        parts |= {part: _mapping(PARTS[part][1], {}, {"": PARTS[part][0].json_schema()}) for part in TABLES}
        switch = {"enum": [True, False, "on", "off"]}
        return _mapping(about(key), {}, {r"^\w+$": {"anyOf": [switch, _mapping("A written rule.", parts, {})]}})
    if not is_section(key):
        return {"description": about(key), **kind_of(key).json_schema()}
    new_cards = {f"^{NEW_NAME_PATTERN}$": _schema(f"{key}.new")} if key in ("cards", "costs") else {}
    return _mapping(about(key), {each.rpartition(".")[2]: _schema(each) for each in keys_under(key)}, new_cards)


def _mapping(description: str, properties: dict[str, Any], by_pattern: dict[str, Any]) -> dict[str, Any]:
    # To other YAML readers, an empty file or section is null.
    return {
        "description": description,
        "type": ["object", "null"],
        "properties": properties,
        **({"patternProperties": by_pattern} if by_pattern else {}),
        "additionalProperties": False,
    }
