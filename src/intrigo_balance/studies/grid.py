"""`--vary`: the values of each key, and the rules that each combination of them makes."""

import contextlib
import itertools
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Any

from intrigo_balance import numerals
from intrigo_balance.catalog.bot_names import parse_bots, with_option
from intrigo_balance.catalog.bots import OWN, BotSpec
from intrigo_balance.catalog.game import INFLUENCE_CARDS
from intrigo_balance.catalog.hints import bare, hint
from intrigo_balance.catalog.words import quoted
from intrigo_balance.errors import InputError
from intrigo_balance.simulation.batch import pack_rules
from intrigo_balance.simulation.matchup import Matchup
from intrigo_balance.studies.settings import Settings
from intrigo_balance.variant import Variant, VariantError, canonical_key, parse_settings, parse_value
from intrigo_balance.variant.keys import ALL, ALL_CARDS, ALL_PILES, SHIFT, card_of
from intrigo_balance.variant.plus import plus_problem

Vary = str | Sequence[str] | Mapping[str, object]
Cell = tuple[int, ...]  # for each key, the place of its value

MOST_VALUES = 1_001
_RANGE = re.compile(r"([+-]?[0-9][^.:-]*)(?:\.\.|-)([^:]*)(?::(.*))?")
_COMMA_OUTSIDE_BRACKETS = re.compile(r",(?![^\[(]*[\])])")


@dataclass(frozen=True)
class Axis:
    key: str
    values: tuple[Any, ...]
    typed: tuple[object, ...] = field(default=(), compare=False)
    bots: tuple[int, ...] = ()  # for a bot's option: the places in `--bots` that it is for

    @property
    def option(self) -> str:
        return self.key.rpartition(".")[2]

    @property
    def texts(self) -> list[str]:
        return [value_text(value) for value in self.values]

    @property
    def is_ordered(self) -> bool:
        return all(_amount(self.key, value) is not None for value in self.values)

    def in_order(self) -> "Axis":
        """From least to most, where the values have such an order."""
        return replace(self, values=tuple(sorted(self.values, key=lambda value: _amount(self.key, value) or 0)))

    def __str__(self) -> str:
        first, count = self.values[0], len(self.values)
        if count > 2 and type(first) is int and self.values == tuple(range(first, first + count)):
            return f"{self.key}={first}..{self.values[-1]}"
        return f"{self.key}={','.join(self.texts)}"


@dataclass(frozen=True)
class Unplayable:
    cell: Cell
    reason: str


@dataclass(frozen=True)
class Grid:
    start: Variant
    axes: tuple[Axis, ...]

    @property
    def keys(self) -> list[str]:
        return [axis.key for axis in self.axes]

    @property
    def size(self) -> int:
        return math.prod(len(axis.values) for axis in self.axes)

    def cells(self) -> Iterator[Cell]:
        return itertools.product(*(range(len(axis.values)) for axis in self.axes))

    def changes(self, cell: Cell) -> dict[str, Any]:
        return {axis.key: axis.values[place] for axis, place in zip(self.axes, cell, strict=True)}

    def label(self, cell: Cell) -> str:
        return " ".join(f"{key}={value_text(value)}" for key, value in self.changes(cell).items())

    def rules(self, cell: Cell, settings: Settings) -> Variant | Unplayable:
        try:
            changes = {axis.key: axis.values[at] for axis, at in zip(self.axes, cell, strict=True) if not axis.bots}
            variant = self.start.with_rules(changes, label=self.label(cell), where="--vary")
            settings.matchup(variant)  # mixed bots fit only one size of table
        except VariantError as error:
            return Unplayable(cell, "; ".join(fault.problem for fault in error.faults))
        except InputError as error:
            return Unplayable(cell, str(error).rstrip("."))
        return variant

    def matchup(self, cell: Cell, variant: Variant, settings: Settings) -> Matchup:
        """A bot that is varied alone gets a name, so that it moves round the table even where it equals the rest."""
        if not any(axis.bots for axis in self.axes):
            return settings.matchup(variant)
        bots = list(parse_bots(settings.bots, variant.players))
        for axis, place in zip(self.axes, cell, strict=True):
            is_for_all = len(axis.bots) > 1
            for at in range(len(bots)) if is_for_all else axis.bots:
                name = bots[at].name or ("" if is_for_all else f"Bot {at + 1}")
                bots[at] = replace(with_option(bots[at], axis.option, str(axis.values[place])), name=name)
        return settings.seated(variant, tuple(bots))

    def home(self) -> Cell:
        """The combination nearest to the starting rules."""

        def nearest(axis: Axis) -> int:
            before = axis.values[0] if axis.bots else self.starting_value(axis.key)
            return min(range(len(axis.values)), key=lambda place: distance(before, axis.values[place]))

        return tuple(map(nearest, self.axes))

    def starting_value(self, key: str) -> object:
        if key == SHIFT:
            return 0
        if key == ALL_PILES or key.startswith(f"{ALL_CARDS}."):
            key = key.replace(ALL, INFLUENCE_CARDS[0], 1)  # the first card stands for them all
        return self.start.rule(key) if card_of(key) in ("", *self.start.card_names) else None

    def nothing_to_play(self, first: Unplayable) -> InputError:
        return InputError(f"--vary: found no combination that can be played. {self.label(first.cell)}: {first.reason}.")


