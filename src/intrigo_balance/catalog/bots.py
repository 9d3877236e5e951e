"""The kinds of bot, and one bot with its options. `bot_names` reads those from `--bots`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from intrigo_balance.catalog.effort import Effort, effort_named
from intrigo_balance.catalog.own_bots import GivenClass, SourceFile

DEFAULT_BOTS = "expert"
DEFAULT_BUDGET = 32
OWN = "own"  # the kind of a user's bot

HIRING_HABITS = ("freely", "at_once", "after_saving", "early", "late")

Bots = str | type | Sequence[str | type]

_FOR_ANY_KIND = ("ban", "extra", "seals")
_FOR_THE_PLAYER = (*_FOR_ANY_KIND, "draft", "goal", "money", "slips", "rivals", "careless", "hires", "spurn", "deals")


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


def _thinking_cost(bot: "BotSpec") -> float:
    return 3 + 20 * bot.worlds


_EXPERTS = (Effort("quick", 20, 1_200, 3), Effort("normal", 100, 6_000, 12, 2), Effort("thorough", 100, 24_000, 12, 2))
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
        "expert", ("look", *_FOR_THE_PLAYER), _thinking_cost, efforts=_EXPERTS,
    ),
    "search": BotKind(
        "The expert, playing each close call on for a lap of the table, against hands that the others might hold.",
        "expert", ("budget", *_FOR_THE_PLAYER), _thinking_cost, efforts=_EXPERTS,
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
    name: str = ""  # of the person that it stands for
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
    hires: str = "freely"
    spurn: str = ""
    deals: str = "on"
    extra: int = 0
    seals: int = 0
    path: str = ""
    class_name: str = ""
    files: tuple[SourceFile, ...] = ()
    given: GivenClass | None = None

    @property
    def behaviour(self) -> "BotSpec":
        """Equal for two spellings of one bot."""
        return replace(self, text="", name="")

    @property
    def typed(self) -> str:
        """As `--bots` takes it."""
        return f"{self.name}={self.text}" if self.name else self.text

    @property
    def bargains(self) -> bool:
        """Where the rules allow it."""
        return self.kind != OWN and "deals" in KINDS[self.kind].options and self.deals == "on"

    @property
    def way_of_thinking(self) -> "BotSpec":
        """Equal for bots that differ only in the options that `bots.seat` carries out."""
        seated = ("ban", "draft", "careless", "hires", "spurn", "deals", "extra", "seals")
        return replace(self.behaviour, **{option: getattr(BotSpec, option) for option in seated})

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


def player_name(bots: Sequence[BotSpec], at: int) -> str:
    return bots[at].name or f"Bot {at + 1} ({bots[at].text})"


def with_head_start(bot: BotSpec, extra: int, seals: int) -> BotSpec:
    """For any kind of bot, a user's own too."""
    options = "".join(f":{key}={value}" for key, value in (("extra", extra), ("seals", seals)) if value)
    return replace(bot, text=bot.text + options, extra=extra, seals=seals)


def effort_for(bots: Iterable[BotSpec], name: str) -> Effort:
    """The one with the fewest games among those of this name that the bots' kinds ask for."""
    usual = effort_named(name)
    own = [each for bot in bots if bot.kind != OWN for each in KINDS[bot.kind].efforts if each.name == usual.name]
    return min(own, key=lambda effort: effort.games, default=usual)
