"""Training one group's greedy bots: play a pass, fit new values, and play the next pass with those."""

import zlib
from collections.abc import Generator
from dataclasses import dataclass

from intrigo_balance.bots.greedy.choice import choose
from intrigo_balance.bots.greedy.fitting import Learner
from intrigo_balance.bots.greedy.mind import new_mind
from intrigo_balance.bots.greedy.self_play import SelfPlay, self_play
from intrigo_balance.bots.greedy.sums import TrainingSums
from intrigo_balance.bots.greedy.values import pack_values
from intrigo_balance.bots.kind import ROUNDS_A_GAME, LastPasses, Stopped, Trained, Training, Work, note_pass
from intrigo_balance.bots.player import bind_mind, signal_of, take_seat
from intrigo_balance.bots.written import printed_rules, read_rules, write_rules
from intrigo_balance.cache import key_of
from intrigo_balance.catalog.bots import parse_bot
from intrigo_balance.native.record import Ints, from_bytes, new, to_bytes
from intrigo_balance.native.sources import module_fingerprint
from intrigo_balance.native.streams import derive
from intrigo_balance.records.notation import notation_of
from intrigo_balance.variant import Variant

# By effort: the rounds of self-play in each pass, and the weight that earlier passes keep after it.
_PASSES = {
    "quick": ((600, 0.0), (600, 0.2), (800, 0.3), (1_200, 0.4), (2_000, 0.5), (2_800, 1.0)),
    "normal": ((800, 0.0), (1_000, 0.2), (1_500, 0.3), (2_500, 0.3), (4_000, 0.5), (6_000, 0.7), (9_000, 1.0)),
    "thorough": ((2_000, 0.0), (3_000, 0.3), (5_000, 0.3), (10_000, 0.3), (20_000, 0.5), (25_000, 1.0), (35_000, 1.0)),
}


@dataclass(frozen=True)
class Pass:
    """`Work` that returns its `TrainingSums`."""

    written_rules: str
    values: bytes
    seed: int
    rounds: int

    @property
    def key(self) -> str:
        return key_of(self)

    @property
    def cost(self) -> float:
        return self.rounds / ROUNDS_A_GAME

    def play(self, stop: Ints) -> bytes:
        variant, spec, play = read_rules(self.written_rules), parse_bot("greedy"), new(SelfPlay)
        mind = new_mind(variant, spec, self.values)
        mind.studies, play.seed, play.rounds = True, self.seed, self.rounds
        binding = bind_mind(choose, mind)
        for seat in range(variant.players):
            take_seat(play.seats[seat], variant, spec, binding)
        self_play(printed_rules(variant), play, mind, signal_of(stop))
        if stop[0]:
            raise Stopped
        return zlib.compress(to_bytes(play.sums), 1)


def _train(variant: Variant, effort: str, seed: int) -> Generator[Work, bytes, Trained]:
    learner, last = Learner(notation_of(variant).rules), new(LastPasses)
    for number, (rounds, memory) in enumerate(_PASSES[effort]):
        packed = yield Pass(write_rules(variant), pack_values(learner.values), int(derive(seed, number)), rounds)
        sums = from_bytes(TrainingSums, zlib.decompress(packed))
        learner.learn(sums, memory)
        note_pass(last, sums)
    return Trained(pack_values(learner.values), last)


TRAINING = Training(
    "greedy",
    lambda effort: (module_fingerprint(__name__), effort),
    lambda variant, effort: sum(rounds for rounds, _ in _PASSES[effort]) / ROUNDS_A_GAME,
    _train,
    (self_play,),
)
