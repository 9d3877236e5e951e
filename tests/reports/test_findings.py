"""What a report says of a difference, and which differences it opens with."""

import re
from dataclasses import replace

import pytest

from intrigo_balance.analysis.comparison import Difference
from intrigo_balance.analysis.intervals import Interval
from intrigo_balance.catalog.metrics import METRICS, card_metric, metrics_for
from intrigo_balance.reporting.findings import find, gists, sentence, top_findings, worth_telling
from intrigo_balance.reporting.numbers import number, rough, signed_with_interval, tenths_that_add_up
from intrigo_balance.reporting.phrases import phrase


def changed(metric, before, now, half=0.1):
    """`half` is in margins."""
    metric = METRICS[metric] if isinstance(metric, str) else metric
    span = Interval(now - before, now - before - half * metric.margin, now - before + half * metric.margin)
    return Difference(metric, "a", "b", now, before, "", span, span, span, 1_000, 4)


def names(differences, cards=()):
    return [each.metric.name for each in find(differences, cards)]


@pytest.mark.parametrize(
    ("difference", "said"),
    [
        (changed("last_mover_wins", 0.52, 0.36), "The last player wins 36% of games, down from 52%."),
        (changed("place_3_wins", 0.2, 0.3), "The third player wins 30% of games, up from 20%."),
        (changed("hires", 9.3, 12), "The whole table hires 12.0 cards a game, up from 9.3."),
        (changed("rounds", 5.62, 5.58), "A game lasts 5.58 rounds, down from 5.62."),
        (changed(card_metric("bishop", "hires"), 0, 2.1), "The bishop is hired 2.1 times a game, up from 0."),
        (
            replace(changed("last_mover_wins", 0.5, 0.4), basis="fair share", players=3),
            "The last player wins 40% of games: 1.20 times a fair share, down from 1.50 times.",
        ),
    ],
)
def test_a_change_is_said_as_a_player_would(difference, said):
    assert sentence(difference) == said


def test_every_metric_has_a_sentence_with_both_figures_and_a_gist_for_each_way():
    for metric in metrics_for(cards=["bishop"]):
        said = sentence(changed(metric, 0.2, 0.7))
        assert re.search(r"(70%|0\.7|\b1\b).*, up from (20%|0\.20?|0)\.$", said), said
        up, down = (phrase(metric).towards(way) for way in (True, False))
        assert up != down and not re.search("[@<>{}|]", said + up + down + phrase(metric).theme)


def test_a_large_change_opens_the_report_though_it_is_no_headline_figure():
    assert names([changed("rounds", 5.5, 5.8), changed("door_decided", 0.4, 0)]) == ["rounds", "door_decided"]
    assert names([changed("rooms_tied", 0.2, 0), changed("kingmaker", 0.05, 0.09)])[0] == "rooms_tied"
    assert names([changed("door_decided", 0.4, 0.1, half=20)]) == []


def test_figures_that_tell_one_story_make_one_finding():
    money = [changed("ducats_spent", 16, 24), changed("hires", 9, 12), changed("hires_per_player_round", 0.4, 0.55)]
    assert names(money) == ["hires"]


def test_a_card_is_news_if_it_outruns_the_rest_or_its_rules_changed():
    cards = [changed("hires", 9, 18), changed("guard_hires", 1, 2), changed("thief_hires", 0.2, 1.5)]
    assert names(cards) == ["hires", "thief_hires"]
    assert names(cards, ["guard"])[0] == "guard_hires"


def test_several_cards_share_their_few_words():
    found = find([changed("guard_hires", 1, 3), changed("thief_hires", 0, 1)])
    assert gists(found) == "more hires of the guard and the thief"


def test_five_findings_are_told_in_full_and_no_large_one_is_dropped():
    shares = ("last_mover_wins", "seat_2_wins", "kingmaker", "close_finish", "bank_ran_dry", "coin_fight", "rooms_tied")
    five, also = top_findings(find([changed(name, 0.2, 0.4) for name in shares]))
    assert len(five.items) == 5
    assert also.text == "more fighting over coins and more rooms lost to ties."


def test_a_bound_that_decides_a_verdict_is_not_rounded_to_zero():
    cell = signed_with_interval(Interval(0.2, -0.003, 0.4), METRICS["rounds"])
    assert str(cell) == "+0.20 (-0.003 to +0.40)"


def test_a_tiny_share_is_not_printed_as_zero():
    shown = [number(share, METRICS["kingmaker"]) for share in (0, 0.00004, 0.0002, 0.99996)]
    assert shown == ["0.0%", "0.004%", "0.02%", "99.996%"]
    assert rough(0.003, METRICS["points_bought"]) == "under 0.01"


def test_a_payment_that_the_rules_bring_in_is_told_though_it_is_a_detail():
    assert names([changed("ducats_consolation", 0, 2.7)]) == ["ducats_consolation"]
    assert names([changed("ducats_consolation", 1, 3.7)]) == []


def test_rounded_amounts_add_up():
    assert tenths_that_add_up([1.04, 1.04, 1.045], 3.1) == [1.0, 1.0, 1.1]


def test_what_is_gone_is_not_merely_less():
    found = find([changed("hires", 11.8, 0), changed("decided_by_placement", 0.44, 1)])
    assert gists(found) == "no hiring"


def test_where_hardly_anyone_wins_no_seat_is_said_to_win_less():
    differences = [changed("unfinished", 0, 0.99), changed("seat_1_wins", 0.25, 0.002)]
    assert [each.metric.name for each in worth_telling(differences)] == ["unfinished"]
