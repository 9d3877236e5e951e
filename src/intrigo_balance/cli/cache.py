"""`cache`."""

from typing import Annotated

from typer import Option

from intrigo_balance.folders import CACHE_VARIABLE, cache_folder
from intrigo_balance.reporting.render.document import Block, Code, Note, Paragraph, Table
from intrigo_balance.reporting.render.terminal import make_console, print_blocks


def cache(
    clear: Annotated[bool, Option("--clear", help="Delete all of it, unless a job is running.")] = False,
    clear_unfinished: Annotated[
        bool, Option("--clear-unfinished", help="Delete only what stopped runs left, such as your own bots' games.")
    ] = False,
) -> None:
    """Show or clear the cache of compiled code, prepared bots and games."""
    from intrigo_balance.cache import SHELVES, SIZE_VARIABLE, contents, drop, size_bound

    blocks: list[Block] = []
    if clear or clear_unfinished:
        is_cleared = drop(each.folder for each in contents() if clear or each.folder.startswith("work/"))
        blocks.append(Paragraph("Cleared." if is_cleared else "Not cleared, since a running job is using it."))
    stored = contents()
    sizes = {
        name: sum(each.size for each in stored if each.folder.startswith(shelf)) for shelf, name in SHELVES.items()
    }
    blocks += [
        Code(str(cache_folder())),
        Table(["What", "Size"], [(name, f"{size / 1e6:,.1f} MB") for name, size in sizes.items()]),
        Note(
            f"Beyond {size_bound() / 1e6:,.0f} MB, what has gone unused for longest is dropped. "
            f"{SIZE_VARIABLE} sets that bound, and {CACHE_VARIABLE} moves the folder."
        ),
    ]
    print_blocks(make_console(), blocks)
