"""What the rules are (`Rules`, never changed by a game) and how the table stands (`State`)."""

from typing import Annotated

from intrigo_balance.catalog.game import AREAS, CONDITIONS, FAMILIES, MAX_PILES, POWERS, WAYS_TO_WIN
from intrigo_balance.native.record import Ints, Ints8, Ints32, Sets32

MAX_SEATS = len(FAMILIES)
MAX_CARDS = 32  # and so the most slots and rooms
MAX_PACK = MAX_CARDS // 2
MAX_PILE = 8
PILE_COUNT = MAX_PILES
AREA_COUNT = len(AREAS)
WAY_COUNT = len(WAYS_TO_WIN)
NO_LIMIT = 10**12  # also the price of what is not for sale, and the goal of a way to win that is off

NOBODY = MAX_SEATS  # an index, so that a table by seat can have a column for it
NO_SEAL = AREA_COUNT

(
    TURN_DOWN, CALL, SWAP_CARDS, MOVE_CARD, HIDE_ROOM, SWAP_ROOMS,
    STEAL_DUCATS, CLAIM_ROOM, CHANGE_STRENGTH, MOVE_DOOR, NO_POWER,
) = range(len(POWERS))  # fmt: skip
SAME_AREA, DIFFERENT_AREAS, TOTAL_POINTS, PATTERN, MOST_POINTS, UNFINISHED = range(len(CONDITIONS))
ROTATE, FIXED, TRAILING, TRAILING_LAST, TRAILING_CHOOSES = range(5)
TO_NOBODY, TO_BOTH, TO_FIRST_PLACED, TO_RICHER, TO_TRAILING = range(5)
BLOCK, LOSE_TIES, LOSE = range(3)
BETWEEN_ROUNDS, NAMING, DEALING, DRAFTING, PLACING, SCORING, MARKET, OVER = range(8)


class Rules:
    players: int
    rooms: int  # as many as there are slots and family cards
    # A family card is numbered by its place in the sorted deck.
    owner: Annotated[Ints, MAX_CARDS]
    strength: Annotated[Ints, MAX_CARDS]
    deck: Annotated[Ints, MAX_CARDS]  # equal cards all carry the number of the first
    copies: Annotated[Ints, MAX_CARDS]  # for each card, the set of places in the deck that equal it
    distinct_cards: int
    weakest: int
    strongest: int

    own_cards: Annotated[Ints, MAX_SEATS]  # what each seat holds before the deal
    dealt_cards: int  # all others
    pack_size: int
    # In even and in odd rounds, the seats that a pack moves on: 1 is left, players - 1 right, and 0 no draft.
    passing: Annotated[Ints, 2]
    first_player: int
    snakes: bool

    clears_unclaimed: bool
    seals_per_area: int
    same_seals: int
    door_moves: int

    ties: int
    neutrals: int
    low_beats_high: bool

    starting_ducats: Annotated[Ints, MAX_SEATS]
    always_refills: bool
    ducats_per_room: int
    income: int
    consolation: int
    trailing_bonus: int
    tie_payout: int
    boost_price: int
    spends_to_room: bool
    purse_limit: int
    bank: int

    piles: int  # the six printed ones, and then the variant's own
    pile_size: Annotated[Ints, PILE_COUNT]
    prices: Annotated[Ints, PILE_COUNT, MAX_PILE]
    power: Annotated[Ints, PILE_COUNT]
    amount: Annotated[Ints, PILE_COUNT]
    hired_strength: Annotated[Ints, PILE_COUNT]
    needs_free_slots: Annotated[Ints, PILE_COUNT]
    protecting_piles: int
    piles_paid_to_victim: int
    slots_in_reach: Annotated[Ints, PILE_COUNT, MAX_CARDS]  # by the slot of the hired card
    rooms_in_reach: Annotated[Ints, PILE_COUNT, MAX_CARDS]
    powers_optional: bool
    reuses_cards: bool
    hires_per_round: int

    has_market: bool
    point_price: int
    trade: int
    market_can_win: bool

    same_area: int
    different_areas: int
    total_points: int
    pattern: Annotated[Ints, AREA_COUNT]  # largest first; all 0 where this way is off
    door_order: bool
    max_rounds: int
    most_points_wins: bool


class Ledger:
    """Every ducat that has moved in this game, by why it moved."""

    at_start: int
    head_starts: int  # the part of that which came from outside the box
    income: int
    consolation: int
    trailing_bonus: int
    tie_payouts: int
    refilled: int
    cleared: int
    over_limit: int
    won: Annotated[Ints, MAX_SEATS]
    stolen: int  # the part of that which was taken before the scoring
    spent: Annotated[Ints, MAX_SEATS]  # on hires
    spent_on_boosts: int
    spent_on_points: int
    laid_on_rooms: int  # of what was spent on hires and boosts
    paid_to_victims: int  # of what was spent on hires
    unpaid: int  # what the bank owed and did not have
    lowest_bank: int


class State:
    """All is public but `hands`, `packs` and `picks`. See `cards`, `points` and `slots` for how those are stored."""

    phase: int
    round_number: int
    first_player: int
    turn: int  # the seat that chooses next
    lap: int  # of the table, from 0; in the draft, how often the packs have been passed on
    turns_in_lap: int
    door: int
    scoring_start: int  # the door, unless a power moved it for this round

    bank: int
    purses: Annotated[Ints, MAX_SEATS]
    points: Annotated[Ints, MAX_SEATS]
    bag: Annotated[Ints8, AREA_COUNT]
    hired: Annotated[Ints8, PILE_COUNT]  # cards gone from each pile
    hires_this_round: Annotated[Ints8, MAX_SEATS]
    boosters: int  # the set of seats that have boosted a card in this round
    seal_winners: int  # and of those that won a seal at the last scoring

    seals: Annotated[Ints8, MAX_CARDS]  # by room
    ducats: Annotated[Ints32, MAX_CARDS]
    claimed_by: Annotated[Ints8, MAX_CARDS]  # for the rooms that are face down
    seal_rooms: int  # the set of rooms with a seal
    ducat_rooms: int  # of those with ducats
    hidden_rooms: int  # and of those that are face down

    slots: Annotated[Ints32, MAX_CARDS]
    free_slots: int
    family_slots: int  # the set of slots with a face-up family card
    protected_slots: int
    arrivals: int  # the cards that have come onto the board in this round

    # Both by `draft.place_of` a seat's pick: the cards that it had to choose from, and the one that it kept.
    packs: Annotated[Sets32, MAX_CARDS]
    picks: Annotated[Ints8, MAX_CARDS]
    hands: Annotated[Ints, MAX_SEATS]
    unplayed: int  # all hands together
    played: Annotated[Ints, MAX_SEATS]  # the cards that have left each hand
    shown_to_lack: Annotated[Ints, MAX_SEATS]  # the cards for which a call passed a seat over

    # What the last scoring found: by room, who was due to take it, and who shared it in a tie.
    takers: Annotated[Ints8, MAX_CARDS]
    sharers: Annotated[Ints8, MAX_CARDS]
    rooms_scored: int  # how far from the door it got
    arrived_by: Annotated[Ints8, MAX_SEATS]  # the condition that each seat met, if any
    arrived_with: Annotated[Ints8, MAX_SEATS]  # the area of the point that did it
    arrived_at: Annotated[Ints8, MAX_SEATS]  # and how early in the scoring that was
    winner: int
    condition: int
    ledger: Ledger
