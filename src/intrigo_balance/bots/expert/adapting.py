"""A pass of self-play under one variant. `simulation.preparing` decides whether what it learns is used."""

import functools
import hashlib
import struct
from dataclasses import dataclass, replace

from intrigo_balance.bots.expert import weights
from intrigo_balance.bots.expert.making import new_mind
from intrigo_balance.bots.expert.trainer import Trainer
from intrigo_balance.bots.written import read_rules
from intrigo_balance.cache import key_of
from intrigo_balance.catalog.bot_names import parse_bot
from intrigo_balance.native.record import Ints
from intrigo_balance.records.notation import notation_of

_STEP, _POLICY_STEP = 1e-4, 0.01
_REMEMBERED_BATCHES = 24
_BATCH_COST = 70  # in games of greedy bots
_GAIN = struct.Struct("<d")


@dataclass(frozen=True)
class Pass:
    """`Work`, whose result `unpack` reads. It goes on from what an earlier pass `learned`, if any."""

    written_rules: str
    learned: bytes | None
    seed: int
    batches: int

    @functools.cached_property
    def key(self) -> str:
        return key_of(weights.digest(), replace(self, learned=hashlib.sha256(self.learned or b"").digest()))

    @property
    def cost(self) -> float:
        return self.batches * _BATCH_COST

    def play(self, stop: Ints) -> bytes:
        variant = read_rules(self.written_rules)
        mind, before = (new_mind(variant, parse_bot("expert"), self.learned) for _ in range(2))
        mind.sight.is_adapted, mind.policy_step = True, _POLICY_STEP
        mind.policy_squares[:] = 1 / _POLICY_STEP  # as if it had long been learning, or its first steps would be leaps
        trainer, old_error, new_error = Trainer(mind, self.seed, _REMEMBERED_BATCHES), 0.0, 0.0
        for batch in range(self.batches):
            trainer.play_batch(notation_of(variant).rules, stop)
            if 2 * batch >= self.batches:  # on games that neither has learned from yet
                old_error += trainer.error(before.weights.network)
                new_error += trainer.error(mind.weights.network)
            trainer.learn(_STEP, max(4.0, self.batches / 4))
        gain = 1 - new_error / old_error if old_error else 0.0
        return _GAIN.pack(gain) + weights.pack_change(weights.numbers_of(mind.weights))


def unpack(result: bytes) -> tuple[float, bytes]:
    """The share of its squared error that the network shed, and all that it has learned."""
    return _GAIN.unpack_from(result)[0], result[_GAIN.size :]
