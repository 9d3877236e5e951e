"""The fast path and its ceilings, against making each move on a copy and judging the table."""

import itertools
import json
import zlib

import numba
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from playing import EVERYTHING, changed, outcome_of, shortened, stepping
from rules.tables import Table
from strategies import variants

from intrigo_balance.bots.greedy.fitting import Learner
from intrigo_balance.bots.greedy.sums import TrainingSums
from intrigo_balance.bots.greedy.training import Pass
from intrigo_balance.bots.greedy.values import pack_values
from intrigo_balance.bots.player import BuiltInBot, stop_flag
from intrigo_balance.bots.shortlist import MAX_SHORTLIST
from intrigo_balance.bots.trial import coverage
from intrigo_balance.bots.trial.ranking import rank_moves
from intrigo_balance.catalog.bots import parse_bot
from intrigo_balance.native.jit import _ENTRY_OPTIONS
from intrigo_balance.native.record import from_bytes, new
from intrigo_balance.rules.moves import ALL_PURCHASES, BOOST
from intrigo_balance.rules.secrets import show_to
from intrigo_balance.rules.setup import rules_of
from intrigo_balance.rules.state import PLACING, State

RICH = {"money.income": 2, "money.starting_ducats": 3, "victory.same_area": 3}


@numba.njit(**_ENTRY_OPTIONS)
def rank_by_kind(rules, state, board, keep):
    rank_moves(rules, state, board, ALL_PURCHASES, keep, keep, 12345)


def bot_for(variant, learned=None):
    """One that always slips sets its stakes on every turn, even for the last slot."""
    return BuiltInBot(variant, parse_bot("greedy:slips=1"), learned, 0)


def barely_trained(variant):
    """Values from a few rounds are wild, and so try the ceilings harder than sound ones do."""
    learner = Learner(rules_of(variant))
    packed = Pass(json.dumps(variant.rules()), pack_values(learner.values), 0, 30).play(stop_flag())
    learner.learn(from_bytes(TrainingSums, zlib.decompress(packed)), 0)
    return pack_values(learner.values)


def assert_both_paths_agree(bot, rules, state):
    def scores(keep):
        rank_by_kind(rules, seen, board, keep)
        return [each.scores[: each.length].tolist() for each in board.lists[: board.list_count]]

    bot.choose(state)
    board, seen = bot.mind.board, new(State)
    show_to(rules, state, state.turn, seen)
    covered = board.has_fast_placements, board.fast_purchases
    assert covered[0]
    best, many = scores(1), scores(MAX_SHORTLIST)
    board.has_fast_placements, board.fast_purchases = False, 0
    for judged, one, several in zip(scores(MAX_SHORTLIST), best, many, strict=True):
        assert several == pytest.approx(judged, rel=1e-9, abs=1e-9)
        assert one == pytest.approx(judged[:1], rel=1e-9, abs=1e-9)
    board.has_fast_placements, board.fast_purchases = covered


@pytest.mark.slow
@settings(max_examples=40)
@given(variants(), st.integers(0, 999))
@example(changed(RICH), 0)
@example(changed(EVERYTHING), 0)
@example(changed(EVERYTHING).with_rules({"scoring.ties": "richer", "money.spent_to": "room"}), 1)
@example(changed(EVERYTHING).with_rules({"scoring.ties": "first_placed", "money.purse_limit": 3}), 2)
@example(changed(EVERYTHING).with_rules({"scoring.ties": "trailing", "money.spent_to": "room"}), 3)
@example(changed(RICH | {"cards.all.paid_to": "victim", "money.purse_limit": 4}), 4)
@example(changed(RICH | {"money.tie_payout": 5}), 5)
@example(changed(RICH | {"money.tie_payout": 2, "money.spent_to": "room", "money.ducats_per_room": 0}), 6)
def test_the_fast_path_scores_as_the_judged_one_does(variant, seed):
    variant = shortened(variant, 6).with_rules({"secret_plays": 0})
    bot = bot_for(variant, barely_trained(variant))
    turns = (run for run in stepping(variant, "random", seed=seed) if run.loop.state.phase == PLACING)
    for run in itertools.islice(turns, seed % 3, 75, 3):
        assert_both_paths_agree(bot, run.rules, run.loop.state)


def test_a_merchants_price_is_laid_after_his_swap():
    table = Table("pink4 1", "green4 5", rules={"money.spent_to": "room", "costs.all": [], "costs.merchant": [3]})
    bot = bot_for(table.notation.variant)
    assert_both_paths_agree(bot, table.rules, table.state)
    assert bot.mind.board.lists[bot.mind.board.list_count - 1].length == MAX_SHORTLIST


def test_greedy_plays_for_a_tie_that_pays():
    def paid_ties(payout):
        money = {"ducats_per_room": 50, "tie_payout": payout, "bank": "unlimited"}
        variant = changed({"costs.all": [], "market.point_price": 300, "money": money})
        tally = outcome_of(variant, "untrained", range(100)).tally
        return tally.tie_payouts / payout / tally.rounds

    assert paid_ties(300) > 1.5 * paid_ties(1)


def test_pruning_hires_changes_few_moves_and_spares_a_changed_card():
    variant, differ = changed({}), []
    pruning, thorough = (BuiltInBot(variant, parse_bot("untrained"), None, 0) for _ in range(2))
    thorough.mind.board.prunable_piles = 0
    for run in stepping(variant, games=6):
        if run.loop.state.phase == PLACING:
            differ.append(pruning.choose(run.loop.state) != thorough.choose(run.loop.state))
    assert sum(differ) < 0.01 * len(differ)
    assert pruning.mind.board.prunable_piles == 0b111111
    assert bot_for(changed({"cards.courtesan.reach": 2})).mind.board.prunable_piles == 0b111101


def test_the_printed_game_is_all_on_the_fast_path():
    assert bot_for(changed({})).mind.board.fast_purchases == 0b111111 | 1 << BOOST


@pytest.mark.parametrize(
    ("table", "key", "declared", "fast"),
    [
        (coverage.COVERED_RULES, "money.income", None, 0),
        (coverage.COVERED_RULES, "scoring.ties", ("both",), 0),
        (coverage.COVERED_CARDS, "reach", None, 1 << BOOST),
        (coverage.COVERED_CARDS, "power", ("call",), 0b10 | 1 << BOOST),
    ],
    ids=["a rule", "a rule's value", "a card's key", "a power"],
)
def test_what_is_not_declared_is_judged_and_the_games_stay_the_same(monkeypatch, table, key, declared, fast):
    before = outcome_of(changed(RICH), "untrained", range(5)).packed_rows
    if declared:
        monkeypatch.setitem(table, key, declared)
    else:
        monkeypatch.delitem(table, key)
    board = bot_for(changed(RICH)).mind.board
    assert (board.has_fast_placements, board.fast_purchases) == (fast != 0, fast)
    assert outcome_of(changed(RICH), "untrained", range(5)).packed_rows == before
