"""What the rules are (`Rules`, never changed by a game) and how the table stands (`State`)."""

from typing import Annotated

from intrigo_balance.catalog.game import AREAS, CONDITIONS, FAMILIES, MAX_PILES, POWERS, WAYS_TO_WIN
from intrigo_balance.language.machine import Machine
from intrigo_balance.language.program import FIRST_NEW_SEAL, MOST_NEW_SEALS, MOST_RULES
from intrigo_balance.native.callback import Callback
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
SEAL_KINDS = FIRST_NEW_SEAL + MOST_NEW_SEALS
JOURNAL_LENGTH = 256

(
    TURN_DOWN, CALL, SWAP_CARDS, MOVE_CARD, HIDE_ROOM, SWAP_ROOMS,
    STEAL_DUCATS, CLAIM_ROOM, CHANGE_STRENGTH, MOVE_DOOR, NO_POWER,
) = range(len(POWERS))  # fmt: skip
SAME_AREA, DIFFERENT_AREAS, TOTAL_POINTS, PATTERN, MOST_POINTS, UNFINISHED = range(len(CONDITIONS))
BY_RULE = len(CONDITIONS)  # the condition of a game that a written rule ends is this plus the rule's number
ROTATE, FIXED, TRAILING, TRAILING_LAST, TRAILING_CHOOSES = range(5)
TO_NOBODY, TO_BOTH, TO_FIRST_PLACED, TO_RICHER, TO_TRAILING = range(5)
BLOCK, LOSE_TIES, LOSE = range(3)
BETWEEN_ROUNDS, NAMING, DEALING, DRAFTING, PLACING, SCORING, MARKET, OVER, ASKING, ROLLING = range(10)
BANK, PURSES, ROOMS = range(3)  # where ducats lie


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
    seal_kinds: int  # the areas, NO_SEAL, and those that written rules add
    seals: Annotated[Ints, SEAL_KINDS]  # in the bag, at the start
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

    teams: Annotated[Ints, MAX_SEATS + 1]  # by seat, the set of seats that win with it
    secret_plays: int
    has_bargains: bool
    reads_purses: bool  # whether a written rule may go by a player's ducats
    hooks: int  # the set of moments and questions for which some written rule has code; 0 without any
    interpreter: Callback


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
    bargains: int  # how many
    paid_for_moves: int
    unpaid: int  # what the bank owed and did not have
    lowest_bank: int


class Written:
    """The part of a game that only written rules use. Without any, it is neither read nor copied."""

    moment: int  # that runs, or waits for an answer or for luck
    rule: int  # whose code that is
    paused_phase: int  # what `State.phase` and `State.turn` were before it began to wait
    paused_turn: int
    offer: int  # what it waits for: a list of options, the sides of a die, a DECK, or THE_BANK for the bag
    outcomes: int  # how many options or equally likely outcomes that has
    lowest: int  # of the last offer
    highest: int
    known_to: int  # the set of seats that can see all that the moment has read
    touched: int  # the set of cards, by arrival, that the last power touched
    skips_turn: bool
    hands_are_mixed: bool  # since the draft
    is_watched: bool  # whether to keep the journal
    journal_length: int
    answered_by: int  # the last rule to change an answer

    fault: int  # the first, or 0
    fault_at: int  # the instruction
    fault_with: Annotated[Ints32, 3]  # its operands

    occasion: int  # a rule acts once in a moment, and once in a turn or at a room, however often it is asked
    have_acted: int
    acts: Annotated[Ints32, MOST_RULES]
    ducats_moved: Annotated[Ints, MOST_RULES]
    payments: Annotated[Ints, 3, 3]  # from BANK, PURSES or ROOMS, to one of those
    known: Annotated[Sets32, MAX_SEATS + 1, MAX_SEATS]  # by viewer, the cards that each seat is known to hold
    machine: Machine
    journal: Annotated[Ints32, JOURNAL_LENGTH, 6]  # an instruction that acted, four operands, and its result


class State:
    """`secrets` says what is not public. See `cards`, `points` and `slots` for how those are stored."""

    phase: int
    round_number: int
    first_player: int
    usual_first: int  # as it was before any written rule set it
    turn: int  # the seat that chooses next
    lap: int  # of the table, from 0; in the draft, how often the packs have been passed on
    turns_in_lap: int
    door: int
    scoring_start: int  # the door, unless a power moved it for this round

    bank: int
    purses: Annotated[Ints, MAX_SEATS]
    points: Annotated[Ints, MAX_SEATS]
    bag: Annotated[Ints32, SEAL_KINDS]
    hired: Annotated[Ints8, PILE_COUNT]  # cards gone from each pile
    hires_this_round: Annotated[Ints8, MAX_SEATS]
    boosters: int  # the set of seats that have boosted a card in this round
    unseen_plays: Annotated[Ints8, MAX_SEATS]  # in this round
    seals_won: Annotated[Ints8, MAX_SEATS]  # at the last scoring

    seals: Annotated[Ints8, MAX_CARDS]  # by room
    ducats: Annotated[Ints32, MAX_CARDS]
    claimed_by: Annotated[Ints8, MAX_CARDS]  # for the rooms that are face down
    seal_rooms: int  # the set of rooms with a seal
    ducat_rooms: int  # of those with ducats
    hidden_rooms: int  # and of those that are face down

    slots: Annotated[Ints, MAX_CARDS]
    free_slots: int
    family_slots: int  # the set of slots with a face-up family card
    protected_slots: int
    unseen_cards: int  # how many lie on the board
    arrivals: int  # the cards that have come onto the board in this round

    # Both by `draft.place_of` a seat's pick: the cards that it had to choose from, and the one that it kept.
    packs: Annotated[Sets32, MAX_CARDS]
    picks: Annotated[Ints8, MAX_CARDS]
    hands: Annotated[Ints, MAX_SEATS]
    unplayed: int  # all hands together, with the cards that lie unseen
    played: Annotated[Ints, MAX_SEATS]  # the cards that each hand was seen to give up
    shown_to_lack: Annotated[Ints, MAX_SEATS]  # the cards for which a call passed a seat over

    # What the last scoring found: by room, who was due to take it, and who shared it in a tie.
    takers: Annotated[Ints8, MAX_CARDS]
    sharers: Annotated[Ints8, MAX_CARDS]
    tied_rooms: int
    stage: int  # of the scoring
    rooms_scored: int  # how far from the door it got
    taker: int  # of the room that it has reached
    sharer: int  # who has yet to get the same, or NOBODY
    prize_seal: int
    prize_ducats: int
    arrived: int  # how many seats have met a way to win
    arrived_by: Annotated[Ints8, MAX_SEATS]  # the condition that each seat met, if any
    arrived_with: Annotated[Ints8, MAX_SEATS]  # the area of the point that did it, or NO_SEAL
    arrived_at: Annotated[Ints8, MAX_SEATS]  # `rooms_scored` at that time
    arrived_after: Annotated[Ints8, MAX_SEATS]  # so many others
    winner: int  # who met the condition
    winners: int  # the set of all who win with that
    condition: int
    ledger: Ledger

    tail_bytes: int
    written: Written
