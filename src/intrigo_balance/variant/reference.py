"""The schema as others read it: a JSON Schema for editors, and a table for the manual."""

from typing import Any

from intrigo_balance.variant.keys import HEADINGS, KINDS, SECTIONS, about, keys_under, values_of
from intrigo_balance.variant.schema import Rules
from intrigo_balance.variant.writing import yaml_value


def json_schema() -> dict[str, Any]:
    """The JSON Schema of a variant file in its plain spelling. The loader is more forgiving."""
    values = {key: {"description": about(key), **kind.json_schema()} for key, kind in KINDS.items()}
    sections = {
        section: _mapping(about(section), {key.partition(".")[2]: values[key] for key in keys_under(section)})
        for section in SECTIONS
    }
    headings = {key: {"description": about(key), "type": "string"} for key in HEADINGS}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Intrigo variant",
        **_mapping("House rules for Intrigo. Give only the keys that change.", headings | sections | values),
    }


def _mapping(description: str, properties: dict[str, Any]) -> dict[str, Any]:
    # To other YAML readers, an empty file or section is null.
    return {
        "description": description,
        "type": ["object", "null"],
        "properties": properties,
        "additionalProperties": False,
    }


def keys_table() -> str:
    """Every key as a row of a Markdown table."""
    defaults = {key: f"`{yaml_value(value)}`" for key, value in values_of(Rules()).items()}
    rows = [("Key", "Standard", "Allowed", "Meaning"), ("---",) * 4]
    rows += [(f"`{key}`", "", "text", about(key)) for key in HEADINGS]
    rows += [(f"`{key}`", defaults.get(key, ""), kind.allowed, about(key)) for key, kind in KINDS.items()]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
