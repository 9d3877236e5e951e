"""How the expert plays. `tests/bots` holds it to legality and secrecy with the other kinds."""

import pytest
from hypothesis import given, settings
from playing import legal_choices, matchup_of, outcome_of, played, shortened, sized, stepping, winner_after
from strategies import variants

from intrigo_balance.analysis.settling import training_doubt
from intrigo_balance.bots.expert import adapting, inputs
from intrigo_balance.bots.expert.advice import Adviser
from intrigo_balance.bots.expert.making import new_mind
from intrigo_balance.bots.player import BuiltInBot, stop_flag
from intrigo_balance.bots.written import write_rules
from intrigo_balance.catalog.bots import parse_bot
from intrigo_balance.errors import InputError
from intrigo_balance.native.bits import count
from intrigo_balance.native.record import copy_of, dtype_of
from intrigo_balance.rules.moves import BOOST, PLACE, fills_last_slot, parts
from intrigo_balance.rules.referee import Referee
from intrigo_balance.rules.state import CALL, DRAFTING, PLACING
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.variant import load_variant

STANDARD = load_variant("standard")


def share_of(one, many, variant, deals):
    tally = outcome_of(variant, [one] + [many] * (load_variant(variant).players - 1), range(deals)).tally
    return tally.bot_wins[0] / tally.games


