"""From a variant to the `Rules` that kernels read. A word that is not known here raises a KeyError or ValueError."""

from intrigo_balance.catalog.game import FAMILIES, NEUTRAL_FAMILY, POWERS
from intrigo_balance.native.record import new
from intrigo_balance.rules import state as s
from intrigo_balance.rules.cards import with_card, without_card
from intrigo_balance.rules.state import NO_LIMIT, NOBODY, Rules
from intrigo_balance.rules.written.loading import load_program
from intrigo_balance.variant import Pile, Variant

_FIRST_PLAYER = {
    "rotate": s.ROTATE,
    "fixed": s.FIXED,
    "trailing": s.TRAILING,
    "trailing_last": s.TRAILING_LAST,
    "trailing_chooses": s.TRAILING_CHOOSES,
}
_TIES = {
    "nobody": s.TO_NOBODY,
    "both": s.TO_BOTH,
    "first_placed": s.TO_FIRST_PLACED,
    "richer": s.TO_RICHER,
    "trailing": s.TO_TRAILING,
}
_NEUTRALS = {"block": s.BLOCK, "lose_ties": s.LOSE_TIES, "lose": s.LOSE}


def rules_of(variant: Variant, loads_program: bool = True) -> Rules:
    """Without the program, they are only good for comparing."""
    rules = new(Rules)
    rules.players = variant.players
    for part in (_deck, _round, _money, _influence, _victory, _written):
        part(rules, variant)
    if variant.house_rules and loads_program:
        load_program(rules, variant.program)
    return rules


def _limit(setting: int | str | None) -> int:
    return setting if isinstance(setting, int) else NO_LIMIT


def _either(setting: str, usual: str, other: str) -> bool:
    return {usual: False, other: True}[setting]


def _deck(rules: Rules, variant: Variant) -> None:
    owned = [(seat, value) for seat in range(variant.players) for value in variant.deck.family_values]
    deck = sorted(owned + [(NOBODY, value) for value in variant.neutral_cards])
    rules.rooms = len(deck)
    rules.weakest, rules.strongest = min(value for _, value in deck), max(value for _, value in deck)
    rules.owner[:] = NOBODY
    for place, (owner, value) in enumerate(deck):
        card = deck.index((owner, value))
        rules.owner[place], rules.strength[place], rules.deck[place] = owner, value, card
        rules.copies[card] |= 1 << place
        rules.distinct_cards |= 1 << card
    rules.dealt_cards = (1 << len(deck)) - 1
    for seat in range(variant.players):
        for value in variant.deck.keep_own:
            rules.own_cards[seat] = with_card(rules, rules.own_cards[seat], deck.index((seat, value)))
            rules.dealt_cards = without_card(rules, rules.dealt_cards, deck.index((seat, value)))
    rules.pack_size = len(deck) // variant.players - len(variant.deck.keep_own)


def _round(rules: Rules, variant: Variant) -> None:
    left, right = 1, variant.players - 1
    passing = {"left": (left, left), "right": (right, right), "alternate": (right, left), "none": (0, 0)}
    rules.passing[:] = passing[variant.draft]
    rules.first_player = _FIRST_PLAYER[variant.first_player]
    rules.snakes = _either(variant.turn_order, "clockwise", "snake")
    rules.clears_unclaimed = _either(variant.unclaimed, "stay", "clear")
    rules.same_seals = _limit(variant.board.same_seals)
    rules.door_moves = variant.board.door_moves % rules.rooms
    rules.ties = _TIES[variant.scoring.ties]
    rules.neutrals = _NEUTRALS[variant.scoring.neutrals]
    rules.low_beats_high = variant.scoring.low_beats_high


def _money(rules: Rules, variant: Variant) -> None:
    money, market = variant.money, variant.market
    rules.starting_ducats[: variant.players] = variant.starting_purses
    rules.always_refills = _either(money.refill, "empty", "always")
    rules.ducats_per_room = money.ducats_per_room
    rules.income = money.income
    rules.consolation = money.consolation
    rules.trailing_bonus = money.trailing_bonus
    rules.tie_payout = money.tie_payout
    rules.boost_price = _limit(money.boost_price)
    rules.spends_to_room = _either(money.spent_to, "bank", "room")
    rules.purse_limit = _limit(money.purse_limit)
    rules.bank = _limit(money.bank)
    rules.has_bargains = _either(variant.deals, "none", "ducats")
    rules.has_market = market.point_price is not None or market.trade is not None
    rules.point_price, rules.trade = _limit(market.point_price), _limit(market.trade)
    rules.market_can_win = market.can_win and rules.has_market


def _influence(rules: Rules, variant: Variant) -> None:
    rules.piles = len(variant.piles)
    for number, pile in enumerate(variant.piles):
        _pile(rules, number, pile)
    rules.powers_optional = _either(variant.influence.powers, "required", "optional")
    rules.reuses_cards = variant.influence.reuse
    rules.hires_per_round = _limit(variant.influence.hires_per_round)


def _pile(rules: Rules, number: int, pile: Pile) -> None:
    rules.pile_size[number] = len(pile.prices)
    rules.prices[number, : len(pile.prices)] = pile.prices
    rules.power[number] = POWERS.index(pile.power)
    rules.amount[number] = pile.amount
    rules.hired_strength[number] = pile.strength
    rules.needs_free_slots[number] = pile.needs_free_slots
    rules.protecting_piles |= pile.protects << number
    rules.piles_paid_to_victim |= _either(pile.paid_to, "usual", "victim") << number
    rooms = int(rules.rooms)
    reach = min(_limit(pile.reach), rooms)
    for slot in range(rooms):
        slots = {(slot + steps) % rooms for steps in range(-reach, reach + 1)} - {slot}
        rules.slots_in_reach[number, slot] = sum(1 << each for each in slots)
        rules.rooms_in_reach[number, slot] = sum({1 << (slot + steps) % rooms for steps in range(1 - reach, reach + 1)})


def _victory(rules: Rules, variant: Variant) -> None:
    victory = variant.victory
    rules.same_area = _limit(victory.same_area)
    rules.different_areas = _limit(victory.different_areas)
    rules.total_points = _limit(victory.total_points)
    pattern = sorted(victory.pattern or (), reverse=True)
    rules.pattern[: len(pattern)] = pattern
    rules.door_order = not _either(victory.finish, "door_order", "end_of_round")
    rules.max_rounds = victory.max_rounds
    rules.most_points_wins = _either(victory.at_max_rounds, "unfinished", "most_points")


def _written(rules: Rules, variant: Variant) -> None:
    seals = [variant.seals_per_area] * s.AREA_COUNT + [0, *variant.program.seals.values()]
    rules.seal_kinds, rules.seals[: len(seals)] = len(seals), seals
    rules.secret_plays = variant.secret_plays
    for team in variant.teams or [[seat + 1] for seat in range(variant.players)]:
        rules.teams[[seat - 1 for seat in team]] = sum(1 << seat - 1 for seat in team)


def card_name(rules: Rules, card: int) -> str:
    owner = rules.owner[card]
    return f"{NEUTRAL_FAMILY if owner == NOBODY else FAMILIES[owner]}{rules.strength[card]}"
