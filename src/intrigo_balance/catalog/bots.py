"""The bots and their options, and how `--bots` is read."""

import re
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from typing import Any

from intrigo_balance import numerals
from intrigo_balance.catalog.effort import Effort, effort_named
from intrigo_balance.catalog.game import WAYS_TO_WIN
from intrigo_balance.catalog.hints import hint
from intrigo_balance.catalog.own_bots import ClassName, GivenClass, SourceFile, read_files
from intrigo_balance.errors import InputError

DEFAULT_BOTS = "expert"
DEFAULT_BUDGET = 32
OWN = "own"  # the kind of a user's bot

Bots = str | type | Sequence[str | type]

_FOR_ANY_KIND = ("ban", "extra", "seals")
_FOR_THE_PLAYER = (*_FOR_ANY_KIND, "draft", "goal", "money", "slips", "rivals", "careless")


@dataclass(frozen=True)
class BotKind:
    about: str
    folder: str
    """Under `bots/`. It holds the `KIND` that plays."""
    options: tuple[str, ...]
    cost: Callable[["BotSpec"], float]
    """Of a game, roughly, in games of greedy bots. It sizes batches and default runs, so it must not be a timing."""
    learns: bool = True
    efforts: tuple[Effort, ...] = ()
    """In place of the usual ones of the same names, at any table where this kind sits."""


_EXPERTS = (Effort("quick", 20, 1_200, 3), Effort("normal", 50, 6_000, 12), Effort("thorough", 100, 36_000, 12))
KINDS = {
    "random": BotKind("Draws evenly among its legal choices.", "random", _FOR_ANY_KIND, lambda bot: 0.05, learns=False),
    "judge": BotKind(
        "Plays its choices out at random. It knows nothing but the rules, so it is weak, and no rule surprises it.",
        "judge", ("budget", *_FOR_ANY_KIND), lambda bot: bot.budget, learns=False,
    ),
    "untrained": BotKind(
        "As greedy, but it never adapts to your rules.", "expert", _FOR_THE_PLAYER, lambda bot: 1, learns=False
    ),
    "greedy": BotKind("Plays the move that the expert would look at first.", "expert", _FOR_THE_PLAYER, lambda bot: 1),
    "expert": BotKind(
        "Tries its moves on the real rules, and asks a network who then goes on to win. The default.",
        "expert", ("look", *_FOR_THE_PLAYER), lambda bot: 3 + 7 * bot.worlds, efforts=_EXPERTS,
    ),
    "search": BotKind(
        "The expert, playing each close call on for a lap of the table, against hands that the others might hold.",
        "expert", ("budget", *_FOR_THE_PLAYER), lambda bot: 3 + 7 * bot.worlds, efforts=_EXPERTS,
    ),
}  # fmt: skip
# Names for a kind with some options set.
PRESETS: dict[str, tuple[str, str, dict[str, Any]]] = {
    "casual": (
        "A greedy bot that overlooks threats and clever hires, forgets the draft, and cares little for coins.",
        "greedy", {"overlooks": True, "money": 0.4},
    ),
}  # fmt: skip
BOTS = {name: kind.about for name, kind in KINDS.items()} | {name: preset[0] for name, preset in PRESETS.items()}
_OWN_COST = 250.0
MOST_CLOSE_CALLS = 4  # that a search plays on


@dataclass(frozen=True)
class BotSpec:
    """A bot as the user named it. A user's own bot has the kind `own`, and brings its code along."""

    text: str
    kind: str
    budget: int = DEFAULT_BUDGET
    look: int = 0
    ban: tuple[str, ...] = ()
    draft: str = "learned"
    goal: str = "any"
    money: float = 1.0
    slips: float = 0.0
    rivals: str = "leader"
    overlooks: bool = False
    careless: int = 0
    extra: int = 0
    seals: int = 0
    path: str = ""
    class_name: str = ""
    files: tuple[SourceFile, ...] = ()
    given: GivenClass | None = None

    @property
    def behaviour(self) -> "BotSpec":
        """Equal for two spellings of one bot."""
        return replace(self, text="")

    @property
    def way_of_thinking(self) -> "BotSpec":
        """Equal for bots that differ only in the options that `bots.seat` carries out."""
        return replace(self.behaviour, ban=(), draft="learned", careless=0, extra=0, seals=0)

    @property
    def worlds(self) -> int:
        """The sets of hands on which it plays each close call on."""
        return -(-self.budget // MOST_CLOSE_CALLS) if self.kind == "search" else 2 * self.look

    @property
    def learns(self) -> bool:
        return self.kind != OWN and KINDS[self.kind].learns

    @property
    def cost(self) -> float:
        return _OWN_COST if self.kind == OWN else KINDS[self.kind].cost(self)


@dataclass(frozen=True)
class BotOption:
    form: str
    meaning: str
    read: Callable[[str], Any]

    @property
    def kinds(self) -> tuple[str, ...]:
        return tuple(name for name, kind in KINDS.items() if self.form.partition("=")[0] in kind.options)


def _one_of(*words: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        word = _plain(text)
        if word not in words:
            raise ValueError(f"must be {' or '.join(words)}.{hint(word, words)}")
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


def parse_bots(bots: Bots, players: int, game: str = "the game") -> tuple[BotSpec, ...]:
    """One spec for all seats, or one for each."""
    names = bot_names(bots)
    texts = names.split(",") if isinstance(names, str) else names
    if len(texts) not in (1, players):
        raise InputError(
            f"--bots names {len(texts)} bots, but {game} has {players} players. Name one bot for all seats, or one "
            "for each. Mixed bots need a baseline of the same size: see --set-all and --baseline."
        )
    specs = tuple(parse_bot(text) for text in texts)
    return specs * players if len(specs) == 1 else specs


def effort_for(bots: Iterable[BotSpec], name: str) -> Effort:
    """The one with the fewest games among those of this name that the bots' kinds ask for."""
    usual = effort_named(name)
    own = [each for bot in bots if bot.kind != OWN for each in KINDS[bot.kind].efforts if each.name == usual.name]
    return min(own, key=lambda effort: effort.games, default=usual)


def parse_bot(text: str) -> BotSpec:
    if isinstance(text, ClassName):
        code = getattr(text.bot_class.choose, "__code__", None)  # type: ignore[attr-defined]
        return BotSpec(str(text), OWN, path=code.co_filename if code else "", given=GivenClass(text.bot_class))
    text = text.strip()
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
        spec = _with_option(spec, key, value.strip())
    return spec


def _with_option(spec: BotSpec, key: str, text: str) -> BotSpec:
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
