import numpy as np
import pytest

from intrigo_balance import InputError, load_variant
from intrigo_balance.studies.grid import Unplayable, distance, game_key, read_grid
from intrigo_balance.studies.settings import Settings

STANDARD = load_variant("standard")


def grid(vary):
    return read_grid(STANDARD, vary, most=2_000)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("money.income=0..3", (0, 1, 2, 3)),
        ("money.income=2..2", (2,)),
        ("costs.shift=-1..2", (-1, 0, 1, 2)),
        ("costs.shift=-3..-2", (-3, -2)),
        ("money.bank=10..35:10,unlimited", (10, 20, 30, "unlimited")),
        ("Money.Refill= empty, Always", ("empty", "always")),
        ("influence.hires_per_round=none,1..3", (None, 1, 2, 3)),
        ("influence.reuse=no,yes", (False, True)),
        ("costs.all=[1,2,3], [2, 3, 4],[],2", ((1, 2, 3), (2, 3, 4), (), 2)),
        ("costs.all='[1,2],[2,3]'", ((1, 2), (2, 3))),
        ("victory.pattern=[2,2,2],[3,2],none", ((2, 2, 2), (3, 2), None)),
        ("Cards.Thief.Power=hide_room,Steal Ducats,none", ("hide_room", "steal_ducats", "none")),
        ("cards.all.reach=1..2,anywhere", (1, 2, "anywhere")),
        ("deck.keep_own=[],[4]", ((), (4,))),
    ],
)
def test_values_are_read_and_can_be_typed_again(text, values):
    (axis,) = grid([text]).axes
    assert axis.values == values
    assert grid(str(axis)).axes == (axis,)


def test_a_mapping_takes_values_or_texts():
    given = {"money.income": np.arange(2), "costs.all": [[1, 2], (2, 3)], "players": "3..4", "money.purse_limit": None}
    typed = ["money.income=0,1", "costs.all=[1,2],[2,3]", "players=3,4", "money.purse_limit=none"]
    assert grid(given) == grid(typed)
    assert grid(given).size == 8


@pytest.mark.parametrize(
    ("vary", "words"),
    [
        ([], "must name a rule"),
        ([3], "takes texts"),
        (["money.income"], "KEY=VALUE"),
        (["money.income="], "has no value"),
        (["money.income=1,,2"], "a value is missing"),
        (["money.income=0..2,1"], "the value 1 is given twice"),
        (["money.purse_limit=none,off"], "the value none is given twice"),
        (["money.income=3..1"], "runs backwards; write 1..3"),
        (["money.income=1.."], "no range of whole numbers"),
        (["money.income=0.5..2"], "no range of whole numbers"),
        (["money.income=0..4:0"], "step"),
        (["money.income=-1..1"], "from 0 to 1,000"),
        (["money.bank=1,000"], "write a thousand as 1000"),
        (["money.refill=empty,alwais"], "always"),
        (["costs.all=[1,2],[2,3"], "a bracket is missing"),
        (["money.incme=1,2"], "money.income"),
        (["costs.theif=1,2"], "did you mean 'costs.thief'"),
        (["cards.bishop.power=call,none"], "needs prices"),
        (["cards.thief.power=call,steal"], "steal_ducats"),
        (["money.income=1", "Money.Income=2"], "given twice"),
        ({"money.income": [1], "Money.Income": [2]}, "given twice"),
        ({"money.income": []}, "has no values"),
        (["money.bank=0..999999999999"], "more than 1,001 values"),
        (["money.bank=1..100", "money.income=1..100"], "10,000 combinations"),
    ],
)
def test_bad_input_is_refused_in_words(vary, words):
    with pytest.raises(InputError, match="--vary") as refusal:
        grid(vary)
    assert words in str(refusal.value)


def test_a_combination_that_is_no_game_has_a_reason():
    tables = grid(["players=3..5"])
    mixed = Settings(bots="random,random,greedy")
    three, four, five = (tables.rules(cell, mixed) for cell in tables.cells())
    assert (three.players, three.label) == (3, "players=3")
    assert isinstance(four, Unplayable) and "names 3 bots" in four.reason
    assert isinstance(five, Unplayable) and "neutral cards" in five.reason


def test_limits_are_ordered_with_none_last_and_words_are_not():
    limit, prices, word = grid(["money.purse_limit=none,9,3", "costs.all=[2,3],[1,2]", "draft=left,none"]).axes
    assert limit.in_order().values == (3, 9, None)
    assert prices.in_order().values == ((1, 2), (2, 3))
    assert (limit.is_ordered, prices.is_ordered, word.is_ordered) == (True, True, False)


def test_home_is_the_combination_nearest_to_the_starting_rules():
    found = grid(["money.starting_ducats=4,2,3", "costs.shift=-1..1", "costs.all=[1,1,1],[1,2,4]"])
    assert found.home() == (1, 1, 1)
    assert 0 == distance(1, 1) < distance((1, 2, 4), (1, 2, 3)) < distance(1, 2) < distance(1, 5) < 1


def test_two_spellings_of_one_game_are_known_to_be_the_same():
    purses = [STANDARD.with_rules({"money.starting_ducats": each}) for each in (1, [1, 1, 1, 1], 2)]
    assert game_key(purses[0]) == game_key(purses[1]) != game_key(purses[2])


def test_a_new_card_can_be_varied_or_made_by_the_grid():
    made = grid(["cards.bishop.power=call,claim_room", "costs.bishop=[1],[2,3]"])
    bishops = [made.rules(cell, Settings()).piles[-1] for cell in made.cells()]
    assert [(each.power, each.prices) for each in bishops[1:3]] == [("call", (2, 3)), ("claim_room", (1,))]
    assert made.home() == (0, 0)
    varied = read_grid(load_variant("fan_cards"), ["cards.bishop.power=call,change_strength", "costs.bishop=2,[]"])
    assert [varied.rules(cell, Settings()).rule("cards.bishop.amount") for cell in varied.cells()] == [1, 1, 2, 2]
    assert varied.home() == (1, 0)


def test_reach_patterns_and_kept_cards_run_from_least_to_most():
    found = grid(["cards.all.reach=anywhere,2,1", "victory.pattern=none,[2,2,2],[3,2]", "deck.keep_own=[3,4],[],[4]"])
    assert [axis.in_order().values for axis in found.axes] == [
        (1, 2, "anywhere"),
        ((3, 2), (2, 2, 2), None),
        ((), (4,), (3, 4)),
    ]
    assert found.home() == (2, 0, 1)


@pytest.mark.parametrize(
    ("vary", "words"),
    [
        ("money.starting_ducats=+1,+2", "for 1 more, write money.starting_ducats: 2"),
        ("victory.same_area=+2..+3", "for 2 more, write victory.same_area: 6"),
        ({"costs.all": ["+1"]}, "write costs.shift: 1"),
    ],
)
def test_a_plus_that_could_mean_more_is_refused(vary, words):
    with pytest.raises(InputError, match=f"^--vary: .*{words}"):
        grid(vary)


@pytest.mark.parametrize("text", ["-1..+1", "\u20131..1", "-1-1", "\u22121 \u2013 1"])
def test_a_range_with_signs_and_dashes(text):
    assert grid(f"costs.shift={text}").axes[0].values == (-1, 0, 1)
