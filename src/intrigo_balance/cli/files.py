"""`check`, `new` and `list`, which answer at once and play no games."""

import json
import os
from pathlib import Path
from typing import Annotated

from rich.text import Text
from typer import Argument, Option, echo

from intrigo_balance.catalog.aims import NAMED_AIMS
from intrigo_balance.catalog.bots import BOT_OPTIONS, BOTS
from intrigo_balance.catalog.metrics import metric_families
from intrigo_balance.cli.common import Box, Changes, Common, VariantNames
from intrigo_balance.cli.screen import warn_of
from intrigo_balance.errors import InputError
from intrigo_balance.folders import typed_path
from intrigo_balance.reporting.render.document import Block, Bullets, Heading, Note, Paragraph, Table
from intrigo_balance.reporting.render.terminal import make_console, print_blocks
from intrigo_balance.shell import command_line
from intrigo_balance.studies.targets import read_aims
from intrigo_balance.variant import (
    describe_changes,
    load_variant,
    missing_parts,
    shipped_variants,
    template,
    write_json_schema,
)
from intrigo_balance.variant.finding import find, shipped_folder
from intrigo_balance.variant.wording import listed

SCHEMA_FILE = "intrigo-variant.schema.json"


def check(
    variants: VariantNames,
    as_json: Annotated[bool, Option("--json", help="Print the resolved rules, one line for each variant.")] = False,
    changes: Changes = None,
    box: Box = None,
) -> None:
    """Is this file valid, and what does it change?"""
    standard, faults = load_variant("standard", box=box), []
    common, blocks = Common(changes=changes, box=box), list[Block]()
    for source in variants:
        try:
            variant = common.variant(source)
            aims = read_aims(variant, None, variant.parent, common.reference)
        except InputError as error:
            faults.append(str(error))
            continue
        warn_of(variant)
        if as_json:
            typed = {"aims": variant.aims} if variant.aims else {}
            echo(json.dumps({"name": variant.name, "description": variant.description, **typed, **variant.rules()}))
            continue
        changed, lacking = describe_changes(variant, standard), missing_parts(variant, standard)
        blocks += [Heading(f"{variant.name} is valid")]
        blocks += [Bullets(changed) if changed else Paragraph("It changes nothing in the standard rules.")]
        blocks += [Paragraph(f"{listed(each.text for each in aims)}.", "Aims:")] if aims else []
        blocks += [Note(f"The box lacks {listed(lacking)}.")] if lacking else []
    print_blocks(make_console(), blocks)
    if faults:
        raise InputError("\n".join(faults))


def new(
    name: Annotated[str, Argument(metavar="NAME", help="The file to write; .yaml is added if it has no such ending.")],
    extends: Annotated[str, Option(metavar="VARIANT", help="The variant to start from.")] = "standard",
) -> None:
    """Start a commented variant file."""
    if not Path(name).name.strip(". "):
        raise InputError("new needs a name for the file, such as: intrigo-balance new our_rules")
    path = typed_path(name if name.lower().endswith((".yaml", ".yml")) else f"{name}.yaml")
    load_variant(extends)
    if (base := find(extends, Path()).path).parent != shipped_folder():
        extends = _as_seen_from(path.parent, base)  # `extends` is read relative to the file that holds it
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(template(path.stem, extends, schema=f"./{SCHEMA_FILE}"))
        write_json_schema(path.with_name(SCHEMA_FILE))
    except FileExistsError as error:
        raise InputError(f"{error.filename} exists already, and is left as it is. Choose another name.") from None
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
    command = command_line(["intrigo-balance", "run", path])
    make_console().print(Text(f"Wrote {path}. Edit it, then try: {command}"), soft_wrap=True)


def _as_seen_from(folder: Path, file: Path) -> str:
    try:
        return Path(os.path.relpath(os.path.realpath(file), os.path.realpath(folder))).as_posix()
    except ValueError:  # on Windows, no relative path leads to another drive
        return file.absolute().as_posix()


def list_names() -> None:
    """List the shipped variants, the bots, the aims and the metrics."""
    metrics = [(name + (" *" if metric.headline else ""), metric.meaning) for name, metric in metric_families().items()]
    aims = [(name, f"A {'higher' if side > 0 else 'lower'} {metric}.") for name, (metric, side) in NAMED_AIMS.items()]
    print_blocks(
        make_console(),
        [
            Heading("Variants"),
            Table(["Name", "Why play it"], [(each.label, each.description) for each in shipped_variants()], "ll"),
            Heading("Bots"),
            Table(["Name", "How it plays"], [*BOTS.items(), ("FILE.py:Class", "Your own bot.")], "ll"),
            Table(["Option", "Meaning"], [(each.form, each.meaning) for each in BOT_OPTIONS.values()], "ll"),
            Note("Options chain with colons: --bots search:budget=200:ban=thief"),
            Heading("Aims"),
            Table(["Name", "Asks for"], aims, "ll"),
            Note('An aim may also be a metric and a goal: rounds=4..5, "hires>=baseline".'),
            Heading("Metrics"),
            Table(["Name", "Meaning"], metrics, "ll"),
            Note("* A headline metric. N is a number from 1, CARD an influence card, and AREA an area."),
        ],
    )
