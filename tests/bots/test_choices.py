import itertools
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import copied, outcome_of, stepping, winner_after
from strategies import variants

from intrigo_balance.bots.greedy import rank_moves
from intrigo_balance.bots.hires import haste_cost, price_cost
from intrigo_balance.bots.values import ANYONE, LEADER, look_of
from intrigo_balance.catalog.bots import parse_bot, parse_bots
from intrigo_balance.errors import InputError
from intrigo_balance.native.bits import count, has
from intrigo_balance.rules.moves import ALL_PILES, IDLE, PASS, PLACE, fills_last_slot, make_move, parts
from intrigo_balance.rules.notation import legal_moves
from intrigo_balance.rules.scoring import stronger_family
from intrigo_balance.rules.state import COURTESAN, MERCHANT, NO_SEAL, NOBODY, PLACING
from intrigo_balance.rules.table import flanking_cards
from intrigo_balance.variant import load_variant


def plain_worth(rules, board, values, stage, stakes):
    """The whole board, room by room, with none of the sketch's short cuts."""
    total = 0.0
    for room in range(rules.rooms):
        left, right = flanking_cards(rules, board, room)
        takes = values.takes[stage, int(board.seals[room] != NO_SEAL), look_of(rules, left), look_of(rules, right)]
        if not has(board.hidden_rooms, room):
            total += takes[LEADER] * stakes[room, stronger_family(rules, left, right)]
            total += takes[ANYONE] * stakes[room].sum()
    return total


def plain_score(rules, state, values, bot, desk, move):
    action, _, target, partner = parts(move)
    if action == PASS:
        return 0.0
    board, stakes, stage = copied(state), bot.outlook.stake.copy(), desk.sketch.stage
    make_move(rules, board, move)
    if action == MERCHANT and target != IDLE:
        stakes[[target, partner]] = stakes[[partner, target]]
    gain = plain_worth(rules, board, values, stage, stakes) - plain_worth(
        rules, state, values, stage, bot.outlook.stake
    )
    if action == PLACE:
        return gain - desk.sketch.card_costs[target]
    called = desk.sketch.card_costs[partner] if action == COURTESAN and target != IDLE else 0.0
    return gain - called - price_cost(rules, state, bot, action) - haste_cost(rules, state, values, bot, action)


@settings(max_examples=12)
@given(st.just(load_variant("cheap_cards")) | variants(), st.integers(0, 999))
def test_fast_scoring_agrees_with_the_plain_engine(variant, seed):
    variant = variant.with_rules({"money.spent_to": "bank", "victory.max_rounds": 5})
    turns = (each for each in stepping(variant, seed=seed) if each.host.state.phase == PLACING)
    for sitting in itertools.islice(turns, seed % 13, 80, 13):
        rules, state, values = sitting.rules, sitting.host.state, sitting.values[0]
        bot, desk, moves = copied(sitting.host.bots[state.turn]), copied(sitting.host.desk), legal_moves(rules, state)
        if len(moves) > 400:
            continue
        rank_moves(rules, state, values, bot, desk, ALL_PILES, 4)
        plain = {move: plain_score(rules, state, values, bot, desk, move) for move in moves}
        for place in range(desk.shortlist.length):
            assert desk.shortlist.scores[place] == pytest.approx(plain[desk.shortlist.moves[place]], abs=1e-7)
        assert desk.shortlist.scores[0] == pytest.approx(max(plain.values()), abs=1e-7)


QUICK_WINS = {"victory.same_area": 2, "victory.different_areas": 3, "money.starting_ducats": 3, "money.income": 2}


