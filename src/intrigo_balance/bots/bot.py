"""One seat's bot: its style, its luck and what it makes of the round. Also the desk that all bots think at."""

from typing import Annotated

import numpy as np

from intrigo_balance.bots.values import FEATURES, look_of
from intrigo_balance.catalog.bots import BotSpec
from intrigo_balance.catalog.game import INFLUENCE_CARDS
from intrigo_balance.native.jit import kernel
from intrigo_balance.native.record import Floats, Indexes, Ints, new
from intrigo_balance.native.streams import Stream
from intrigo_balance.rules.moves import ALL_PILES, MAX_MOVES
from intrigo_balance.rules.scoring import stronger_family
from intrigo_balance.rules.state import (
    AREA_COUNT,
    FACES,
    MAX_CARDS,
    MAX_PACK,
    MAX_SEATS,
    PILE_COUNT,
    Rules,
    State,
)
from intrigo_balance.rules.table import after, before

RANDOM, GREEDY, SEARCH, USERS_OWN = range(4)
ANY_WAY, ONE_AREA_ONLY, SPREAD_ONLY = range(3)
MAX_SHORTLIST = 16


class Style:
    kind: int
    budget: int
    piles: int  # the set that it may hire from
    drafts_at_random: bool
    goal: int
    money: float
    slips: float
    even_rivals: bool
    careless_turn: int
    extra_ducats: int
    extra_seals: int
    ignores_board_ducats: bool  # only ever to ask what it would have done


class Outlook:
    """What things are worth to this bot, in log-odds of its own win. A rival's gain counts against it."""

    threat: Annotated[Floats, MAX_SEATS]  # 1 for itself, and minus each rival's share of the danger
    seal_worth: Annotated[Floats, MAX_SEATS + 1, AREA_COUNT + 1]
    ducat_worth: Annotated[Floats, MAX_SEATS + 1]
    own_chance: float
    lateness: float
    near_seats: int  # those that could well win in this round
    deciding_rooms: int
    room_whims: Annotated[Floats, MAX_CARDS]  # factors within a hair of 1, which break ties
    seat_whims: Annotated[Floats, MAX_SEATS]
    stake: Annotated[Floats, MAX_CARDS, MAX_SEATS + 1]  # by room, and by who takes it
    all_stakes: Annotated[Floats, MAX_CARDS]
    scale: float  # what a typical room is worth in this round
    plain_scale: float  # the same, if no room could win the game
    hires_seen: int  # only a hire changes the stakes


class Bot:
    style: Style
    seat: int
    turns_taken: int
    stream: Stream
    outlook: Outlook


class Shortlist:
    """The best moves offered so far, best first."""

    capacity: int
    length: int
    floor: float
    moves: Annotated[Ints, MAX_SHORTLIST]
    scores: Annotated[Floats, MAX_SHORTLIST]


class Sketch:
    """A board to try cards on, with what each room is worth as the cards lie."""

    stage: np.uint64  # unsigned, as are the other indexes here: see `Indexes`
    slots: Annotated[Indexes, MAX_CARDS]
    worth: Annotated[Floats, MAX_CARDS]
    has_seal: Annotated[Indexes, MAX_CARDS]
    card_costs: Annotated[Floats, MAX_CARDS]  # of playing a card now; 0 for those in other hands
    before: Annotated[Indexes, MAX_CARDS]
    after: Annotated[Indexes, MAX_CARDS]
    looks: Annotated[Indexes, FACES]
    leaders: Annotated[Indexes, FACES, FACES]
    # For `ceilings`, by whether a room has a seal.
    best_own: Annotated[Floats, 2]
    worst_worth: Annotated[Floats, 2]
    best_hold: Annotated[Floats, 2]
    # For `endings`: who holds each room, who would win by it, and the odds as the scoring gets there.
    holders: Annotated[Ints, MAX_CARDS]
    deciders: Annotated[Ints, MAX_CARDS]
    points: Annotated[Ints, AREA_COUNT]
    reached: Annotated[Floats, MAX_CARDS]
    passed: Annotated[Floats, MAX_CARDS]
    won_by_then: Annotated[Floats, MAX_CARDS]


class Desk:
    """Scratch space. No choice depends on what an earlier one left here."""

    sketch: Sketch
    shortlist: Shortlist
    hand_worths: Annotated[Floats, MAX_PACK]
    hire_costs: Annotated[Floats, PILE_COUNT]
    best_placement: float
    features: Annotated[Floats, FEATURES]
    chances: Annotated[Floats, MAX_SEATS]
    trial: State
    moves: Annotated[Ints, MAX_MOVES]


def style_of(spec: BotSpec) -> Style:
    style = new(Style)
    style.kind = {"random": RANDOM, "search": SEARCH, "own": USERS_OWN}.get(spec.kind, GREEDY)
    style.budget = spec.budget
    style.piles = sum(1 << pile for pile, card in enumerate(INFLUENCE_CARDS) if card not in spec.ban)
    style.drafts_at_random = spec.draft == "random" or spec.kind == "random"
    style.goal = {"any": ANY_WAY, "same_area": ONE_AREA_ONLY, "different_areas": SPREAD_ONLY}[spec.goal]
    style.money = spec.money
    style.slips = spec.slips
    style.even_rivals = spec.rivals == "even"
    style.careless_turn = spec.careless
    style.extra_ducats = spec.extra
    style.extra_seals = spec.seals
    return style


@kernel
def make_plain(style: Style) -> None:
    """The style that a bot takes its rivals to have. `style` starts out cleared."""
    style.kind = GREEDY
    style.piles = ALL_PILES
    style.money = 1.0


@kernel
def prepare_desk(rules: Rules, desk: Desk) -> None:
    for place in range(rules.rooms):
        desk.sketch.before[place], desk.sketch.after[place] = before(rules, place), after(rules, place)
    for left in range(FACES):
        desk.sketch.looks[left] = look_of(rules, left)
        for right in range(FACES):
            desk.sketch.leaders[left, right] = stronger_family(rules, left, right)
