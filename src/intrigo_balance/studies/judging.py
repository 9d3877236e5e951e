"""Judging one choice of a real game, on what its player could know."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from intrigo_balance.bots.expert.advice import Adviser
from intrigo_balance.bots.player import Player
from intrigo_balance.native.bits import each, has
from intrigo_balance.native.record import Floats
from intrigo_balance.records import Decision
from intrigo_balance.records.watching import PHASE_NAMES
from intrigo_balance.rules.bargains import is_paid
from intrigo_balance.rules.hands import unseen_slots
from intrigo_balance.rules.market import first_to_buy_win
from intrigo_balance.rules.referee import Referee
from intrigo_balance.rules.slots import played_by
from intrigo_balance.rules.state import MARKET, PLACING, SCORING, State

VIEWS = 4  # where the record leaves open what the player saw
LOOK = 8  # as the expert's option, shared out over the views
RUNNERS_UP = 4  # so many of the best choices at first sight get that further look
_LEAST_MARGIN = 0.02
_MARGIN_IN_LOG_ODDS = 0.25

Yardsticks = Mapping[str, Player]  # by name


@dataclass(frozen=True)
class Judgement:
    """Rounds, moves and seats count from 1. Chances are the mover's, of winning the game."""

    round_number: int
    phase: str
    """`placing`, `market`, `drafting`, `naming` or `asking`."""
    number: int
    """Among the round's choices in this phase."""
    seat: int
    played: str
    best: str
    chance_played: float
    chance_best: float
    choices: int
    is_mistake: bool
    """False where the evaluation cannot tell the two apart."""
    throws_win: bool
    """Another choice would have won the game on the spot."""
    bot_losses: Mapping[str, float]
    """What other players would have lost here. NaN where one chose a card that the mover may not have held."""

    @property
    def loss(self) -> float:
        return self.chance_best - self.chance_played


def margin(chance: float) -> float:
    """The evaluation cannot tell a loss up to this from none. The slope of a chance in its log-odds is p * (1 - p)."""
    return max(_LEAST_MARGIN, _MARGIN_IN_LOG_ODDS * chance * (1 - chance))


def judge(decision: Decision, adviser: Adviser, yardsticks: Yardsticks | None = None) -> Judgement:
    """`decision.choice` is what was played. For a move that is only being considered, replace it first."""
    played, choices, views = decision.choice, decision.choices(), decision.views(VIEWS)
    if played is None:
        raise ValueError("no choice has been made")
    choices += [played] * (played not in choices)  # it was paid for, or the mover now turns out to hold that card
    if decision.notation.rules.hooks or decision.state.unseen_cards:  # each view is one guess at secrets and dice
        views = [views[guess % len(views)] for guess in range(LOOK)]
    at_sight = dict(zip(choices, _chances(adviser, views, choices, 0).mean(axis=0), strict=True))
    others = {name: bot.choose(views[0]) if choices[1:] else played for name, bot in (yardsticks or {}).items()}
    ranked = sorted(choices, key=lambda choice: -at_sight[choice])
    variant = decision.notation.variant
    is_open = (
        not _faces_unseen_cards(decision) and not variant.program.secrets
    )  # or only hindsight could tell what wins
    likely = [choice for choice in ranked if at_sight[choice] >= 1]
    wins = [choice for choice in likely if is_open and wins_at_once(decision, choice)]
    close = [played, *wins[:1], *ranked[:RUNNERS_UP], *others.values()]
    close = [choice for choice in dict.fromkeys(close) if choice in at_sight]
    by_view = dict(zip(close, _chances(adviser, views, close, LOOK // len(views)).T, strict=True))
    chance = {choice: 1.0 if choice in wins else float(chances.mean()) for choice, chances in by_view.items()}

    def better_than(made: int) -> int:
        """The look is noisy, so its favourite would seem to beat any move. First sight must agree with it."""
        if wins:
            return made if made in wins else wins[0]
        better = (one for one in close if at_sight[one] > at_sight[made] and not is_paid(one))
        return max([made, *better], key=chance.__getitem__)

    best, throws_win = better_than(played), bool(wins) and played not in wins
    gaps = by_view[best] - by_view[played]
    doubt = 2 * gaps.std(ddof=1) / math.sqrt(len(gaps)) if len(gaps) > 1 else 0  # two standard errors
    is_clear = adviser.is_sound and min(gaps.mean() - doubt, at_sight[best] - at_sight[played]) > margin(chance[best])
    losses = {name: chance[better_than(e)] - chance[e] if e in chance else math.nan for name, e in others.items()}
    phase, text = int(decision.state.phase), decision.text
    return Judgement(
        round_number=int(decision.state.round_number),
        phase=PHASE_NAMES[phase],
        number=decision.number,
        seat=decision.seat + 1,
        played=text(played),
        best=text(best),
        chance_played=chance[played],
        chance_best=chance[best],
        choices=len(choices),
        is_mistake=bool(throws_win or is_clear),
        throws_win=throws_win,
        bot_losses=losses,
    )


def wins_at_once(decision: Decision, choice: int) -> bool:
    """By the rules alone: at the scoring, or with a purchase in the market that nobody can forestall."""
    referee = Referee(decision.notation.rules, decision.state)
    if referee.phase not in (PLACING, MARKET) or not referee.choose(choice):
        return False
    if referee.phase == SCORING:
        referee.advance()
        if referee.phase == MARKET:
            return bool(has(referee.rules.teams[first_to_buy_win(referee.rules, referee.state)], decision.seat))
    return bool(has(referee.state.winners, decision.seat))


def _faces_unseen_cards(decision: Decision) -> bool:
    state = decision.state
    slots = each(unseen_slots(decision.notation.rules, state))
    return any(played_by(int(state.slots[slot])) != decision.seat for slot in slots)


def _chances(adviser: Adviser, views: Sequence[State], choices: Sequence[int], look: int) -> Floats:
    """A row for each view."""
    return np.array([adviser.judge(view, choices, look, luck) for luck, view in enumerate(views)], np.float64)
