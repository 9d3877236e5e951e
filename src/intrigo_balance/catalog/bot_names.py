"""How `--bots` is read: a person's name, a kind of bot, and its options."""

import os
import re
import reprlib
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass, replace
from typing import Any

from intrigo_balance import numerals
from intrigo_balance.catalog.bots import (
    BOTS,
    DEFAULT_BUDGET,
    HIRING_HABITS,
    KINDS,
    OWN,
    PRESETS,
    Bots,
    BotSpec,
)
from intrigo_balance.catalog.game import DRAFT_ROLES, MAX_STRENGTH, WAYS_TO_WIN
from intrigo_balance.catalog.hints import hint
from intrigo_balance.catalog.own_bots import ClassName, GivenClass, read_files
from intrigo_balance.catalog.text import LONGEST_NAME, one_line
from intrigo_balance.errors import InputError

_DRAFT_CARDS = [f"{role}{strength}" for role in DRAFT_ROLES for strength in range(1, MAX_STRENGTH + 1)]


@dataclass(frozen=True)
class BotOption:
    form: str
    meaning: str
    read: Callable[[str], Any]

    @property
    def kinds(self) -> tuple[str, ...]:
        return tuple(name for name, kind in KINDS.items() if self.form.partition("=")[0] in kind.options)


def _one_of(*words: str, are: str = "") -> Callable[[str], str]:
    def read(text: str) -> str:
        word = _plain(text)
        if word not in words:
            raise ValueError(f"must be {are or ' or '.join(words)}.{hint(word, words)}")
        return word

    return read


def _number(kind: type, low: float, high: float) -> Callable[[str], float]:
    def read(text: str) -> float:
        number = numerals.whole(text) if kind is int else numerals.fraction(text)
        if number is None or not low <= number <= high:
            raise ValueError(f"must be a {'whole ' if kind is int else ''}number from {low:,} to {high:,}.")
        return number

    return read


def _plain(text: str) -> str:
    return re.sub(r"[-\s]+", "_", numerals.with_hyphens(text).strip().lower())


def _card(text: str) -> str:
    """Which cards there are depends on the variants, so `bots.options` has the last word."""
    if not re.fullmatch("[a-z]+", _plain(text)):
        raise ValueError("must be the name of an influence card, or all.")
    return _plain(text)


BOT_OPTIONS = {
    "budget": BotOption(
        "budget=N", f"Rollouts a move ({DEFAULT_BUDGET} by default).", _number(int, 2, 100_000)
    ),
    "look": BotOption(
        "look=N", "Plays each close call on for a lap of the table, on 2N sets of hands. `look` alone is `look=2`.",
        lambda text: _number(int, 0, 1_000)(text or "2"),
    ),
    "ban": BotOption(
        "ban=CARD", "Never hires that card. May be repeated; `all` bans every pile.",
        _card,
    ),
    "draft": BotOption("draft=random", "Keeps any card in the draft.", _one_of("random", "learned")),
    "goal": BotOption(
        "goal=WAY", "Values seals for one way to win alone, such as `same_area` or `different_areas`.",
        _one_of(*WAYS_TO_WIN, "any"),
    ),
    "money": BotOption("money=X", "Ducats count X times their worth.", _number(float, 0, 100)),
    "slips": BotOption("slips=P", "Takes a plausible but worse move that often.", _number(float, 0, 1)),
    "rivals": BotOption("rivals=even", "Does not gang up on the leader.", _one_of("even", "leader")),
    "careless": BotOption(
        "careless=N", "On its Nth turn of every round, places any card anywhere.", _number(int, 1, 16)
    ),
    "hires": BotOption(
        "hires=WHEN",
        "`at_once`: whenever it can. `after_saving`: from round 3 on. `early` or `late`: only in that half of a round.",
        _one_of(*HIRING_HABITS),
    ),
    "spurn": BotOption(
        "spurn=CARD", "In the draft, passes on every such card that it can, such as `own4`, `rival2` or `yellow3`.",
        _one_of(*_DRAFT_CARDS, are="own, rival or yellow, and a strength, such as own4"),
    ),
    "deals": BotOption("deals=off", "Neither offers nor takes a deal.", _one_of("off", "on")),
    "extra": BotOption(
        "extra=N", "Starts with N more ducats, from outside the box.",
        _number(int, 0, 1000),
    ),
    "seals": BotOption(
        "seals=N", "Starts with N points, in areas drawn at random, but never with enough to win.",
        _number(int, 0, 20),
    ),
}  # fmt: skip


