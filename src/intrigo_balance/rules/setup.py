"""From a variant to the `Rules` that kernels read, and the table as it stands before round 1."""

from intrigo_balance.catalog.game import FAMILIES, INFLUENCE_CARDS, NEUTRAL_FAMILY
from intrigo_balance.native.jit import kernel
from intrigo_balance.native.record import clear, new
from intrigo_balance.rules.state import (
    AREA_COUNT,
    BETWEEN_ROUNDS,
    FIXED,
    NO_LIMIT,
    NO_SEAL,
    NOBODY,
    ROTATE,
    TRAILING,
    UNFINISHED,
    Rules,
    State,
)
from intrigo_balance.variant import Variant


def rules_of(variant: Variant) -> Rules:
    rules = new(Rules)
    rules.players = variant.players
    _build_deck(rules, variant)
    rules.passing = {"left": 1, "right": variant.players - 1, "none": 0}[variant.draft]
    rules.first_player = {"rotate": ROTATE, "fixed": FIXED, "trailing": TRAILING}[variant.first_player]
    rules.clears_unclaimed = variant.unclaimed == "clear"
    rules.seals_per_area = variant.seals_per_area

    money = variant.money
    rules.starting_ducats[: variant.players] = variant.starting_purses
    rules.always_refills = money.refill == "always"
    rules.ducats_per_room = money.ducats_per_room
    rules.income = money.income
    rules.consolation = money.consolation
    rules.tie_payout = money.tie_payout
    rules.spends_to_room = money.spent_to == "room"
    rules.purse_limit = _limit(money.purse_limit)
    rules.bank = _limit(money.bank)

    for pile, name in enumerate(INFLUENCE_CARDS):
        prices = getattr(variant.costs, name)
        rules.pile_size[pile] = len(prices)
        rules.prices[pile, : len(prices)] = prices
    rules.powers_optional = variant.influence.powers == "optional"
    rules.reuses_cards = variant.influence.reuse
    rules.hires_per_round = _limit(variant.influence.hires_per_round)

    victory = variant.victory
    rules.same_area = _limit(victory.same_area)
    rules.different_areas = _limit(victory.different_areas)
    rules.door_order = victory.finish == "door_order"
    rules.max_rounds = victory.max_rounds
    rules.most_points_wins = victory.at_max_rounds == "most_points"
    return rules


def _limit(setting: int | str | None) -> int:
    return setting if isinstance(setting, int) else NO_LIMIT


def _build_deck(rules: Rules, variant: Variant) -> None:
    owned = [(seat, value) for seat in range(variant.players) for value in variant.deck.family_values]
    deck = sorted(owned + [(NOBODY, value) for value in variant.neutral_cards])
    rules.rooms = len(deck)
    rules.pack_size = len(deck) // variant.players
    rules.owner[:] = NOBODY
    for place, (owner, value) in enumerate(deck):
        card = deck.index((owner, value))
        rules.owner[place], rules.strength[place], rules.deck[place] = owner, value, card
        rules.copies[card] |= 1 << place
        rules.distinct_cards |= 1 << card


def card_name(rules: Rules, card: int) -> str:
    owner = rules.owner[card]
    return f"{NEUTRAL_FAMILY if owner == NOBODY else FAMILIES[owner]}{rules.strength[card]}"


@kernel
def set_up(rules: Rules, state: State) -> None:
    clear(state)
    state.phase = BETWEEN_ROUNDS
    state.winner = NOBODY
    state.condition = UNFINISHED
    state.bank = rules.bank
    for seat in range(rules.players):
        state.purses[seat] = rules.starting_ducats[seat]
        state.bank -= rules.starting_ducats[seat]
        state.ledger.at_start += rules.starting_ducats[seat]
    state.ledger.lowest_bank = state.bank
    for area in range(AREA_COUNT):
        state.bag[area] = rules.seals_per_area
    for room in range(rules.rooms):
        state.seals[room] = NO_SEAL