@settings(max_examples=sized(10, 40))
@given(variants())
def test_a_position_found_from_its_twin_is_judged_as_one_found_afresh(variant):
    variant = shortened(variant, 2)
    adviser = Adviser(variant)
    for step, run in enumerate(stepping(variant, "random")):
        state, rules = run.loop.state, run.rules
        drafts = state.phase == DRAFTING and not adviser._mind.encoder.setting.shares_ranks  # or a pick is a mean
        if step % 3 == 0 and (drafts or (state.phase == PLACING and count(state.free_slots) > 2)):
            choices = legal_choices(rules, state)
            for choice in choices[:: 1 + len(choices) // 3]:
                action = parts(choice)[0]
                if state.phase == PLACING and action < BOOST and rules.power[action] == CALL:
                    continue  # made for real, a call also shows who held the card
                after = Referee(rules, state)
                after.choose(choice)
                if after.phase == state.phase and not (state.phase == DRAFTING and after.state.lap > state.lap):
                    afresh = adviser.chances(after.state, state.turn)[state.turn]
                    assert adviser.judge(state, [choice]) == pytest.approx([afresh], abs=1e-4)
                    assert 0 <= adviser._mind.position.rows.min() <= adviser._mind.position.rows.max() < inputs.ROWS


def test_the_pruner_proposes_every_kind_of_move():
    variant = load_variant("fan_cards").with_rules({"money.starting_ducats": 6, "money.boost_price": 1})
    bot, seen = BuiltInBot(variant, parse_bot("expert"), None, 0), set()
    for run in stepping(shortened(variant, 1), "random", games=2):
        state = run.loop.state
        if state.phase == PLACING and count(state.free_slots) > 2:
            bot.choose(state)
            lists = bot.mind.board.lists[: bot.mind.board.list_count]
            proposed = {kind_of(move) for each in lists for move in each.moves[: each.length]}
            assert proposed == set(map(kind_of, legal_choices(run.rules, state)))
            seen |= {action for action, _ in proposed}
    assert seen >= {*range(len(variant.piles)), BOOST, PLACE}


def kind_of(move):
    action, _, card, _ = parts(int(move))
    return action, card if action in (PLACE, BOOST) else None


@pytest.mark.parametrize("bots", ["expert", "expert:look=1:goal=same_area"])
def test_the_last_move_throws_no_win_away(bots):
    before, chances = None, 0
    for run in stepping("more_money", bots, games=30):
        if before is not None:
            endings = [move for move in legal_choices(run.rules, before) if fills_last_slot(run.rules, before, move)]
            if any(winner_after(run.rules, before, move) == before.turn for move in endings):
                chances += 1
                assert winner_after(run.rules, before, run.loop.last_choice) == before.turn
        state = run.loop.state
        is_late = state.phase == PLACING and count(state.free_slots) <= 2 and state.round_number > 2
        before = copy_of(state) if is_late else None
    assert chances > 0


def test_a_change_of_currency_changes_nothing():
    def in_currency(unit):
        prices = {"costs.all": [unit, 2 * unit, 4 * unit], "market.point_price": 4 * unit, "money.bank": 32 * unit}
        sums = dict.fromkeys(("starting_ducats", "ducats_per_room", "income", "boost_price"), unit)
        return STANDARD.with_rules(prices | {f"money.{key}": value for key, value in sums.items()})

    one, three = played(*(matchup_of(in_currency(unit), "expert", games=2) for unit in (1, 3)))
    for counter in ("seat_wins", "rounds", "card_hires", "boosts", "points_bought", "turns"):
        assert (one.counter(counter) == three.counter(counter)).all()
    assert (3 * one.counter("spent") == three.counter("spent")).all()


def test_adapting_gives_each_group_its_own_weights_on_any_number_of_threads(new_cache, monkeypatch):
    def learned(jobs):
        monkeypatch.setenv("INTRIGO_BALANCE_CACHE", str(new_cache()))
        matchup = matchup_of("snake", "expert", games=2)
        with Scheduler(jobs) as scheduler:
            (sample,) = scheduler.play([matchup])
            return sample.tallies.tobytes(), *(scheduler.learned(matchup, group)["expert"] for group in (0, 1))

    monkeypatch.setitem(adapting.PASSES, "quick", (5,))
    alone = learned(1)
    assert alone == learned(2)
    assert alone[1] != alone[2]


def test_adapting_goes_on_while_it_gains_and_says_when_it_was_cut_off(monkeypatch):
    monkeypatch.setitem(adapting.PASSES, "quick", (4, 8, 12))
    games = {}
    for least_gain in (1.0, -1.0):  # which no pass reaches, and every pass
        monkeypatch.setattr(adapting, "_LEAST_GAIN", least_gain)
        matchup = matchup_of("standard", "expert", games=1, seed=int(least_gain) + 1)
        (sample,) = played(matchup)
        games[least_gain] = sample.training["expert"].games[0, 1]
        assert ("still getting better" in (training_doubt(sample) or "")) == (least_gain < 0)
    assert games[-1.0] > 2 * games[1.0]


def test_the_trial_of_new_weights_favours_neither_side():
    change = adapting.Pass(write_rules(STANDARD), None, 0, 6).play(stop_flag())[
        dtype_of(adapting.PassCounts).itemsize :
    ]
    one, other = (new_mind(STANDARD, parse_bot("expert"), each) for each in (None, change))
    there, back = (adapting.gain(STANDARD, *pair, 0, 1, stop_flag()) for pair in ((one, other), (other, one)))
    assert there != 0 and (1 - there) * (1 - back) == pytest.approx(1, abs=1e-9)


def test_a_short_pass_can_tell_rules_that_are_still_to_be_learned():
    def goes_on(variant, seed):
        passes = adapting.TRAINING.train(variant, "quick", seed)
        try:
            return bool(passes.send(next(passes).play(stop_flag())))
        except StopIteration:
            return False

    distant = {"victory.total_points": 12, "victory.same_area": None, "victory.different_areas": None}
    assert sum(goes_on(STANDARD.with_rules(distant), seed) for seed in range(3)) >= 2
    assert not goes_on(STANDARD, 0)


def test_far_rules_are_planned_a_second_pass_and_a_new_currency_is_not_far():
    far = {"victory.finish": "end_of_round", "money.spent_to": "room", "money.income": 1, "influence.reuse": True}
    doubled = {"costs.all": [2, 4, 8], "money": {"starting_ducats": 2, "ducats_per_room": 2, "bank": 64}}
    usual, *others = (adapting.TRAINING.cost(STANDARD.with_rules(rules), "normal") for rules in ({}, far, doubled))
    assert others == pytest.approx([3 * usual, usual])


def test_it_beats_the_other_bots():
    assert share_of("expert", "untrained", "standard", 50) > 0.45
    assert share_of("expert", "untrained", "three_players", 50) > 0.5


def test_its_handicaps_cost_it():
    assert share_of("expert:ban=all", "expert", "standard", 50) < 0.15
    assert share_of("expert:slips=1", "expert", "standard", 50) < 0.15


@pytest.mark.parametrize("option", ["money=2", "rivals=even", "budget=8"])
def test_an_option_that_makes_no_sense_for_it_is_refused_by_name(option):
    with pytest.raises(InputError, match=f"expert has no option '{option.partition('=')[0]}'"):
        parse_bot(f"expert:{option}")


def test_advice_is_exact_where_the_rules_settle_the_game():
    adviser = Adviser(STANDARD)
    for run in stepping("standard", "random"):
        assert sum(adviser.chances(run.loop.state)) == pytest.approx(1)
    assert adviser.chances(run.loop.state)[run.loop.state.winner] == 1
