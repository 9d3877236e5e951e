"""Rewrites the tables of the manual that are generated from the code."""

import re
from pathlib import Path

from intrigo_balance.catalog.bots import KINDS as BOT_KINDS
from intrigo_balance.catalog.effort import EFFORTS
from intrigo_balance.catalog.game import INFLUENCE_CARDS
from intrigo_balance.catalog.metrics import metric_families
from intrigo_balance.variant import keys
from intrigo_balance.variant.schema import Rules
from intrigo_balance.variant.writing import yaml_value
from intrigo_balance.variant.written import HOUSE_RULES


def table(heads, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows))


def keys_table():
    traits = [f"cards.CARD.{trait}" for trait in keys.TRAITS]
    values = keys.values_of(Rules()) | {key: keys.unset_value(key) for key in traits}
    standard = {key: f"`{yaml_value(value)}`" for key, value in values.items()}
    standard |= {"cards.CARD.power": "as printed", "costs.CARD": standard["costs.thief"]}
    piles = [f"costs.{card}" for card in INFLUENCE_CARDS]  # one row stands for them all
    rows = [(f"`{key}`", "", "a list" if key == keys.AIMS else "text", keys.about(key)) for key in keys.HEADINGS]
    for key in keys.in_file_order([*(key for key in keys.KINDS if key not in piles), *traits, "costs.CARD"]):
        meaning = "A card's prices, from the top of its pile." if key == "costs.CARD" else keys.about(key)
        allowed = keys.kind_of(key).allowed.replace("a whole number from ", "").replace("whole numbers", "numbers")
        rows.append((f"`{key}`", standard.get(key, ""), allowed, meaning))
        if key == traits[-1]:
            rows.append((f"`{keys.ALL_CARDS}`", "", "the keys of a card", keys.about(keys.ALL_CARDS)))
    rows.append((f"`{HOUSE_RULES}`", "", "rules by name", keys.about(HOUSE_RULES)))
    return table(["Key", "Standard", "Allowed", "Meaning"], rows)


def headline_table():
    rows = [
        (f"`{name}`", metric.meaning, f"{metric.margin:.0%}" if metric.unit == "share" else f"{metric.margin:g}")
        for name, metric in metric_families().items()
        if metric.headline
    ]
    return table(["Metric", "Meaning", "Margin"], rows)


def efforts_table():
    def size(effort):
        return f"{effort.games:,} games in {effort.groups} groups"

    rows = [(f"`{each.name}`", size(each), size(EFFORTS[each.name])) for each in BOT_KINDS["expert"].efforts]
    return table(["`--effort`", "With an `expert`", "With other bots"], rows)


TABLES = {"keys": keys_table, "headline metrics": headline_table, "efforts": efforts_table}


def refreshed(text):
    def generated(match):
        return f"<!-- generated: {match[1]} -->\n{TABLES[match[1]]()}\n<!-- end generated -->"

    return re.sub(r"<!-- generated: ([\w ]+) -->.*?<!-- end generated -->", generated, text, flags=re.DOTALL)


if __name__ == "__main__":
    for page in Path(__file__).parent.glob("*.md"):
        page.write_text(refreshed(page.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
