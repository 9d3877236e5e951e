"""What holds in every game under any valid rules."""

import csv
import json
import math

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from playing import (
    EVERY_KIND,
    EVERYTHING,
    changed,
    legal_choices,
    matchup_of,
    outcome_of,
    played,
    shortened,
    sized,
    stepping,
)
from rules.tables import CONFORMANCE
from strategies import variants

from intrigo_balance.analysis.estimates import jackknife
from intrigo_balance.catalog.metrics import METRICS
from intrigo_balance.native.bits import each
from intrigo_balance.native.record import to_bytes
from intrigo_balance.records import check_record
from intrigo_balance.rules.hands import unseen_slots
from intrigo_balance.rules.referee import Referee
from intrigo_balance.rules.slots import card_of
from intrigo_balance.rules.state import NO_SEAL, OVER, PLACING, SCORING
from intrigo_balance.simulation.recording import record_game
from intrigo_balance.variant import variant_from_rules

BOTS = [*EVERY_KIND, "casual", "greedy:careless=1:goal=same_area:rivals=even:draft=random"]


@pytest.mark.parametrize("bot", BOTS)
@settings(max_examples=sized(2, 12))
@given(variants(), st.integers(0, 999))
@example(changed(EVERYTHING), 0)
def test_pieces_are_conserved_and_every_choice_is_legal(bot, variant, seed):
    legal, before = [], None
    for run in stepping(shortened(variant, 4), bot, seed=seed):
        rules, state = run.rules, run.loop.state
        assert not legal or before.choose(int(run.loop.last_choice))
        legal, before = legal_choices(rules, state), Referee(rules, state)
        assert len(set(legal)) == len(legal)

        assert state.bank + state.purses.sum() + state.ducats.sum() == rules.bank
        assert min(state.bank, state.purses.min(), state.ducats.min(), state.bag.min()) >= 0
        assert state.purses.max() <= rules.purse_limit
        on_rooms = np.bincount(state.seals[: rules.rooms], minlength=NO_SEAL + 1)[:NO_SEAL]
        assert (state.bag[:NO_SEAL] + on_rooms == rules.seals[:NO_SEAL]).all()
        assert on_rooms.max() <= rules.same_seals
        if state.phase in (PLACING, SCORING):
            deck = rules.deck[: rules.rooms].tolist()
            unseen = [card_of(state.slots[slot]) for slot in each(unseen_slots(rules, state))]
            known = [deck[copy] for cards in (*state.hands, *state.played) for copy in each(int(cards))]
            assert sorted(known + unseen) == deck
    assert state.phase == OVER


@settings(max_examples=sized(20, 80))
@given(variants(), st.sampled_from(["random", "untrained"]))
@example(changed(EVERYTHING), "untrained")
def test_every_game_ends_and_its_ledger_balances(variant, bot):
    outcome = outcome_of(variant, bot, range(8))
    tally = outcome.tally
    assert tally.games == tally.conditions.sum() == 8
    assert outcome.rows.rounds.max() <= variant.victory.max_rounds
    assert tally.unbalanced == 0
    assert tally.from_bank - tally.to_bank == tally.never_spent + tally.left_on_rooms
    assert tally.card_spent.sum() == tally.seat_spent.sum() == tally.spent
    assert tally.card_aims.sum() == tally.card_quarters.sum() == tally.hires
    assert tally.decided_by.sum() + tally.decided_in_market <= tally.finished
    assert tally.rooms_unpaid == tally.rooms_tied + tally.rooms_neutral + tally.rooms_hidden + tally.rooms_blank


@settings(max_examples=sized(10, 40))
@given(variants(), st.sampled_from(["random", "untrained"]), st.integers(0, 50))
@example(changed(EVERYTHING), "random", 0)
def test_a_recorded_game_replays_and_is_the_game_that_was_counted(variant, bot, game):
    variant = shortened(variant, 5)
    record = json.loads(json.dumps(record_game(matchup_of(variant, bot), game)))
    row = outcome_of(variant, bot, range(game, game + 1)).rows[0]
    assert len(check_record(record, "game").rounds) == row.rounds
    assert record["fingerprint"] == row.fingerprint


HOUSE_VARIANTS = json.loads((CONFORMANCE / "house_variants.json").read_text())
RANDOM_PLAY = [
    row
    for name in ("random_play.csv", "house_random_play.csv")
    for row in csv.DictReader((CONFORMANCE / name).read_text().splitlines())
]


@pytest.mark.parametrize("rules", sorted({row["rules"] for row in RANDOM_PLAY}))
def test_random_play_matches_the_separate_implementation(rules):
    variant = variant_from_rules(HOUSE_VARIANTS[rules]) if rules in HOUSE_VARIANTS else rules
    (sample,) = played(matchup_of(variant, "random", 20_000))
    for row in RANDOM_PLAY:
        if row["rules"] == rules:
            ours = jackknife(sample, METRICS[row["metric"]])
            assert abs(ours.value - float(row["mean"])) <= 4 * math.hypot(ours.error, float(row["standard_error"])), row


@pytest.mark.parametrize("rules", [{"money.starting_ducats": 2}, EVERYTHING], ids=["more money", "everything"])
def test_no_result_depends_on_the_size_of_a_batch(rules):
    bots = "untrained,random,search:budget=4,casual"
    whole, parts = (
        outcome_of(changed(rules), bots, range(6)),
        [outcome_of(changed(rules), bots, range(n, n + 3)) for n in (0, 3)],
    )
    assert whole.packed_rows == parts[0].packed_rows + parts[1].packed_rows
    sums = [np.frombuffer(to_bytes(each.tally), np.int64) for each in (whole, *parts)]
    assert (sums[0] == sums[1] + sums[2]).all()


def test_a_short_run_is_the_start_of_a_longer_one():
    short, long = played(*(matchup_of("standard", "random", games, keeps_rows=True) for games in (50, 4_100)))
    assert np.concatenate(list(long.rows()))[:50].tobytes() == next(short.rows()).tobytes()
    assert np.concatenate(list(long.rows()))["game"].tolist() == list(range(4_100))
    assert long.counter("games").tolist() == [200] * 20 + [5] * 20


def test_variants_and_bots_get_the_same_deals():
    one = record_game(matchup_of("standard", "random"), 7)["rounds"]
    other = record_game(matchup_of("more_money", "untrained"), 7)["rounds"]
    assert one[0]["seals"] == other[0]["seals"]
    assert [each["packs"] for each in one[:3]] == [each["packs"] for each in other[:3]]


def test_mixed_bots_play_each_deal_in_every_seat():
    matchup = matchup_of("three_players", "untrained,random,random", 10)
    records = [record_game(matchup, game) for game in range(3)]
    assert matchup.games == 12
    assert [record["bots"].index("untrained") for record in records] == [0, 1, 2]
    assert records[0]["rounds"][0]["packs"] == records[2]["rounds"][0]["packs"]
