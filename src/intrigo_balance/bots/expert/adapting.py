"""Adapting the shipped weights to one variant, in passes of self-play, for as long as a pass still gains."""

import functools
import hashlib
import math
from collections.abc import Generator
from dataclasses import dataclass, replace

from intrigo_balance.bots.expert import weights
from intrigo_balance.bots.expert.learning import learn
from intrigo_balance.bots.expert.making import new_mind
from intrigo_balance.bots.expert.mind import Mind
from intrigo_balance.bots.expert.self_play import self_play
from intrigo_balance.bots.expert.setting import count_house_rules
from intrigo_balance.bots.expert.trainer import LOT, Trainer
from intrigo_balance.bots.kind import LastPasses, Trained, Training, Work, note_pass
from intrigo_balance.bots.written import read_rules, write_rules
from intrigo_balance.cache import key_of
from intrigo_balance.catalog.bots import parse_bot
from intrigo_balance.native.record import Ints, dtype_of, from_bytes, new, to_bytes
from intrigo_balance.native.sources import module_fingerprint
from intrigo_balance.native.streams import derive
from intrigo_balance.variant import Variant

# By effort: the lots in each pass. Beyond the planned ones, a pass follows only if the last still gained.
PASSES = {"quick": (16, 48), "normal": (96, 192, 384, 768), "thorough": (384, 768, 1_536, 3_072)}
_STEP = 5e-5
_REMEMBERED_LOTS = 12
_LEAST_MEAN_LOTS = 32  # a mean over fewer games is mostly their luck, so a short pass goes only part of the way
# Three times what luck alone does to `gain`: about 0.004 after so many lots or more, and less as the root of fewer.
_LEAST_GAIN, _FULL_PASS = 0.012, 96
_TRIAL_SHARE = 8  # each side of the trial plays one lot for so many in the pass
_FAR = 4  # a variant with this many house rules, or more, is far from the standard
_EXAMPLES_A_GAME = 180


class PassCounts:
    games: int
    finished: int
    rounds: int
    hires: int
    gain: float


@dataclass(frozen=True)
class Pass:
    """`Work` that returns its `PassCounts`, and then the change to the shipped weights."""

    written_rules: str
    change: bytes | None
    seed: int
    lots: int

    @functools.cached_property
    def key(self) -> str:
        return key_of(weights.shipped().digest, replace(self, change=hashlib.sha256(self.change or b"").digest()))

    @property
    def cost(self) -> float:
        return _cost(self.lots)

    def play(self, stop: Ints) -> bytes:
        variant = read_rules(self.written_rules)
        mind = new_mind(variant, parse_bot("expert"), self.change)
        trainer = Trainer(mind, self.seed, _REMEMBERED_LOTS)
        trainer.seat(variant)
        for lot in range(self.lots):
            trainer.play_lot(stop)
            if lot >= 2:
                trainer.learn(_STEP, max(self.lots / 4, _LEAST_MEAN_LOTS))
        counts, play = new(PassCounts), trainer.play
        counts.games, counts.finished, counts.rounds, counts.hires = play.games, play.finished, play.rounds, play.hires
        old = new_mind(variant, parse_bot("expert"), self.change)
        counts.gain = gain(variant, old, mind, int(derive(self.seed, self.lots)), -(-self.lots // _TRIAL_SHARE), stop)
        return to_bytes(counts) + weights.pack_change(weights.numbers_of(mind.weights))


def gain(variant: Variant, old: Mind, new: Mind, seed: int, lots: int, stop: Ints) -> float:
    """The share of the squared error that the new weights have shed, on games that neither has learned from.

    Targets lean on the estimates of whoever played, which flatters that player. So each plays the same deals, and both
    are judged on both sets of games: a crossover trial, in which the flattery cancels.
    """
    old_error = new_error = 0.0
    for player in (old, new):
        trial = Trainer(player, seed, 1)
        trial.seat(variant)
        for _ in range(lots):
            trial.play_lot(stop)
            old_error, new_error = old_error + trial.error_of(old.weights), new_error + trial.error_of(new.weights)
    return 1 - new_error / old_error if old_error else 0.0


def _cost(lots: int) -> float:
    """Noting a game's positions and learning from them take about as long as playing it."""
    return 2 * parse_bot("expert").cost * lots * LOT / _EXAMPLES_A_GAME


def _planned(variant: Variant, effort: str) -> tuple[int, ...]:
    """A first pass can be too short to show that there is much to learn, so far rules always get two."""
    return PASSES[effort][: 2 if count_house_rules(variant) >= _FAR else 1]


def _adapt(variant: Variant, effort: str, seed: int) -> Generator[Work, bytes, Trained]:
    change, last, size = None, new(LastPasses), dtype_of(PassCounts).itemsize
    for number, lots in enumerate(PASSES[effort]):
        packed = yield Pass(write_rules(variant), change, int(derive(seed, number)), lots)
        counts, change = from_bytes(PassCounts, packed[:size]), packed[size:]
        for _ in range(1 if number else 2):  # after one pass there is no drift to see
            note_pass(last, counts)
        last.still_gaining = int(counts.gain > _LEAST_GAIN * math.sqrt(min(1, lots / _FULL_PASS)))
        if not last.still_gaining and number + 1 >= len(_planned(variant, effort)):
            break
    return Trained(change or b"", last)


TRAINING = Training(
    "expert",
    lambda effort: (module_fingerprint(__name__), weights.shipped().digest, PASSES[effort]),
    lambda variant, effort: _cost(sum(_planned(variant, effort))),
    _adapt,
    (self_play, learn),
    lambda variant, effort: _cost(sum(PASSES[effort]) - sum(_planned(variant, effort))),
)