@pytest.mark.parametrize("bot", ["greedy", "search:budget=16"])
@pytest.mark.parametrize(
    "changes", [{}, {"victory.finish": "end_of_round", "influence.powers": "optional", "players": 3}]
)
def test_the_last_move_takes_any_win_and_gives_none_away(bot, changes):
    seen, mover, endings = Counter(), None, {}
    for sitting in stepping(load_variant("standard").with_rules(QUICK_WINS | changes), bot, games=100):
        rules, state, move = sitting.rules, sitting.host.state, sitting.host.last_choice
        if endings:
            safe = [each for each, winner in endings.items() if winner == NOBODY]
            if mover in endings.values():
                seen["wins"] += len(set(endings.values())) > 1
                assert endings.get(move) == mover
            elif move in endings and safe:
                seen["escapes"] += len(safe) < len(endings)
                assert move in safe
        mover, endings = int(state.turn), {}
        if state.phase == PLACING and count(state.free_slots) <= 2:
            last_moves = [each for each in legal_moves(rules, state) if fills_last_slot(state, each)]
            endings = {each: winner_after(rules, state, each) for each in last_moves}
    assert min(seen["wins"], seen["escapes"]) >= 3


@pytest.mark.parametrize("kind", ["random", "greedy", "search:budget=8"])
def test_a_banned_card_is_never_hired(kind):
    hires = outcome_of("cheap_cards", f"{kind}:ban=merchant:ban=courtesan", range(20)).tally.card_hires
    assert hires[MERCHANT] == hires[COURTESAN] == 0
    assert hires.sum() > 0
    assert outcome_of("cheap_cards", f"{kind}:ban=all", range(5)).tally.hires == 0


def test_a_ban_holds_inside_the_search():
    rivals_hired = 0
    for sitting in stepping("cheap_cards", "search:budget=8:ban=all", games=2):
        search = sitting.host.search
        if search.rollouts:
            seat = next(seat for seat in range(4) if search.rollout_bots[seat].style.piles == 0)
            assert search.rollout.hires_this_round[seat] == 0
            rivals_hired += search.rollout.hires_this_round.sum()
    assert rivals_hired > 0


def test_the_search_keeps_to_its_budget():
    before = 0
    for sitting in stepping("standard", "search:budget=40", games=2):
        used, before = sitting.host.search.rollouts - before, sitting.host.search.rollouts
        assert used <= 40 * (2 if sitting.host.asks_about_coins else 1)
    assert before > 2_000


def test_a_goal_steers_how_games_are_won():
    one_area, spread = (
        outcome_of("standard", f"greedy:goal={goal}", range(300)).tally.conditions[0]
        for goal in ("same_area", "different_areas")
    )
    assert one_area > 1.5 * spread


def test_no_seat_is_favoured_by_the_breaking_of_ties():
    first_picks = Counter()
    for sitting in stepping(load_variant("standard").with_rules({"victory.max_rounds": 1}), games=300):
        state = sitting.host.state
        if state.phase == PLACING and count(state.free_slots) == 16:
            first_picks.update(int(sitting.rules.owner[state.packs[seat, 0]]) for seat in range(4))
    shares = [first_picks[seat] for seat in range(4)]
    assert max(shares) < 1.25 * min(shares)


def test_bot_specs_are_read_as_typed():
    spec = parse_bot(" Search:Budget=200:ban=Thief:ban=guard:goal=same-area ")
    assert (spec.kind, spec.budget, spec.ban, spec.goal) == ("search", 200, ("guard", "thief"), "same_area")
    assert parse_bot("casual").behaviour == parse_bot("greedy:slips=0.2:money=0.4").behaviour
    assert [bot.kind for bot in parse_bots("random", 3)] == ["random"] * 3


@pytest.mark.parametrize(
    ("bots", "said"),
    [
        ("gredy", "Did you mean greedy"),
        ("greedy,random", "names 2 bots, but the game has 4 players"),
        ("greedy:budget=5", "no option 'budget'"),
        ("greedy:ban=theif", "Did you mean thief"),
        ("greedy:slips=2", "from 0 to 1"),
        ("greedy:money=nan", "from 0 to 100"),
        ("search:budget=8:budget=9", "given twice"),
        ("missing.py:Bot", "cannot read missing.py"),
        ("bot.py", "name the class"),
    ],
)
def test_a_bad_bot_is_refused_with_the_cause(bots, said):
    with pytest.raises(InputError, match=said):
        parse_bots(bots, 4)
