"""What holds in every game under any valid rules."""

import csv
import json
import math
import os
import subprocess
import sys
from collections import Counter
from itertools import groupby
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import copied, matchup_of, outcome_of, played, stepping, winner_after
from strategies import variants

from intrigo_balance.analysis.estimates import estimate, figure
from intrigo_balance.catalog.metrics import METRICS
from intrigo_balance.native.bits import each
from intrigo_balance.native.record import to_bytes
from intrigo_balance.rules.moves import fills_last_slot
from intrigo_balance.rules.notation import legal_moves
from intrigo_balance.rules.records import check_record
from intrigo_balance.rules.state import DRAFTING, NO_SEAL, NOBODY, OVER, PLACING, SCORING
from intrigo_balance.simulation.recording import record_game
from intrigo_balance.simulation.tally import ducat_bin, most_ducats_in
from intrigo_balance.variant import load_variant

TESTS = Path(__file__).parent.parent
BOTS = ["random", "untrained", "search:budget=4", "casual", "greedy:careless=1:goal=same_area:rivals=even"]


def shortened(variant, rounds):
    return variant.with_rules({"victory.max_rounds": min(rounds, variant.victory.max_rounds)})


@settings(max_examples=60)
@given(variants(), st.sampled_from(BOTS), st.integers(0, 999))
def test_pieces_are_conserved_and_every_move_is_legal(variant, bot, seed):
    legal = None
    for sitting in stepping(shortened(variant, 6), bot, seed=seed):
        rules, state = sitting.rules, sitting.host.state
        assert legal is None or sitting.host.last_choice in legal
        legal = legal_moves(rules, state) if state.phase == PLACING else None

        assert state.bank + state.purses.sum() + state.ducats.sum() == rules.bank
        assert min(state.bank, *state.purses, *state.ducats) >= 0
        assert state.purses.max() <= rules.purse_limit
        on_rooms = np.bincount(state.seals[: rules.rooms], minlength=NO_SEAL + 1)[:NO_SEAL]
        assert (state.bag + on_rooms == rules.seals_per_area).all()
        assert state.bag.min() >= 0
        if state.phase != DRAFTING:
            cards = [rules.deck[copy] for cards in (*state.hands, *state.played) for copy in each(cards)]
            assert sorted(cards) == rules.deck[: rules.rooms].tolist()
    assert state.phase == OVER


@settings(max_examples=60)
@given(variants(), st.sampled_from(BOTS[:2]))
def test_every_game_ends_and_its_ledger_balances(variant, bot):
    outcome = outcome_of(variant, bot, range(8))
    tally = outcome.tally
    assert tally.games == tally.conditions.sum() == 8
    assert outcome.rows.rounds.max() <= variant.victory.max_rounds
    assert tally.unbalanced == 0
    assert tally.from_bank - tally.to_bank == tally.never_spent + tally.left_on_rooms
    assert tally.card_spent.sum() == tally.seat_spent.sum() == tally.spent
    assert tally.rooms_unpaid == tally.rooms_tied + tally.rooms_neutral + tally.rooms_hidden + tally.rooms_blank


@settings(max_examples=15)
@given(variants(), st.integers(0, 50))
def test_a_recorded_game_replays_and_is_the_game_that_was_counted(variant, game):
    variant = shortened(variant, 5)
    record = json.loads(json.dumps(record_game(matchup_of(variant), game, None)))
    row = outcome_of(variant, "untrained", range(game, game + 1)).rows[0]
    assert len(check_record(record, "game").rounds) == row.rounds
    assert record["fingerprint"] == row.fingerprint


def expected_random_play():
    with (TESTS / "data/conformance/random_play.csv").open() as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("rules", sorted({row["rules"] for row in expected_random_play()}))
def test_random_play_matches_the_separate_implementation(rules):
    (sample,) = played(matchup_of(rules, "random", 20_000))
    for row in expected_random_play():
        if row["rules"] == rules:
            ours = figure(sample, METRICS[row["metric"]])
            assert abs(ours.value - float(row["mean"])) <= 4 * math.hypot(ours.error, float(row["standard_error"])), row


def test_no_result_depends_on_the_size_of_a_batch():
    bots = "untrained,random,search:budget=4,casual"
    whole, parts = (
        outcome_of("more_money", bots, range(6)),
        [outcome_of("more_money", bots, range(n, n + 3)) for n in (0, 3)],
    )
    assert whole.rest == parts[0].rest + parts[1].rest
    sums = [np.frombuffer(to_bytes(each.tally), np.int64) for each in (whole, *parts)]
    assert (sums[0] == sums[1] + sums[2]).all()


def test_a_short_run_is_the_start_of_a_longer_one():
    short, long = played(*(matchup_of("standard", "random", games, keeps_rows=True) for games in (50, 4_100)))
    assert np.concatenate(list(long.rows()))[:50].tobytes() == next(short.rows()).tobytes()
    assert np.concatenate(list(long.rows()))["game"].tolist() == list(range(4_100))
    assert long.counter("games").tolist() == [500] * 8 + [13] * 4 + [12] * 4


def test_variants_and_bots_get_the_same_deals():
    one = record_game(matchup_of("standard", "random"), 7, None)["rounds"]
    other = record_game(matchup_of("more_money", "untrained"), 7, None)["rounds"]
    assert one[0]["seals"] == other[0]["seals"]
    assert [each["packs"] for each in one[:3]] == [each["packs"] for each in other[:3]]


def test_mixed_bots_play_each_deal_in_every_seat():
    matchup = matchup_of("three_players", "untrained,random,random", 10)
    records = [record_game(matchup, game, None) for game in range(3)]
    assert matchup.games == 12
    assert [record["bots"].index("untrained") for record in records] == [0, 1, 2]
    assert records[0]["rounds"][0]["packs"] == records[2]["rounds"][0]["packs"]


