"""Which changes are told, in which words, and in which rows. All counts are planted."""

import re
from types import SimpleNamespace

import pytest
from reports.planted import MINE, WOBBLE, assessed, planted, ways

from intrigo_balance.analysis.findings import Findings
from intrigo_balance.analysis.intervals import Interval
from intrigo_balance.catalog.metrics import METRICS, Metric, metrics_for
from intrigo_balance.reporting import packing, words
from intrigo_balance.reporting.figures import metric_table, topic
from intrigo_balance.reporting.numbers import number, rough, signed_with_interval, tenths_that_add_up
from intrigo_balance.reporting.render.document import Gauge
from intrigo_balance.reporting.scorecard import scorecard
from intrigo_balance.reporting.small_print import about
from intrigo_balance.variant import load_variant

STANDARD = load_variant("standard")
BISHOP = MINE.with_rules({"cards.bishop.strength": 3, "costs.bishop": [1, 1, 1]})


def hired(*counts):
    return {"card_hires": [*counts, *[0] * (10 - len(counts))], "hires": sum(counts)}


def told(ours, theirs=None):
    return [each.metric.name for each in assessed(ours, theirs=theirs).findings.changes]


def rows(assessment):
    return {row[0].text: [str(cell) for cell in row[1:] if not cell.gauge] for row in scorecard([assessment])[0].cells}


def test_a_change_is_said_with_both_figures():
    found = assessed(planted(hires=14_000, last_mover_wins=360, rounds=5_030 + 900 * WOBBLE)).findings
    assert [words.sentence(found[name]) for name in ("hires", "last_mover_wins", "rounds", "kingmaker")] == [
        "More hiring: 14.0 a game, up from 12.0.",
        "More wins for the last player: 36% of games, up from 25%.",
        "Rounds a game: 5.0, with no clear change.",
        "Ended by a kingmaker: 6% of games, as before.",
    ]


def test_every_metric_has_a_gist_for_each_way_even_one_that_is_not_in_the_catalog():
    for metric in metrics_for(variants=[SimpleNamespace(card_names=["bishop"], house_rules={})]):
        up, down = (words.gist(metric, way) for way in (1, -1))
        assert up != down and not re.search("[@<>{}|:]", up + down), up
    assert words.gist(Metric("won_by_spy", "Won by the spy", "", "conditions"), 1) == "more games won by the spy"


def test_a_new_card_is_new_and_not_up_from_0():
    found = assessed(planted(BISHOP, **hired(*[2_000] * 7)), theirs=planted("standard", **hired(*[2_000] * 6)))
    assert words.sentence(found.findings.changes[0]) == "Hires of the bishop: 2.0 a game, new."
    assert rows(found)["Hires of the bishop"] == ["–", "2.0", "new"]


def test_a_printed_card_is_not_new_for_having_gone_unhired():
    found = assessed(planted(**hired(*[2_000] * 6)), theirs=planted("standard", **hired(*[2_000] * 4, 0, 2_000)))
    assert words.sentence(found.findings["thief_hires"]) == "More hires of the thief: 2.0 a game, up from 0."


def test_what_is_gone_is_not_merely_less():
    assert words.gist_of(assessed(planted(hires=0)).findings["hires"]) == "no hiring"


def test_figures_that_tell_one_story_make_one_finding_and_a_large_detail_is_told_too():
    assert told(planted(hires=13_000, spent=26_000, door_decided=200)) == ["hires", "door_decided"]


def test_a_card_is_news_only_if_it_outruns_the_rest():
    theirs = planted("standard", **hired(*[500] * 6))
    assert told(planted(**hired(*[750] * 4, 2_000, 750)), theirs) == ["hires", "thief_hires"]


def test_where_hardly_anyone_wins_no_seat_is_said_to_win_less():
    ours = planted(conditions=ways(same_area=8, unfinished=992), seat_wins=[2] * 4 + [0, 0], last_mover_wins=2)
    assert told(ours) == ["unfinished"] and "Seat 1 wins" not in rows(assessed(ours))