def read_grid(start: Variant, vary: Vary, most: int | None = None, bots: Sequence[BotSpec] = ()) -> Grid:
    """From texts such as `money.income=0..2`, or from a mapping of keys to such texts or to the values themselves.

    An option of the `bots` may be varied too, as `Ben.extra`, `bot_2.extra` or `bots.slips`.
    """
    texts = [vary] if isinstance(vary, str) else vary
    if isinstance(vary, Mapping):
        axes = [_of_bots(str(key), values, bots) or _axis(key, values) for key, values in vary.items()]
    elif isinstance(texts, Iterable) and all(isinstance(text, str) for text in texts):
        of_bots = [_of_bots(*text.partition("=")[::2], bots) for text in texts]
        rules = parse_settings([text for text, axis in zip(texts, of_bots, strict=True) if not axis], "--vary")
        of_rules = itertools.starmap(_axis, rules.items())
        axes = [axis or next(of_rules) for axis in of_bots]
    else:
        raise InputError("--vary takes texts such as money.income=0..2, or a mapping of keys to their values.")
    grid = Grid(start, tuple(axes))
    if not grid.axes:
        raise InputError("--vary must name a rule and its values, such as money.income=0..2.")
    if twice := [key for key in grid.keys if grid.keys.count(key) > 1]:
        raise InputError(f"--vary: {twice[0]}: is given twice; keep one")
    _refuse_unknown_cards(grid)
    for axis in (axis for axis in grid.axes if not axis.bots):
        for typed, value in zip(axis.typed, axis.values, strict=True):
            if problem := plus_problem(axis.key, typed, value, grid.starting_value(axis.key)):
                raise InputError(f"--vary: {axis.key}: {problem}")
    if most is not None and grid.size > most:
        sizes = " × ".join(f"{len(axis.values):,}" for axis in grid.axes)
        raise InputError(
            f"--vary makes {grid.size:,} combinations ({sizes}), and the most allowed is {most:,}. "
            "Vary fewer keys, or take larger steps, as in 0..20:5."
        )
    return grid


def read_kept(grid: Grid, keep: str | Sequence[str]) -> list[str]:
    """`--keep`: rules, shorthands, or whole sections such as `victory` and `cards.thief`."""
    sections = {bare(key[:at]): key[:at] for key in grid.start.rule_keys for at, sign in enumerate(key) if sign == "."}
    texts = [keep] if isinstance(keep, str) or not isinstance(keep, Iterable) else keep
    kept = []
    for text in (text.strip() for each in texts for text in str(each).split(",")):
        if "=" in text:
            raise InputError(f"--keep takes a key alone, not {quoted(text)}. To give it another value, add --set.")
        try:
            kept.append(key := sections.get(bare(text)) or canonical_key(text))
        except VariantError as error:
            raise InputError(f"--keep: {error}") from None
        if card_of(key) not in ("", *grid.start.card_names):
            raise InputError(f"--keep: {key}: there is no such card.{hint(card_of(key), grid.start.card_names)}")
        if varied := [each for each in grid.keys if overlaps(each, key)]:
            raise InputError(f"--keep {key} holds what --vary {varied[0]} would change; leave one of them out.")
    return kept


def overlaps(one: str, other: str) -> bool:
    """Whether two keys, shorthands or sections have a rule in common."""
    parts = zip(one.split("."), other.split("."), strict=False)
    return all(a == b or not {a, b}.isdisjoint((ALL, "shift")) for a, b in parts)


def other_halves(changes: Mapping[str, object], vary: Sequence[str]) -> dict[str, Any]:
    """A new card needs keys under both `cards` and `costs`. Where `changes` has one of those and `vary` the other, the
    starting rules need the first of the varied values.
    """
    cards = {card_of(canonical_key(key)) for key in changes} - {"", ALL, *INFLUENCE_CARDS}
    of_cards = [text for text in vary if any(card in text.partition("=")[0].lower() for card in cards)]
    axes = [_axis(key, values) for key, values in parse_settings(of_cards, "--vary").items()]
    return {axis.key: axis.values[0] for axis in axes if card_of(axis.key) in cards}


def _refuse_unknown_cards(grid: Grid) -> None:
    """A new card needs a key under both `cards` and `costs`. With only one, no combination has it: it is a slip."""
    for card in sorted({card_of(key) for key in grid.keys} - {"", *grid.start.card_names}):
        axes = [axis for axis in grid.axes if card_of(axis.key) == card]
        if len({axis.key.partition(".")[0] for axis in axes}) == 1:
            grid.start.with_rules({axis.key: axis.values[0] for axis in axes}, where="--vary")  # raises, with advice


