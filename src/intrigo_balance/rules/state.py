"""What the rules are (`Rules`, never changed by a game) and how the table stands (`State`)."""

from typing import Annotated

from intrigo_balance.catalog.game import AREAS, CONDITIONS, FAMILIES, INFLUENCE_CARDS
from intrigo_balance.native.record import Ints

MAX_SEATS = len(FAMILIES)
MAX_CARDS = 32  # and so the most slots and rooms
MAX_PACK = MAX_CARDS // 2
MAX_PILE = 8
AREA_COUNT = len(AREAS)
PILE_COUNT = len(INFLUENCE_CARDS)
NO_LIMIT = 10**12

NOBODY = MAX_SEATS  # an index, so that a table by seat can have a column for it
NO_SEAL = AREA_COUNT

# A slot holds a face-up family card, numbered by its place in the sorted deck, or one of these.
FREE = MAX_CARDS
BLANK = MAX_CARDS + 1  # an influence card or a face-down card: no strength, and no power touches it
FACES = MAX_CARDS + 2

ASSASSIN, COURTESAN, GONDOLIER, GUARD, THIEF, MERCHANT = range(PILE_COUNT)
SAME_AREA, DIFFERENT_AREAS, MOST_POINTS, UNFINISHED = range(len(CONDITIONS))
ROTATE, FIXED, TRAILING = range(3)
BETWEEN_ROUNDS, DRAFTING, PLACING, SCORING, OVER = range(5)


class Rules:
    players: int
    rooms: int  # as many as there are slots and family cards
    pack_size: int
    owner: Annotated[Ints, FACES]
    strength: Annotated[Ints, FACES]
    deck: Annotated[Ints, MAX_CARDS]  # equal cards all carry the number of the first
    copies: Annotated[Ints, MAX_CARDS]  # for each card, the set of places in the deck that equal it
    distinct_cards: int
    passing: int  # seats that a pack moves on: 1 to the left, players - 1 to the right, 0 with no draft
    first_player: int
    clears_unclaimed: bool
    seals_per_area: int

    starting_ducats: Annotated[Ints, MAX_SEATS]
    always_refills: bool
    ducats_per_room: int
    income: int
    consolation: int
    tie_payout: int
    spends_to_room: bool
    purse_limit: int
    bank: int

    pile_size: Annotated[Ints, PILE_COUNT]
    prices: Annotated[Ints, PILE_COUNT, MAX_PILE]
    powers_optional: bool
    reuses_cards: bool
    hires_per_round: int

    same_area: int
    different_areas: int
    door_order: bool
    max_rounds: int
    most_points_wins: bool


class Ledger:
    """Every ducat that has moved in this game, by why it moved."""

    at_start: int
    head_starts: int  # the part of that which came from outside the box
    income: int
    consolation: int
    tie_payouts: int
    refilled: int
    cleared: int
    over_limit: int
    laid_on_rooms: int
    won: Annotated[Ints, MAX_SEATS]
    spent: Annotated[Ints, MAX_SEATS]
    unpaid: int  # what the bank owed and did not have
    lowest_bank: int


class State:
    """All is public but `packs` and `hands`. See `cards` for how a set of cards is stored."""

    phase: int
    round_number: int
    first_player: int
    turn: int

    bank: int
    purses: Annotated[Ints, MAX_SEATS]
    points: Annotated[Ints, MAX_SEATS, AREA_COUNT]
    bag: Annotated[Ints, AREA_COUNT]
    hired: Annotated[Ints, PILE_COUNT]  # cards gone from each pile
    hires_this_round: Annotated[Ints, MAX_SEATS]
    seal_winners: int  # the set of seats that won a seal at the last scoring

    seals: Annotated[Ints, MAX_CARDS]  # by room
    ducats: Annotated[Ints, MAX_CARDS]  # by room
    seal_rooms: int  # while cards are placed: the set of rooms with a seal
    ducat_rooms: int  # and of those with ducats
    hidden_rooms: int  # the set of rooms that are face down
    slots: Annotated[Ints, MAX_CARDS]
    free_slots: int
    family_slots: int  # the set of slots with a face-up family card

    packs: Annotated[Ints, MAX_SEATS, MAX_PACK]  # by the seat dealt to: the cards kept so far, then the rest
    draft_step: int
    hands: Annotated[Ints, MAX_SEATS]
    unplayed: int  # all hands together
    played: Annotated[Ints, MAX_SEATS]  # the cards that have left each hand
    shown_to_lack: Annotated[Ints, MAX_SEATS]  # the cards for which a courtesan passed a seat over

    winner: int
    condition: int
    arrived_by: Annotated[Ints, MAX_SEATS]  # the condition that each seat met at the last scoring, if any
    arrived_at: Annotated[Ints, MAX_SEATS]  # and at which room
    ledger: Ledger
