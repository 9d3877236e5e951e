"""Learning by self-play: play a batch of games, then take some steps on examples drawn from the latest batches."""

import numpy as np

from intrigo_balance.bots.expert.choice import choose
from intrigo_balance.bots.expert.learning import BATCH, Example, Optimiser, family_table, learn
from intrigo_balance.bots.expert.mind import Mind
from intrigo_balance.bots.expert.network import Weights
from intrigo_balance.bots.expert.self_play import SelfPlay, self_play
from intrigo_balance.bots.expert.weights import numbers_of
from intrigo_balance.bots.kind import Stopped
from intrigo_balance.bots.player import bind_mind, signal_of
from intrigo_balance.native.record import Ints, new, new_array
from intrigo_balance.native.streams import below, start
from intrigo_balance.rules.moves import ALL_PURCHASES
from intrigo_balance.rules.state import Rules

EXAMPLES_A_BATCH = 2_048  # or about six games
_REUSE = 1.5  # how often an example is learned from, on average


class Trainer:
    """Remembers so many `batches` of examples. The steps are taken on `weights`, and `mind` plays by their running mean
    (Polyak averaging): the noise of the steps is as large as the difference between two good moves.
    """

    def __init__(self, mind: Mind, seed: int, batches: int) -> None:
        self.mind, self.play, self.optimiser, self.weights = mind, new(SelfPlay), new(Optimiser), new(Weights)
        self.optimiser.families[:], self.play.seat.purchases = family_table(), ALL_PURCHASES
        start(self.play.stream, seed)
        self.numbers, self._mean = numbers_of(self.weights), numbers_of(mind.weights.network)
        self.numbers[:] = self._mean
        self._binding = bind_mind(choose, mind)
        self._binding.write_to(self.play.seat.bot)
        self._examples = new_array(Example, batches * EXAMPLES_A_BATCH)
        self._latest = np.zeros(0, np.int64)

    def restart(self, seed: int) -> SelfPlay:
        """Forgets its examples and counts, so that what follows depends on the weights and this seed alone."""
        play = self.play
        play.noted = play.settled = play.games = play.finished = play.rounds = play.hires = 0
        start(play.stream, seed)
        start(play.seat.stream, seed)
        return play

    def play_batch(self, rules: Rules, stop: Ints) -> None:
        noted = self_play(rules, self.play, self.mind, self._examples, EXAMPLES_A_BATCH, signal_of(stop))
        if stop[0]:
            raise Stopped
        self._latest = np.arange(self.play.noted - noted, self.play.noted) % len(self._examples)

    def error(self, network: Weights) -> float:
        """Its mean squared error on the latest batch."""
        return learn(network, self.optimiser, self._examples, self._latest, 0.0) / len(self._latest)

    def learn(self, step: float, mean_batches: float) -> None:
        """`mean_batches` is roughly how many batches the running mean spans."""
        # A generator's raw bits are the same in every release of NumPy, which its distributions need not be.
        generator = np.random.PCG64(int(below(self.play.stream, 1 << 31)))
        bits = generator.random_raw(round(_REUSE * len(self._latest) / BATCH) * BATCH)
        drawn = (bits % np.uint64(min(self.play.noted, len(self._examples)))).astype(np.int64)
        learn(self.weights, self.optimiser, self._examples, drawn, step)
        self._mean += (self.numbers - self._mean) * np.float32(1 / mean_batches)