def test_tie_breaks_are_named_and_count_as_a_cost():
    found = assessed(planted(won_by_tie_break=440))
    assert rows(found)["Won on a tie-break"] == ["0%", "44%", "higher"] and found.costs


def test_an_edge_comes_with_what_it_was_under_the_baseline():
    behind = {"last_mover_wins": 210, "place_wins": [260, 260, 270, 210, 0, 0]}
    found = assessed(planted(**behind), theirs=planted("standard", **behind)).findings
    assert words.turn_order(found) == "The last player wins 21% of games, as before; 25% would be fair."
    assert words.seats(found) == "Seating hardly matters."


def test_an_edge_under_an_order_that_the_score_sets_says_so():
    sample = planted(MINE.with_rules({"first_player": "trailing"}), place_wins=[150, 300, 300, 250, 0, 0])
    assert words.turn_order(Findings(sample)).endswith(
        "wins 15% of games; 25% would be fair. The score sets that order."
    )


def test_the_mark_is_for_a_change_that_casual_players_do_not_share():
    casual = [planted(won=28_000, kingmaker=60), planted("standard", won=18_000, kingmaker=60)]
    found = assessed(planted(won=33_000, kingmaker=190), casual=casual)
    assert [label for label in rows(found) if "†" in label] == ["Ended by a kingmaker†"]
    assert "33.0†" in words.statement(found.findings["ducats_won"]), "their figure does differ"


def test_a_certainty_does_not_depend_on_the_players():
    casual = [planted(hires=0), planted("standard", hires=9_000)]
    ours = planted(hires=0, rounds=5_000 + WOBBLE)
    assert "Hires a game" in rows(assessed(ours, casual=casual))
    assert "depend on the players: rounds a game and minutes a game." in about([ours])[1].text


@pytest.mark.parametrize(
    ("wins", "labels"),
    [([252, 250, 250, 248], ["Each seat wins"]), ([310, 230, 230, 230], [f"Seat {n} wins" for n in (1, 2, 3, 4)])],
)
def test_seats_and_areas_that_are_alike_share_a_row(wins, labels):
    found = assessed(planted(seat_wins=[*wins, 0, 0], winning_seals=200)).findings
    metrics = [*topic("seats", [found.ours]), *topic("areas", [found.ours])]
    (table,) = metric_table([found.ours, found.theirs], metrics, found.differences)
    assert [row[0].text for row in table.cells] == [*labels, "Winning seal: each area"]


@pytest.mark.parametrize(
    ("rules", "dry", "needed", "said"),
    [
        ({}, 0, 27, "Bring 32; 99% of games need at most 27."),
        (
            {},
            220,
            46,
            "Bring 46, 14 more than the box holds: enough for 99% of games. With 32, the bank runs dry in 22%",
        ),
        ({"money.bank": 12}, 900, 27, "Bring 12. That bank runs dry in 90% of games"),
    ],
)
def test_the_ducats_to_bring_are_a_number(rules, dry, needed, said):
    found = Findings(planted(MINE.with_rules(rules), ran_dry=dry))
    assert packing.ducats(found, STANDARD, Interval(needed, needed, needed)).text.startswith(said)


def test_only_an_interval_that_holds_zero_is_drawn_across_it():
    drawn = [str(Gauge([low, 0.7, 1.9, 0.4, 0.6], "higher")) for low in (0.5001, 0.4999)]
    assert drawn == ["········░░░│━━━━●━━━━━━", "········░░━┿━━━━●━━━━━━"]


def test_a_bound_that_decides_a_verdict_is_not_rounded_to_zero():
    assert str(signed_with_interval(Interval(0.2, -0.003, 0.4), METRICS["rounds"])) == "+0.20 (-0.003 to +0.40)"


def test_a_tiny_share_is_not_printed_as_zero():
    shown = [number(share, METRICS["kingmaker"]) for share in (0, 0.00004, 0.0002, 0.99996)]
    assert shown == ["0.0%", "0.004%", "0.02%", "99.996%"]
    assert rough(0.003, METRICS["points_bought"]) == "under 0.01"


def test_rounded_amounts_add_up():
    assert tenths_that_add_up([1.04, 1.04, 1.045], 3.1) == [1.0, 1.0, 1.1]