def _of_bots(typed_key: str, given: object, bots: Sequence[BotSpec]) -> Axis | None:
    """None for a rule's key, or one that names none of them."""
    with contextlib.suppress(VariantError):
        canonical_key(typed_key)
        return None
    whom, _, option = (part.strip() for part in typed_key.rpartition("."))
    option = option.lower()
    names = [{bot.name.casefold() or "bots", f"bot_{at}", f"bot {at}", "bots"} for at, bot in enumerate(bots, 1)]
    if not (places := tuple(at for at, known in enumerate(names) if whom.casefold() in known)):
        return None
    key = f"{whom if places[1:] else bots[places[0]].name or f'bot_{places[0] + 1}'}.{option}"
    items = _items(key, given) if isinstance(given, str) else given if isinstance(given, Iterable) else [given]
    texts = [str(item) for item in itertools.islice(items, MOST_VALUES + 1)]
    for at in places:
        if bots[at].kind == OWN or f":{option}=" in bots[at].text.replace(":ban=", ""):
            cause = "your own bot has no options" if bots[at].kind == OWN else f"--bots sets {option} already"
            raise InputError(f"--vary: {key}: {cause}")
    values = [getattr(with_option(bots[at], option, text), option) for at in places for text in texts][: len(texts)]
    return _checked(Axis(key, tuple(each[-1] if option == "ban" else each for each in values), bots=places))


def _axis(typed_key: str, given: object) -> Axis:
    try:
        key = canonical_key(str(typed_key))
        items = _items(key, given) if isinstance(given, str) else given if isinstance(given, Iterable) else [given]
        typed = list(itertools.islice(items, MOST_VALUES + 1))
        values = [parse_value(key, item) for item in typed]
    except VariantError as error:
        raise InputError(f"--vary: {error}") from None
    return _checked(Axis(key, tuple(values), tuple(typed)))


def _checked(axis: Axis) -> Axis:
    key, values = axis.key, axis.values
    if not values:
        raise InputError(f"--vary: {key}: has no values")
    if len(values) > MOST_VALUES:
        raise InputError(f"--vary: {key}: has more than {MOST_VALUES:,} values; take larger steps, as in 0..1000:50")
    if twice := [value for value in values if values.count(value) > 1]:
        raise InputError(f"--vary: {key}: the value {value_text(twice[0])} is given twice; keep one")
    return axis


def _items(key: str, text: str) -> Iterator[object]:
    def refuse(problem: str) -> InputError:
        return InputError(f"--vary: {key}: {problem}")

    text = numerals.with_hyphens(" ".join(text.split()).strip("'\""))  # Windows passes single quotes on
    if text.count("[") != text.count("]"):
        raise refuse(f"a bracket is missing in {quoted(text)}; write lists like [1,2,3],[2,3,4]")
    for item in map(str.strip, _COMMA_OUTSIDE_BRACKETS.split(text)):
        if not item:
            raise refuse(f"a value is missing in {quoted(text)}")
        if re.match(r"0[0-9]{2}\b", item):
            raise refuse("a comma parts the values; write a thousand as 1000")
        found = _RANGE.fullmatch(item)
        if not found and ".." not in item:
            yield item
            continue
        first, last, step = map(numerals.whole, found.groups("1") if found else ("", "", ""))
        if first is None or last is None or step is None:
            raise refuse(f"{quoted(item)} is no range of whole numbers; write 0..4, or 0..10:2 for steps of 2")
        if last < first:
            raise refuse(f"the range {item} runs backwards; write {last}..{first}")
        if step < 1:
            raise refuse(f"the step in {item} must be 1 or more")
        sign = "+" if "+" in item else ""  # kept, since it may mean more
        yield from (f"{number:{sign}}" for number in range(first, last + 1, step))


def value_text(value: object) -> str:
    return f"[{','.join(map(str, value))}]" if isinstance(value, tuple) else str(value).lower()


def _amount(key: str, value: object) -> float | None:
    """`none` lifts a limit or puts a goal out of reach, so it lies beyond every number, as an empty pile does."""
    if isinstance(value, tuple) and key in ("deck.keep_own", "victory.pattern"):
        return sum(value)
    if value in (None, "unlimited", "anywhere", ()):
        return math.inf
    return fmean(value) if isinstance(value, tuple) else value if type(value) is int else None


def distance(before: object, after: object) -> float:
    """How far one rule moves, from 0 to below 1. Doubling a number, or choosing another word, is a half."""
    if before == after:
        return 0.0
    if type(before) is int and type(after) is int:
        return abs(after - before) / (abs(after - before) + max(abs(before), 1))
    lists = [value for value in (before, after) if isinstance(value, tuple)]
    if lists and all(isinstance(value, tuple | int) for value in (before, after)):
        items = [value if isinstance(value, tuple) else (value,) * len(lists[0]) for value in (before, after)]
        return fmean([distance(*pair) for pair in itertools.zip_longest(*items)] or [0.0])
    return 0.5


def game_key(variant: Variant) -> bytes:
    """Equal for rules that are written differently but play alike."""
    return pack_rules(variant)


def moved(cell: Cell, axis: int, place: int) -> Cell:
    return (*cell[:axis], place, *cell[axis + 1 :])
