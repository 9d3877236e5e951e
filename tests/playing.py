"""Playing games in tests: whole matchups, or one step at a time."""

import numpy as np

from intrigo_balance import Progress
from intrigo_balance.rules.moves import make_move
from intrigo_balance.rules.scoring import score_round
from intrigo_balance.simulation.batch import Outcome, Sitting, batch_of, play_batch, stop_flag
from intrigo_balance.simulation.workshop import Workshop
from intrigo_balance.studies.settings import Settings
from intrigo_balance.variant import load_variant


def matchup_of(variant, bots="untrained", games=None, seed=0, keeps_rows=False):
    variant = load_variant(variant) if isinstance(variant, str) else variant
    return Settings("quick", games, seed, bots).matchup(variant, keeps_rows=keeps_rows)


def played(*matchups):
    with Workshop() as workshop:
        return workshop.play(matchups)


def outcome_of(variant, bots, deals, seed=0):
    """One batch, in which bots that would learn play by the guessed values."""
    matchup = matchup_of(variant, bots, seed=seed, keeps_rows=True)
    return Outcome.unpack(play_batch(batch_of(matchup, deals, None), stop_flag()))


def stepping(variant, bots="untrained", games=1, seed=0):
    """Yields the same `Sitting` after every deal, choice and scoring."""
    sitting = Sitting(batch_of(matchup_of(variant, bots, seed=seed), range(1), None), np.arange(games))
    sitting.host.stepping = True
    for _ in sitting.steps(stop_flag()):
        yield sitting


def copied(record):
    return np.array([record]).view(np.recarray)[0]


def winner_after(rules, state, move):
    board = copied(state)
    make_move(rules, board, move)
    score_round(rules, board)
    return board.winner


class Counted(Progress):
    def __init__(self):
        self.plans, self.done = [], 0.0

    def plan(self, work):
        self.plans.append(work)

    def advance(self, work):
        self.done += work
