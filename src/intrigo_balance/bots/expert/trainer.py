"""Learning by self-play: play a few games, then take some steps on examples drawn from the latest games."""

import numpy as np

from intrigo_balance.bots.expert.choice import choose
from intrigo_balance.bots.expert.learning import BATCH, Example, Optimiser, family_table, learn
from intrigo_balance.bots.expert.mind import Mind
from intrigo_balance.bots.expert.network import Weights
from intrigo_balance.bots.expert.self_play import ROUND_ROOM, SelfPlay, self_play
from intrigo_balance.bots.expert.weights import numbers_of
from intrigo_balance.bots.kind import Stopped
from intrigo_balance.bots.player import bind_mind, signal_of, take_seat
from intrigo_balance.bots.written import printed_rules
from intrigo_balance.catalog.bots import parse_bot
from intrigo_balance.native.callback import Binding
from intrigo_balance.native.record import Ints, new, new_array
from intrigo_balance.native.streams import derive, start
from intrigo_balance.variant import Variant

LOT = 1_024  # examples, or about six games
_LOT_ROOM = LOT + 2 * ROUND_ROOM
_REUSE = 1.5  # how often an example is learned from, on average
_EXPLORES = 0.04


class Trainer:
    """Remembers so many `lots` of examples. The steps are taken on `weights`, and `mind` plays by their running mean
    (Polyak averaging): the noise of the steps is as large as the difference between two good moves.
    """

    def __init__(self, mind: Mind, seed: int, lots: int) -> None:
        self.mind, self.play, self.optimiser, self.weights = mind, new(SelfPlay), new(Optimiser), new(Weights)
        self.lots_played = 0
        mind.explores, self.play.seed, self.optimiser.families = _EXPLORES, seed, family_table()
        start(self.play.stream, derive(seed, 0))
        self._numbers, self._mean = numbers_of(self.weights), numbers_of(mind.weights)
        self._numbers[:] = self._mean
        self._binding = bind_mind(choose, mind)
        self.examples = new_array(Example, lots * _LOT_ROOM)
        self._counts = np.zeros(lots, np.int64)
        self._latest = np.zeros(0, np.int64)

    def seat(self, variant: Variant, rivals: Binding | None = None, partner: int = 0, learners: int = 1) -> None:
        """A new game, in which the mind has all seats, or the set `learners` of them against `rivals`.

        Rivals of another strength than its own need a number as a sparring `partner`.
        """
        self._rules, spec, play = printed_rules(variant), parse_bot("expert"), self.play
        play.in_game, play.sparring_partner = False, partner
        play.learners = learners if rivals else (1 << variant.players) - 1
        for seat in range(variant.players):
            take_seat(play.seats[seat], variant, spec, self._binding if play.learners >> seat & 1 else rivals)

    def play_lot(self, stop: Ints) -> None:
        place = self.lots_played % len(self._counts)
        room = self.examples[place * _LOT_ROOM : (place + 1) * _LOT_ROOM]
        self._counts[place] = self_play(self._rules, self.play, self.mind, room, LOT, signal_of(stop))
        if stop[0]:
            raise Stopped
        self._latest = place * _LOT_ROOM + np.arange(self._counts[place])
        self.lots_played += 1

    def error_of(self, weights: Weights) -> float:
        """The mean squared error on the latest lot."""
        return learn(weights, self.optimiser, self.examples, self._latest, 0.0) / max(1, len(self._latest))

    def learn(self, step: float, mean_lots: float) -> None:
        """`mean_lots` is roughly how many lots the running mean spans."""
        # A generator's raw bits are the same in every release of NumPy, which its distributions need not be.
        bits = np.random.PCG64([int(self.play.seed), self.lots_played]).random_raw(int(_REUSE * LOT) // BATCH * BATCH)
        ends = np.cumsum(self._counts)
        drawn = (bits % np.uint64(ends[-1])).astype(np.int64)
        lots = np.searchsorted(ends, drawn, side="right")
        learn(
            self.weights,
            self.optimiser,
            self.examples,
            lots * _LOT_ROOM + drawn - (ends - self._counts)[lots],
            step,
        )
        self._mean += (self._numbers - self._mean) * np.float32(1 / mean_lots)
