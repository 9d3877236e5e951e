"""What is legal in valid rules, but hardly meant. Each is a warning, since the run still plays what was written."""

import re
from collections.abc import Iterator

from intrigo_balance.catalog.game import AREAS
from intrigo_balance.catalog.words import counted, listed
from intrigo_balance.language import HOOKS
from intrigo_balance.variant.checks import DECK_KEYS, Finding
from intrigo_balance.variant.schema import Rules


def slips(rules: Rules) -> Iterator[Finding]:
    yield from _price_slips(rules)
    yield from _card_slips(rules)
    yield from _board_slips(rules)
    yield from _scoring_slips(rules)
    yield from _market_slips(rules)
    yield from _written_slips(rules)
    if rules.victory.at_max_rounds == "unfinished" and not rules.house_rules and _too_few_rounds(rules):
        yield Finding(
            ("victory.max_rounds",),
            f"most games are likely to be unfinished after {counted(rules.victory.max_rounds, 'round')}; "
            "raise it, or set victory.at_max_rounds to most_points",
        )
    if len({*rules.deck.family_values, *rules.neutral_cards}) == 1:
        yield Finding(DECK_KEYS[:2], "all family cards are equally strong, so any two of them tie")


def _written_slips(rules: Rules) -> Iterator[Finding]:
    for name, rule in rules.house_rules.items():
        used = set(re.findall(r"\w+", " ".join(rule.get(hook, "") for hook in HOOKS)))
        for part in ("numbers", "remembers", "decks"):
            for key in (key for key in rule.get(part, ()) if key.partition("[")[0] not in used):
                yield Finding(
                    (f"house_rules.{name}.{part}.{key}",), "changes nothing, since the rule's code never uses it"
                )
    if rules.teams and len(rules.teams) in (1, rules.players):
        effect = "everybody wins together" if len(rules.teams) == 1 else "nobody has a partner, so it changes nothing"
        yield Finding(("teams",), f"with these teams {effect}")


def _price_slips(rules: Rules) -> Iterator[Finding]:
    caps = {"money.purse_limit": rules.money.purse_limit, "money.bank": rules.money.bank}
    cap, cap_key = min(((cap, key) for key, cap in caps.items() if isinstance(cap, int)), default=(None, ""))
    # Piles with equal prices were mostly set by one line, and get one warning.
    piles: dict[tuple[int, ...], list[str]] = {}
    for pile in rules.piles:
        piles.setdefault(pile.prices, []).append(pile.name)
    for prices, cards in piles.items():
        keys = tuple(f"costs.{card}" for card in cards)
        which = "every pile" if len(piles) == 1 else f"the {listed(cards)} pile{'s' * (len(cards) > 1)}"
        if list(prices) != sorted(prices):
            problem = f"{list(prices)} in {which} is not cheapest first; cards are hired in the order given"
            yield Finding(keys, problem)
        if prices and cap is not None and prices[0] > cap:
            problem = f"nobody can ever hire from {which}: the top card costs {prices[0]:,}, and {cap_key} is"
            yield Finding((*keys, cap_key), f"{problem} {cap:,}")
    for key, what, price in (
        ("money.boost_price", "a boost", rules.money.boost_price),
        ("market.point_price", "a point", rules.market.point_price),
    ):
        if price is not None and cap is not None and price > cap:
            yield Finding((key, cap_key), f"nobody can ever pay {price:,} for {what}: {cap_key} is {cap:,}")


def _card_slips(rules: Rules) -> Iterator[Finding]:
    slots = rules.room_count
    if stuck := [pile.name for pile in rules.piles if pile.prices and pile.needs_free_slots > slots]:
        yield Finding(
            (*(f"cards.{card}.needs_free_slots" for card in stuck), *DECK_KEYS),
            f"nobody can ever hire the {listed(stuck, 'or')}: needs_free_slots is more than the board's {slots} slots",
        )
    # A reach that other cards can use was most likely set for all of them at once.
    used = {1, *(pile.reach for pile in rules.piles if pile.power != "none")}
    for pile in rules.piles:
        if pile.prices and pile.reach not in used:
            problem = f"reach changes nothing for the {pile.name}, which has no power"
            problem += "; a card protects only the two slots beside it" if pile.protects else ""
            yield Finding((f"cards.{pile.name}.reach", f"cards.{pile.name}.power"), problem)


