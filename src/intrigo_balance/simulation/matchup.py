"""Which games to play, and how a game's number gives its deal, its seating and its group."""

import math
from dataclasses import dataclass

from intrigo_balance.catalog.bots import BotSpec
from intrigo_balance.catalog.effort import Effort
from intrigo_balance.variant import Variant

_BATCH_COST = 400


def game_cost(bots: tuple[BotSpec, ...]) -> float:
    """Roughly, in games of greedy bots."""
    return sum(bot.cost for bot in bots) / len(bots)


def rotations_of(bots: tuple[BotSpec, ...]) -> int:
    """Mixed or named bots play each deal once in every seat rotation."""
    return 1 if len({(bot.name, bot.behaviour) for bot in bots}) == 1 else len(bots)


def deals_a_batch(bots: tuple[BotSpec, ...], rotations: int) -> int:
    """So many take a fraction of a second."""
    return max(1, int(_BATCH_COST / game_cost(bots)) // rotations)


def wave_games(bots: tuple[BotSpec, ...], effort: Effort) -> int:
    """The games in a wave, which is also the default length of a run."""
    affordable = effort.games * min(1.0, effort.patience / game_cost(bots))
    one_deal_each = effort.groups * rotations_of(bots)
    return one_deal_each * max(2, math.ceil(affordable / one_deal_each))


@dataclass(frozen=True)
class Matchup:
    """Games 0 to `games` - 1 of these bots under these rules.

    Each wave has new groups, and its deals are handed round them. So a short run is the start of a longer one.
    """

    variant: Variant
    bots: tuple[BotSpec, ...]  # one for each seat
    games: int
    effort: Effort
    seed: int  # of the deals
    bot_seed: int  # of the bots' own luck
    keeps_rows: bool = False
    trained_on: Variant | None = None  # the rules that the bots prepare for, where those are not the variant's
    is_fixed: bool = False  # mixed bots keep their seats
    looks: int = 1  # how often its games may be looked at, to decide whether to play on

    @property
    def is_mixed(self) -> bool:
        return rotations_of(self.bots) > 1

    @property
    def rotations(self) -> int:
        return 1 if self.is_fixed else rotations_of(self.bots)

    @property
    def wave_deals(self) -> int:
        return wave_games(self.bots, self.effort) // self.rotations

    @property
    def learns(self) -> bool:
        return any(bot.learns for bot in self.bots)

    @property
    def group_count(self) -> int:
        waves, deals_over = divmod(self.games // self.rotations, self.wave_deals)
        return waves * self.effort.groups + min(deals_over, self.effort.groups)

    def group_of(self, game: int) -> int:
        deal = game // self.rotations
        return deal // self.wave_deals * self.effort.groups + deal % self.effort.groups

    def batches_of(self, group: int) -> list[range]:
        """The group's deals, in pieces."""
        wave, first = divmod(group, self.effort.groups)
        end = min((wave + 1) * self.wave_deals, self.games // self.rotations)
        deals = range(wave * self.wave_deals + first, end, self.effort.groups)
        size = deals_a_batch(self.bots, self.rotations)
        return [deals[start : start + size] for start in range(0, len(deals), size)]
