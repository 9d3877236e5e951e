"""What the player keeps while it thinks. No choice depends on what an earlier one left here."""

from typing import Annotated

from intrigo_balance.bots.expert.inputs import ROWS, Position
from intrigo_balance.bots.expert.network import HIDDEN, POLICY_WIDTH, Layers, Weights
from intrigo_balance.bots.expert.pulse import Scratch
from intrigo_balance.bots.expert.sight import Sight
from intrigo_balance.bots.expert.threats import Threats
from intrigo_balance.bots.hidden import Knowledge
from intrigo_balance.bots.shortlist import MAX_SHORTLIST, Shortlist
from intrigo_balance.native.record import Floats, Floats32, Indexes, Ints
from intrigo_balance.native.streams import Stream
from intrigo_balance.rules.moves import MAX_MOVES
from intrigo_balance.rules.state import MAX_CARDS, MAX_SEATS, State

CHOOSE, JUDGE, WEIGH = range(3)  # what it is asked for: a choice, the chances after some choices, or those of now
MOST_QUESTIONS = 512
DEEPEST_FORK = 6
HIRING_GATE, GATES = 2 * (HIDDEN + 1), 3 * (HIDDEN + 1)
MEMO_SIZE = 512


class PolicyWeights:
    rows: Annotated[Floats32, ROWS, POLICY_WIDTH]
    gates: Annotated[Floats32, GATES, POLICY_WIDTH]  # a layer and a bias: for own team, rivals, and `hiring`


class AllWeights:
    network: Weights
    policy: PolicyWeights


class Memo:
    keys: Annotated[Ints, MEMO_SIZE]
    scores: Annotated[Floats32, MEMO_SIZE]


class Policy:
    """The table on which moves are being scored."""

    gates: Annotated[Floats32, MAX_SEATS + 1, POLICY_WIDTH]
    errors: Annotated[Floats32, MAX_SEATS + 1, POLICY_WIDTH]  # at the gates, in learning
    nothing: Annotated[Floats32, 1, POLICY_WIDTH]  # always 0
    slopes: Annotated[Floats, MAX_SEATS]
    scores_in_full: bool  # whether only a real scoring can tell who gets what
    tension: int  # how many seals the nearest seat is short with the rooms that it leads, up to 3
    winning_seals: int  # the areas of which a seal would make some seat a winner
    swings: int  # the free slots from which any win could be made or broken
    first_next: int  # the next round's first player
    room_scores: Annotated[Floats, MAX_CARDS]
    seat_scores: Annotated[Floats, MAX_SEATS]
    takers: Annotated[Ints, 2, MAX_CARDS, 2]  # before the move, and after
    hiring: float  # the log-odds that the best move is a hire
    error: float  # in learning, of the move that is being scored
    rooms: int  # the sets that the last move changed
    seats: int
    memo: Memo
    # For this table, and for the move that is tried. By seat: points and ducats from the rooms that it leads; and its
    # points after a scoring, its purse then, its purse now, and whether it would win.
    gains: Annotated[Ints, 2, 16]
    fortunes: Annotated[Ints, 2, MAX_SEATS, 4]
    of_pile: Shortlist
    is_scored: Annotated[Indexes, MAX_MOVES]  # by its place among the legal moves
    shares: Annotated[Floats, 2, MAX_SHORTLIST]
    trial: State


class Fork:
    """A written rule waits, and its outcomes are tried in turn."""

    budget: int  # of tables that may be appraised below it
    branches: int
    done: int
    draws: int  # of single outcomes, on the way to its table
    chances: Annotated[Floats, MAX_SEATS]
    table: State


class Lookahead:
    candidates: Shortlist
    sums: Annotated[Floats, MAX_SHORTLIST]
    stream: Stream
    knowledge: Knowledge
    seen: State
    world: State
    rollout: State


class Mind:
    # The vectors come first, so that they lie on cache lines.
    weights: AllWeights
    layers: Layers
    policy: Policy

    vantage: int
    ways: int  # the set of printed ways to win that it values seals for
    greed: float
    ignores_ducats: bool  # on the board. The network would chase them even where they are worthless.
    sees_no_leader: bool
    slips: float
    width: int  # the most moves that go before the network; with 1, the policy head decides
    worlds: int  # in which it looks a lap ahead from a close call
    policy_step: float  # in training
    policy_squares: Annotated[Floats, ROWS + GATES]

    job: int
    viewer: int  # for WEIGH
    question_count: int
    questions: Annotated[Ints, MOST_QUESTIONS]
    answers: Annotated[Floats, MOST_QUESTIONS]

    has_pulse: bool
    is_teaching: bool
    has_tried_hires: bool
    open_turn: int  # the turn whose `turn_start` is being answered, or -1
    chances: Annotated[Floats, MAX_SEATS]  # of the table that was last appraised
    best_chances: Annotated[Floats, MAX_SEATS]  # after the first of `ranked`
    proposed: Shortlist
    ranked: Shortlist
    position: Position
    threats: Threats
    sight: Sight
    forks: Annotated[list[Fork], DEEPEST_FORK]
    lookahead: Lookahead
    scratch: Scratch
