"""What an expert keeps while it thinks. No choice depends on what an earlier one left here."""

from typing import Annotated

from intrigo_balance.bots.expert.network import Layers, Sums, Weights
from intrigo_balance.bots.expert.position import Encoder, Position
from intrigo_balance.bots.hidden import Knowledge
from intrigo_balance.bots.shortlist import Shortlist
from intrigo_balance.bots.trial.board import MAX_LISTS, TrialBoard
from intrigo_balance.native.record import Floats, Ints
from intrigo_balance.native.streams import Stream
from intrigo_balance.rules.state import MAX_CARDS, MAX_SEATS, State

CHOOSE, JUDGE, WEIGH = range(3)  # what it is asked for: a choice, the chances after some choices, or those of now
MOST_QUESTIONS = 512
HAND_SAMPLES = 8
OUTCOMES = 256


class Twin:
    """A position with its sums, from which those of its near twins are found."""

    sums: Sums
    position: Position
    state: State
    chances: Annotated[Floats, MAX_SEATS]


class Verdict:
    """The best choices so far, and every seat's chance after the very best."""

    shortlist: Shortlist
    chances: Annotated[Floats, MAX_SEATS]


class Outcomes:
    """Many last moves lead to the same points and purses, so their chances are kept for the rest of the decision."""

    decision: int
    decisions: Annotated[Ints, OUTCOMES]
    keys: Annotated[Ints, OUTCOMES]
    chances: Annotated[Floats, OUTCOMES, MAX_SEATS]


class Replies:
    has_hands: bool
    hands: Annotated[Ints, HAND_SAMPLES, MAX_SEATS]
    # The chances after the best answer with each card, and in the last row with none.
    chances: Annotated[Floats, MAX_CARDS + 1, MAX_SEATS]
    hires: Shortlist
    candidates: Shortlist
    table: State
    knowledge: Knowledge


class Lookahead:
    candidates: Shortlist
    stream: Stream
    rollout: State
    seen: State
    knowledge: Knowledge


class Mind:
    # The vectors come first, so that they lie on cache lines.
    sums: Sums
    zeros: Sums
    weights: Weights
    twin: Twin
    layers: Layers

    tension: int  # see `breadth`
    ways: int  # the set of ways to win that it values seals for
    moves_door: bool  # whether any card can
    slips: float
    look: int
    explores: float  # in training, how often it tries a choice that it thinks worse
    has_explored: bool

    job: int
    viewer: int  # for WEIGH
    question_count: int
    questions: Annotated[Ints, MOST_QUESTIONS]
    answers: Annotated[Floats, MOST_QUESTIONS]

    encoder: Encoder
    position: Position
    empty: Position
    chances: Annotated[Floats, MAX_SEATS]  # of the table that was last appraised
    mean_chances: Annotated[Floats, MAX_SEATS]
    threats: Annotated[Floats, MAX_SEATS]
    best_of_kind: Annotated[Floats, MAX_LISTS]
    dull_slots: Annotated[Ints, MAX_LISTS]
    verdict: Verdict
    outcomes: Outcomes
    replies: Replies
    lookahead: Lookahead
    trial: State
    board: TrialBoard