def test_coins_change_no_move_where_there_are_none_on_the_board():
    bare = load_variant("standard").with_rules({"money.ducats_per_room": 0})
    without, with_coins, by_chance = played(
        matchup_of(bare, games=200), matchup_of("standard", games=200), matchup_of("standard", "random", 200)
    )
    assert estimate(without, "coin_fight").estimate == estimate(by_chance, "coin_fight").estimate == 0
    assert estimate(with_coins, "coin_fight").low > 0.1


def test_ending_counters_agree_with_the_records():
    """The door order decided a game if scoring all rooms would have brought a second player home."""
    outcome, decided, close = outcome_of("standard", "untrained", range(40)), 0, 0
    for game in range(40):
        record = record_game(matchup_of("standard"), game, None)
        points = record["rounds"][-1]["points"]
        short = [min(4 - max(each.values(), default=0), 5 - len(each)) for each in points]
        close += sorted(short)[1] <= 1
        record["rules"]["victory"] |= {"same_area": 20, "different_areas": None}
        bare = [{key: each[key] for key in ("seals", "picks", "moves")} for each in record["rounds"]]
        scored = check_record({"format": 1, "rules": record["rules"], "rounds": bare}, "game").rounds[-1].points
        decided += sum(max(each.values(), default=0) >= 4 or sum(map(bool, each.values())) == 5 for each in scored) > 1
    assert (outcome.tally.door_decided, outcome.tally.close_finish) == (decided, close)
    assert 0 < decided < 40


@pytest.mark.parametrize("ducats", [0, 32, 127, 128, 129, 255, 256, 1_000, 100_000, 4_500_000])
def test_a_bin_of_ducats_never_understates(ducats):
    assert ducats <= most_ducats_in(ducat_bin(ducats)) <= ducats * 1.07


_PLAY = """
import hashlib, json, sys
from playing import *
from intrigo_balance.simulation.batch import Batch, pack_rules
from intrigo_balance.variant import variant_from_rules
for rules, bot, deals in json.load(sys.stdin):
    variant = variant_from_rules(rules)
    batch = batch_of(matchup_of(variant, bot, keeps_rows=True), range(deals), None)
    bots = matchup_of(variant, "greedy").bots
    training = Batch(*pack_rules(variant), bots, None, 1, 1, range(deals), training_rounds=deals)
    print(*(hashlib.sha256(play_batch(each, stop_flag())).hexdigest() for each in (batch, training)))
"""


def games_in_a_new_process(cases, **environment):
    done = subprocess.run(
        [sys.executable, "-W", "error::RuntimeWarning", "-c", _PLAY], input=json.dumps(cases), text=True,
        capture_output=True, env={**os.environ, "PYTHONPATH": str(TESTS), **environment},
    )  # fmt: skip
    assert done.returncode == 0, done.stderr[-3000:]
    return done.stdout.splitlines()


def random_cases(count, rounds, deals, bots):
    cases = []

    @settings(max_examples=count)
    @given(variants())
    def collect(variant):
        cases.append((shortened(variant, rounds).rules(), bots[len(cases) % len(bots)], deals))

    collect()
    return cases


def test_games_are_the_same_with_the_jit_off():
    cases = [(load_variant("more_money").rules(), "untrained", 1), *random_cases(6, 2, 1, ["random", "casual"])]
    cases.append((load_variant("three_players").with_rules({"victory.max_rounds": 1}).rules(), "search:budget=2", 1))
    compiled = games_in_a_new_process(cases)
    assert len(compiled) == len(cases)
    assert games_in_a_new_process(cases, NUMBA_DISABLE_JIT="1") == compiled


def test_no_index_is_out_of_bounds():
    cases = random_cases(60, 200, 2, BOTS)
    assert games_in_a_new_process(cases, NUMBA_BOUNDSCHECK="1") == games_in_a_new_process(cases)


def test_story_counters_agree_with_a_plain_count():
    quick_wins = {"victory.same_area": 3, "victory.different_areas": 3, "money.starting_ducats": 0}
    counted, leaders, phase = Counter(), [], None
    for sitting in stepping(load_variant("standard").with_rules(quick_wins), "random", games=40):
        rules, state = sitting.rules, sitting.host.state
        if state.phase == PLACING:
            counted["broke_turns"] += (
                rules.prices[range(6), state.hired][state.hired < 3] > state.purses[state.turn]
            ).all()
            last_turn = copied(state)
        if phase == SCORING:
            claims = [(max(each.max(), np.count_nonzero(each)), each.sum()) for each in state.points[:4]]
            alone = claims.index(max(claims)) if claims.count(max(claims)) == 1 else None
            leaders.append(state.winner if state.phase == OVER else alone)
        if phase == SCORING and state.phase == OVER:
            endings = (move for move in legal_moves(rules, last_turn) if fills_last_slot(last_turn, move))
            winners = {winner_after(rules, last_turn, move) for move in endings} - {NOBODY}
            counted["kingmaker"] += len(winners) > 1 and last_turn.turn not in winners
            counted["lead_changes"] += len(list(groupby(each for each in leaders if each is not None))) - 1
            counted["early_leader_wins"] += len(leaders) > 2 and leaders[1] == state.winner
            leaders = []
        phase = state.phase
    assert counted == {name: sitting.host.tally[name] for name in counted}
    assert min(counted.values()) > 0


def test_sold_out_piles_are_not_poverty():
    tally = outcome_of("no_influence", "random", range(5)).tally
    assert (tally.broke_turns, tally.sold_out_turns) == (0, tally.turns)
