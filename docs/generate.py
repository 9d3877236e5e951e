"""Rewrites the tables of the manual that are generated from the code."""

import itertools
import re
from pathlib import Path

from intrigo_balance.catalog.bots import BOT_OPTIONS
from intrigo_balance.catalog.metrics import metric_families
from intrigo_balance.variant import keys_table, recipes


def metrics_table():
    lines = ["| Metric | Meaning | Unit | Margin |", "|---|---|---|--:|"]
    for name, metric in metric_families().items():
        shown = f"**`{name}`**" if metric.headline else f"`{name}`"
        lines.append(f"| {shown} | {metric.meaning} | {metric.unit} | {metric.margin:g} |")
    return "\n".join(lines)


def bot_options_table():
    rows = (f"| `{option.form}` | {option.meaning} |" for option in BOT_OPTIONS.values())
    return "\n".join(["| Option | Meaning |", "|---|---|", *rows])


def cookbook():
    parts = []
    for topic, group in itertools.groupby(recipes().values(), key=lambda recipe: recipe.topic):
        parts.append(f"## {topic}")
        for recipe in group:
            parts += [f"**“{recipe.wish}”** {recipe.note}".strip(), f"```yaml\n{recipe.text}```"]
    return "\n\n".join(parts)


TABLES = {"recipes": cookbook, "keys": keys_table, "metrics": metrics_table, "bot options": bot_options_table}


def refreshed(text):
    def table(match):
        return f"<!-- generated: {match[1]} -->\n{TABLES[match[1]]().strip()}\n<!-- end generated -->"

    return re.sub(r"<!-- generated: ([\w ]+) -->.*?<!-- end generated -->", table, text, flags=re.DOTALL)


if __name__ == "__main__":
    for page in Path(__file__).parent.glob("*.md"):
        page.write_text(refreshed(page.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
