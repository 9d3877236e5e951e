"""The options of every command that plays games, and the steps from those to a written report.

Here and in the commands, whatever is slow to import waits until it is needed, so that `--help` answers at once.
"""

import dataclasses
import functools
import inspect
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

import intrigo_balance as api
from intrigo_balance.catalog.bot_names import parse_bots
from intrigo_balance.catalog.bots import DEFAULT_BOTS
from intrigo_balance.catalog.effort import effort_named
from intrigo_balance.cli import typed
from intrigo_balance.cli.screen import report_on

if TYPE_CHECKING:
    from intrigo_balance.api.common import Options
    from intrigo_balance.api.result import Result
    from intrigo_balance.cli.watch import Watch
    from intrigo_balance.variant import Variant

VariantName = Annotated[str, Argument(metavar="VARIANT", help="A YAML file, or a shipped variant's name.")]
VariantNames = Annotated[list[str], Argument(metavar="VARIANT...", help="YAML files, or shipped variants' names.")]
BaselineName = Annotated[
    str | None,
    Option(metavar="VARIANT|none", help="What to compare with. Default: the variant that it extends."),
]
Changes = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Change a rule of the variant, not of the baseline."),
]
Box = Annotated[str | None, Option(metavar="FILE", help="Your own box's prices and ducats, in place of standard.")]


@dataclasses.dataclass(frozen=True)
class Common:
    effort: Annotated[str, Option(metavar="quick|normal|thorough", help="How much to play, and to practise first.")] = (
        "normal"
    )
    games: Annotated[str | None, Option(metavar="N", help="Games for each variant or matchup, such as 10k.")] = None
    seed: Annotated[str, Option(metavar="N", help="Drives the deals and the bots' luck.")] = "0"
    bots: Annotated[
        str,
        Option(metavar="SPEC[,SPEC...]", help="One bot for all seats, or one for each, as in Anna=expert,Ben=casual."),
    ] = DEFAULT_BOTS
    seating: Annotated[
        str | None, Option(metavar="rotate|fixed", help="fixed: the first bot always sits in seat 1, and so on.")
    ] = None
    focus: Annotated[
        list[str] | None, Option(metavar="METRIC", help="Put this figure first, with its own chart. May be repeated.")
    ] = None
    changes: Changes = None
    set_all: Annotated[list[str] | None, Option(metavar="KEY=VALUE", help="Change a rule of the baseline too.")] = None
    box: Box = None
    out: Annotated[str | None, Option(metavar="DIR", help="The report's folder. Default: under reports/.")] = None
    csv: Annotated[str, Option(metavar="standard|excel", help="excel: semicolons and decimal commas.")] = "standard"
    jobs: Annotated[str | None, Option(metavar="N", help="Threads on this machine. Default: all cores.")] = None
    cluster: Annotated[str | None, Option(metavar="ADDRESS", help="A Dask scheduler to play the games.")] = None
    quiet: Annotated[bool, Option("--quiet", help="No progress bar and no summary.")] = False

    def variant(self, source: str, vary: Sequence[str] | None = None) -> "Variant":
        from intrigo_balance.variant import VariantError

        changes = typed.settings(self.changes, "--set")
        try:
            variant = self._load(source, changes)
        except VariantError:
            if not vary:
                raise
            from intrigo_balance.studies.grid import other_halves

            variant = self._load(source, other_halves(changes, vary) | changes)
        parse_bots(self.bots, variant.players, variant.label)
        return variant

    def reference(self, source: str) -> "Variant":
        """One that an aim or a target names. It takes --box and --set-all, as a baseline does."""
        return self._load(source, {})

    def baseline(self, named: str | None, first_source: str) -> "Variant | None":
        from intrigo_balance.api.variants import default_baseline

        if named is not None:
            return None if named.strip().lower() == "none" else self._load(named, {})
        first = api.load_variant(first_source, box=self.box)
        against = default_baseline(self._changed(first, typed.settings(self.changes, "--set")))
        # --set-all alone changes standard and its baseline alike, which leaves nothing to compare.
        return self._changed(against, {}) if against and (first.parent or self.changes) else None

    def _load(self, source: str, changes: dict[str, str]) -> "Variant":
        return self._changed(api.load_variant(source, box=self.box), changes)

    def _changed(self, variant: "Variant", changes: dict[str, str]) -> "Variant":
        for_all = typed.settings(self.set_all, "--set-all")
        where = " and ".join(option for option, given in (("--set-all", for_all), ("--set", changes)) if given)
        if not where:
            return variant
        changed = variant.with_rules(for_all | changes, where=where)
        return changed.model_copy(update={"name": f"{variant.name} (changed)"})

    def options(self) -> "Options":
        return {
            "effort": effort_named(self.effort).name,
            "games": None if self.games is None else typed.count(self.games, "--games"),
            "seed": typed.count(self.seed, "--seed"),
            "bots": self.bots,
            "seating": self.seating,
            "jobs": None if self.jobs is None else typed.count(self.jobs, "--jobs"),
            "cluster": self.cluster,
            "focus": self.focus,
        }

    def deliver(
        self,
        command: str,
        variants: Sequence["Variant"],
        study: Callable[["Options"], "Result"],
        *asked: object,
        watch: "Watch | None" = None,
    ) -> None:
        """Checks the options, plays, prints and writes. `asked` is what else sets this report apart, if given."""
        options, name = self.options(), self._name(command, variants, asked)
        report_on(lambda more: study(options | more), name, self.out, self.csv, self.quiet, watch)

    def _name(self, command: str, variants: Sequence["Variant"], asked: Sequence[object]) -> str:
        from intrigo_balance.cache import key_of
        from intrigo_balance.reporting.render.folder import safe_name

        labels = [variant.label for variant in variants]
        name = safe_name("-".join(labels if command == "run" else [command, *labels]))
        bots = "" if self.bots.strip().lower() == DEFAULT_BOTS else self.bots
        apart = [each for each in (self.changes, self.set_all, self.box, bots, self.seating, *asked) if each]
        if not apart:
            return name
        words = [word for each in apart for word in (each if isinstance(each, list) else [str(each)])]
        return f"{name}-{safe_name('-'.join(words))[:40]}-{key_of(self.changes, self.set_all, words)[:6]}"


def with_common(command: Callable[..., None]) -> Callable[..., None]:
    """Shows Typer each field of `Common` as an option, in place of the command's parameter `common`."""
    shared = inspect.signature(Common).parameters
    own = [each for each in inspect.signature(command).parameters.values() if each.name != "common"]

    @functools.wraps(command)
    def spread(**given: Any) -> None:
        command(common=Common(**{name: given.pop(name) for name in shared}), **given)

    parameters = [each.replace(kind=inspect.Parameter.KEYWORD_ONLY) for each in (*own, *shared.values())]
    spread.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    spread.__annotations__ = {each.name: each.annotation for each in parameters}
    return spread