def bot_names(bots: object) -> str | tuple[str, ...]:
    """What a script gave as `bots`, with each class as a `ClassName`."""
    if isinstance(bots, str) and not isinstance(bots, ClassName):
        return bots
    is_list = isinstance(bots, Iterable) and not isinstance(bots, str | bytes | Mapping | Set | type)
    return tuple(map(_bot_name, bots)) if is_list else (_bot_name(bots),)  # type: ignore[call-overload]


def _bot_name(bot: object) -> str:
    if isinstance(bot, str):
        return bot
    if isinstance(bot, type):
        return ClassName(bot)
    if hasattr(bot, "choose"):
        raise InputError(f"bots: give the class {type(bot).__name__}, not an instance: each game needs a new one.")
    raise InputError(f"bots must be a bot's name, a class, or a list of those, not {reprlib.repr(bot)}.")


def listed_bots(bots: Bots) -> tuple[BotSpec, ...]:
    names = bot_names(bots)
    return tuple(map(parse_bot, names.split(",") if isinstance(names, str) else names))


def parse_bots(bots: Bots, players: int, game: str = "the game") -> tuple[BotSpec, ...]:
    """One spec for all seats, or one for each."""
    specs = listed_bots(bots)
    if len(specs) not in (1, players):
        raise InputError(
            f"--bots names {len(specs)} bots, but {game} has {players} players. Name one bot for all seats, or one "
            "for each. Mixed bots need a baseline of the same size: see --set-all and --baseline."
        )
    names = tuple(spec.name.casefold() for spec in specs * (players // len(specs)))
    if twice := [spec.name for spec in specs if spec.name and names.count(spec.name.casefold()) > 1]:
        raise InputError(f"--bots: {twice[0]} can sit in only one seat. Name a bot for each seat, and no two alike.")
    return specs * players if len(specs) == 1 else specs


def parse_bot(text: str) -> BotSpec:
    if isinstance(text, ClassName):
        code = getattr(text.bot_class.choose, "__code__", None)  # type: ignore[attr-defined]
        return BotSpec(str(text), OWN, path=code.co_filename if code else "", given=GivenClass(text.bot_class))
    text = text.strip()
    if "=" in (head := text.partition(":")[0]) and not os.path.isfile(head):  # noqa: PTH113  (a Path would raise)
        name, _, bot = text.partition("=")
        return replace(parse_bot(bot), name=_person(name, bot))
    if own := re.fullmatch(r"(?is)(.+\.py)(?::(.*))?", text):
        return _own_bot(text, own[1], (own[2] or "").strip())
    name, *options = text.split(":")
    name = _plain(name)
    if name not in BOTS:
        raise InputError(
            f"--bots: there is no bot {name!r}.{hint(name, BOTS)} "
            f"The bots are {', '.join(BOTS)}, or your own as path/to/file.py:ClassName."
        )
    _, kind, preset = PRESETS.get(name, ("", name, {}))
    spec = BotSpec(name, kind, **preset)
    given: set[str] = set()
    for option in options:
        key, _, value = option.partition("=")
        key = _plain(key)
        if key in given and key != "ban":
            raise InputError(f"--bots: {text}: {key} is given twice.")
        given.add(key)
        spec = with_option(spec, key, value.strip())
    return spec


def _person(typed: str, bot: str) -> str:
    name = one_line(typed)
    if not 0 < len(name) <= LONGEST_NAME or re.match(r"[^:]*=", bot):
        raise InputError(f"--bots: write a name of up to {LONGEST_NAME} letters, and then a bot, as in Anna=expert.")
    return name


def with_option(spec: BotSpec, key: str, text: str) -> BotSpec:
    allowed = [name for name in BOT_OPTIONS if name in KINDS[spec.kind].options]
    if key not in allowed:
        raise InputError(
            f"--bots: {spec.text} has no option {key!r}.{hint(key, allowed)} It takes {', '.join(allowed)}."
        )
    try:
        value = BOT_OPTIONS[key].read(text)
    except ValueError as error:
        raise InputError(f"--bots: {spec.text}:{key}={text}: {key} {error}") from None
    if key == "ban":
        value = ("all",) if "all" in (value, *spec.ban) else tuple(sorted({value, *spec.ban}))
    return replace(spec, text=f"{spec.text}:{key}={text.lower() or value}", **{key: value})


def _own_bot(text: str, path: str, class_name: str) -> BotSpec:
    if not class_name.isidentifier():
        raise InputError(f"--bots: name the class after the file, and nothing else: {path}:ClassName")
    return BotSpec(text, OWN, path=path, class_name=class_name, files=read_files(path))
