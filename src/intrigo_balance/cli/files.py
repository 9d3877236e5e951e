"""`check`, `new` and `list`."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from rich.text import Text
from typer import Argument, Option, echo

from intrigo_balance.catalog.aims import NAMED_AIMS
from intrigo_balance.catalog.bot_names import BOT_OPTIONS
from intrigo_balance.catalog.bots import BOTS
from intrigo_balance.catalog.hints import hint
from intrigo_balance.catalog.metrics import metric_families
from intrigo_balance.catalog.words import listed
from intrigo_balance.cli.common import Box, Changes, Common, VariantNames
from intrigo_balance.cli.screen import warn_of, watching
from intrigo_balance.errors import InputError
from intrigo_balance.folders import typed_path
from intrigo_balance.reporting.render.document import Block, Bullets, Heading, Note, Paragraph, Table
from intrigo_balance.reporting.render.terminal import make_console, print_blocks
from intrigo_balance.shell import command_line

if TYPE_CHECKING:
    from intrigo_balance.variant import Variant

SCHEMA_FILE = "intrigo-variant.schema.json"


def check(
    variants: VariantNames,
    as_json: Annotated[bool, Option("--json", help="Print the resolved rules, one line for each variant.")] = False,
    changes: Changes = None,
    box: Box = None,
) -> None:
    """Is this file valid, what does it change, and do its rules work in play?"""
    from intrigo_balance.studies.targets import read_aims
    from intrigo_balance.variant import describe_changes, load_variant, missing_parts

    standard, faults = load_variant("standard", box=box), []
    common, blocks = Common(changes=changes, box=box), list[Block]()
    for source in variants:
        try:
            variant = common.variant(source)
            aims = read_aims(variant, None, variant.parent, common.reference)
        except InputError as error:
            faults.append(error.for_terminal())
            continue
        warn_of(variant)
        if as_json:
            typed = {"aims": variant.aims} if variant.aims else {}
            echo(json.dumps({"name": variant.name, "description": variant.description, **typed, **variant.rules()}))
            continue
        changed, lacking = describe_changes(variant, standard), missing_parts(variant, standard)
        tried, fault = _try_out(variant, standard)
        faults += [fault] if fault else []
        blocks += [Heading(f"{variant.name} {'does not work' if fault else 'is valid'}")]
        blocks += [Bullets(changed) if changed else Paragraph("It changes nothing in the standard rules.")]
        blocks += [Paragraph(f"{listed(each.text for each in aims)}.", "Aims:")] if aims else []
        blocks += [Note(f"The box lacks {listed(lacking)}.")] if lacking else []
        blocks += tried or [Paragraph("A rule fails in play: see the message at the end.")]
    print_blocks(make_console(), blocks)
    if faults:
        raise InputError("\n".join(faults))


def _try_out(variant: "Variant", standard: "Variant") -> tuple[list[Block], str | None]:
    with watching(quiet=False) as progress:
        from intrigo_balance.native.ahead import compile_ahead
        from intrigo_balance.reporting.tryout import tryout_blocks, unwinnable
        from intrigo_balance.rules.written.interpreter import interpreter
        from intrigo_balance.simulation.loop import play
        from intrigo_balance.simulation.runners import core_count
        from intrigo_balance.studies.tryout import try_out

        compile_ahead([play, *[interpreter] * bool(variant.house_rules)], progress, core_count())
        try:
            tryout = try_out(variant, standard)
        except InputError as error:
            return [], str(error)
    return list(tryout_blocks(variant, tryout)), unwinnable(variant, tryout)


def new(
    name: Annotated[str, Argument(metavar="NAME", help="The file to write; .yaml is added if it has no such ending.")],
    extends: Annotated[str, Option(metavar="VARIANT", help="The variant to start from.")] = "standard",
) -> None:
    """Start a commented variant file."""
    from intrigo_balance.variant import load_variant, template, write_json_schema
    from intrigo_balance.variant.finding import find, shipped_folder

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


def list_names(
    topic: Annotated[
        str | None, Argument(metavar="TOPIC", help="variants, rules, bots, aims or metrics; or a rule's name.")
    ] = None,
) -> None:
    """List the shipped variants, the cookbook's rules, the bots, the aims and the metrics."""
    from intrigo_balance.variant import recipes

    if topic in recipes():
        recipe = recipes()[topic]
        echo("".join(f"# {line}\n" for line in (recipe.wish, recipe.note) if line) + recipe.text, nl=False)
        return
    if topic is not None and topic not in _LISTS:
        raise InputError(f"list: there is no topic or rule {topic!r}.{hint(topic, [*_LISTS, *recipes()])}")
    chosen = {name: blocks for name, blocks in _LISTS.items() if topic in (None, name)}
    print_blocks(
        make_console(), [each for name, blocks in chosen.items() for each in (Heading(name.title()), *blocks())]
    )


def _variants() -> list[Block]:
    from intrigo_balance.variant.loading import shipped_descriptions

    return [Table(["Name", "Why play it"], list(shipped_descriptions().items()), "ll")]


def _rules() -> list[Block]:
    from intrigo_balance.variant import recipes

    return [
        Table(["Name", "The wish"], [(each.name, each.wish) for each in recipes().values()], "ll"),
        Note("To play one, write NAME: on under house_rules. To see how it is written: intrigo-balance list NAME"),
    ]


def _bots() -> list[Block]:
    return [
        Table(["Name", "How it plays"], [*BOTS.items(), ("FILE.py:Class", "Your own bot.")], "ll"),
        Table(["Option", "Meaning"], [(each.form, each.meaning) for each in BOT_OPTIONS.values()], "ll"),
        Note("Options chain with colons: --bots search:budget=200:ban=thief"),
    ]


def _aims() -> list[Block]:
    aims = [(name, f"A {'higher' if side > 0 else 'lower'} {metric}.") for name, (metric, side) in NAMED_AIMS.items()]
    return [
        Table(["Name", "Asks for"], aims, "ll"),
        Note('An aim may also be a metric and a goal: rounds=4..5, "hires>=baseline".'),
    ]


def _metrics() -> list[Block]:
    metrics = [(name + (" *" if metric.headline else ""), metric.meaning) for name, metric in metric_families().items()]
    return [
        Table(["Name", "Meaning"], metrics, "ll"),
        Note("* A headline metric. N is a number from 1, CARD an influence card, AREA an area, RULE a written rule."),
    ]


_LISTS: dict[str, Callable[[], list[Block]]] = {
    "variants": _variants,
    "rules": _rules,
    "bots": _bots,
    "aims": _aims,
    "metrics": _metrics,
}
