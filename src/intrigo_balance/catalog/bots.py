"""The bots and their options, and how `--bots` is read."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from intrigo_balance.catalog.game import INFLUENCE_CARDS
from intrigo_balance.catalog.hints import hint
from intrigo_balance.errors import InputError

DEFAULT_BUDGET = 32
CASUAL = {"slips": 0.2, "money": 0.4}

BOTS = {
    "random": "Draws evenly among its legal choices.",
    "untrained": "Plays the move that looks best, by values that we guessed.",
    "greedy": "Plays the move that looks best, by values that it learned under these rules.",
    "casual": "A greedy bot that slips on one move in five and treats coins as a consolation prize.",
    "search": "Plays its best moves out to the end of the round, against hands that the others might hold.",
}


@dataclass(frozen=True)
class BotSpec:
    """A bot as the user named it. A user's own bot has the kind `own`, and brings its file's text along."""

    text: str
    kind: str
    budget: int = DEFAULT_BUDGET
    ban: tuple[str, ...] = ()
    draft: str = "learned"
    goal: str = "any"
    money: float = 1.0
    slips: float = 0.0
    rivals: str = "leader"
    careless: int = 0
    extra: int = 0
    seals: int = 0
    path: str = ""
    class_name: str = ""
    source: bytes = b""

    @property
    def behaviour(self) -> "BotSpec":
        """Equal for two spellings of one bot."""
        return replace(self, text="")

    @property
    def learns(self) -> bool:
        return self.kind in ("greedy", "search")


@dataclass(frozen=True)
class BotOption:
    form: str
    meaning: str
    read: Callable[[str], Any]
    kinds: tuple[str, ...] = ("untrained", "greedy", "search")


def _one_of(*words: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        word = _plain(text)
        if word not in words:
            raise ValueError(f"must be {' or '.join(words)}.{hint(word, words)}")
        return word

    return read


def _number(kind: type, low: float, high: float) -> Callable[[str], float]:
    def read(text: str) -> float:
        try:
            number = kind(text)
        except ValueError:
            number = math.nan
        if not low <= number <= high:
            raise ValueError(f"must be a {'whole ' if kind is int else ''}number from {low:,} to {high:,}.")
        return number

    return read


def _plain(text: str) -> str:
    return re.sub(r"[-\s]+", "_", text.strip().lower())


_ANY_KIND = ("random", "untrained", "greedy", "search")
BOT_OPTIONS = {
    "budget": BotOption(
        "budget=N", f"Rollouts a move ({DEFAULT_BUDGET} by default).", _number(int, 2, 100_000), ("search",)
    ),
    "ban": BotOption(
        "ban=CARD", "Never hires that card. May be repeated; `all` bans all six.",
        _one_of(*INFLUENCE_CARDS, "all"), _ANY_KIND,
    ),
    "draft": BotOption("draft=random", "Keeps any card in the draft.", _one_of("random", "learned")),
    "goal": BotOption(
        "goal=WAY", "Values seals for `same_area` or for `different_areas` alone.",
        _one_of("same_area", "different_areas", "any"),
    ),
    "money": BotOption("money=X", "Ducats count X times their worth.", _number(float, 0, 100)),
    "slips": BotOption("slips=P", "Takes a plausible but worse move that often.", _number(float, 0, 1)),
    "rivals": BotOption("rivals=even", "Does not gang up on the leader.", _one_of("even", "leader")),
    "careless": BotOption(
        "careless=N", "On its Nth turn of every round, places any card anywhere.", _number(int, 1, 16)
    ),
    "extra": BotOption(
        "extra=N", "Starts with N more ducats, from outside the box. No bot is trained on that.",
        _number(int, 0, 1000), _ANY_KIND,
    ),
    "seals": BotOption(
        "seals=N", "Starts with N points, in areas drawn at random, but never with enough to win.",
        _number(int, 0, 20), _ANY_KIND,
    ),
}  # fmt: skip


def parse_bots(bots: str | Sequence[str], players: int, game: str = "the game") -> tuple[BotSpec, ...]:
    """One spec for all seats, or one for each."""
    texts = bots.split(",") if isinstance(bots, str) else list(bots)
    if len(texts) not in (1, players):
        raise InputError(
            f"--bots names {len(texts)} bots, but {game} has {players} players. Name one bot for all seats, or one "
            "for each. Mixed bots need a baseline of the same size: see --set-all and --baseline."
        )
    specs = tuple(parse_bot(text) for text in texts)
    return specs * players if len(specs) == 1 else specs


def parse_bot(text: str) -> BotSpec:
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
    spec = BotSpec(name, name)
    if name == "casual":
        spec = BotSpec(name, "greedy", slips=CASUAL["slips"], money=CASUAL["money"])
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
    allowed = [name for name, option in BOT_OPTIONS.items() if spec.kind in option.kinds]
    if key not in allowed:
        raise InputError(
            f"--bots: {spec.text} has no option {key!r}.{hint(key, allowed)} It takes {', '.join(allowed)}."
        )
    try:
        value = BOT_OPTIONS[key].read(text)
    except ValueError as error:
        raise InputError(f"--bots: {spec.text}:{key}={text}: {key} {error}") from None
    if key == "ban":
        value = tuple(card for card in INFLUENCE_CARDS if card in spec.ban or value in (card, "all"))
    return replace(spec, text=f"{spec.text}:{key}={text.lower()}", **{key: value})


def _own_bot(text: str, path: str, class_name: str) -> BotSpec:
    if not class_name.isidentifier():
        raise InputError(f"--bots: name the class after the file, and nothing else: {path}:ClassName")
    try:
        source = Path(path).expanduser().read_bytes()
    except (OSError, ValueError) as error:
        raise InputError(f"--bots: cannot read {path}: {getattr(error, 'strerror', error)}.") from None
    return BotSpec(text, "own", path=path, class_name=class_name, source=source)