def _board_slips(rules: Rules) -> Iterator[Finding]:
    steps, rooms, limit = rules.board.door_moves, rules.room_count, rules.board.same_seals
    if steps and steps % rooms == 0:
        yield Finding(
            ("board.door_moves", *DECK_KEYS),
            f"the palace has {rooms} rooms, so a door that moves {steps} goes a whole lap and stays where it is",
        )
    if limit is not None and limit >= rules.seals_per_area:
        yield Finding(
            ("board.same_seals", "seals_per_area"),
            f"a limit of {limit} changes nothing, since the bag holds only "
            f"{counted(rules.seals_per_area, 'seal')} of each area",
        )


def _scoring_slips(rules: Rules) -> Iterator[Finding]:
    scoring = rules.scoring
    if scoring.neutrals != "block" and not rules.neutral_cards:
        yield Finding(
            ("scoring.neutrals", "deck.neutral_values"),
            f"neutrals: {scoring.neutrals} changes nothing, since the deck has no yellow cards",
        )
    yellow_blocks_ties = scoring.neutrals == "block" and rules.neutral_cards
    if rules.money.tie_payout and scoring.ties in ("both", "first_placed") and not yellow_blocks_ties:
        yield Finding(
            ("money.tie_payout", "scoring.ties", "scoring.neutrals", "deck.neutral_values"),
            "nobody ever gets the tie_payout: it is for a room that nobody takes, and under these rules "
            "every tie with a player's card has a winner",
        )


def _market_slips(rules: Rules) -> Iterator[Finding]:
    market, victory = rules.market, rules.victory
    if market.can_win and not market.is_open:
        yield Finding(
            ("market.can_win", "market.point_price", "market.trade"),
            "market.can_win changes nothing, since there is no market; set market.point_price or market.trade",
        )
    if market.is_open and victory.max_rounds == 1:
        yield Finding(
            ("victory.max_rounds", "market.point_price", "market.trade"),
            "the market never opens: none follows the last round, and the game has only one",
        )
    # For each way to win, the points in a single area that are enough.
    enough = {
        "victory.same_area": victory.same_area,
        "victory.different_areas": 1 if victory.different_areas == 1 else None,
        "victory.total_points": victory.total_points,
        "victory.pattern": victory.pattern[0] if victory.pattern and len(victory.pattern) == 1 else None,
    }
    if market.trade and (met := [key for key, points in enough.items() if points and points <= market.trade]):
        yield Finding(
            ("market.trade", met[0]),
            f"nobody can ever trade: a player with {counted(market.trade, 'point')} in one area "
            f"has already won by {met[0]}",
        )


def _too_few_rounds(rules: Rules) -> bool:
    """A cautious rule of thumb, scaled from the standard game, which mostly outlasts 4 rounds.

    Those rounds put out 8 seals for each player. Each further point in one area takes about equally long,
    while each further area takes longer than the last. A total, or a pattern, counts as too far only if it is
    more than a player's whole share of the seals. With a market, seals do not set the pace.
    """
    if rules.market.is_open:
        return False
    seals_a_round = min(rules.room_count // 2, rules.seals_per_area * len(AREAS))
    seals_each = rules.victory.max_rounds * seals_a_round / rules.players
    same, different = rules.victory.same_area, rules.victory.different_areas
    total, pattern = rules.victory.total_points, rules.victory.pattern
    return (
        (same is None or seals_each <= 8 * (same - 1) / 3)
        and (different is None or seals_each <= 8 * different * (different - 1) / 20)
        and (total is None or seals_each <= total - 1)
        and (pattern is None or seals_each <= sum(pattern) - 1)
    )
