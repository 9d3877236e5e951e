"""`--focus`: the figure that was asked about comes first."""

from dataclasses import replace

import pytest
from playing import matchup_of, played, slow_but

from intrigo_balance import InputError, cards, compare, load_variant, run, sweep, tune
from intrigo_balance.catalog.metrics import METRICS
from intrigo_balance.reporting.render.document import Chart, Table, Verdict
from intrigo_balance.studies.precision import times_the_games
from intrigo_balance.studies.settings import Settings

FEW = {"effort": "quick", "games": 48, "bots": "random"}
STUDIES = {
    "run": lambda **more: run("more_money", **more),
    "run alone": lambda **more: run("standard", **more),
    "compare": lambda **more: compare("more_money", "three_players", **more),
    "cards": lambda **more: cards("more_money", **more | {"games": 8}),
    "sweep": lambda **more: sweep("standard", ["money.income=0,2"], **more),
    "tune": lambda **more: tune("standard", ["money.income=0,3"], ["hires>=baseline"], trials=2, **more),
}


@pytest.mark.parametrize("command", slow_but(STUDIES, "run", "sweep"))
def test_it_comes_first_with_a_chart_and_is_a_headline_figure(command):
    result = STUDIES[command](focus=["rooms_tied", "long_game_rounds"], **FEW)
    for first, *rest in (result.report.blocks, result.report.summary):
        assert isinstance(first, Verdict) and "lost to a tie" in first.text
        assert not any(isinstance(each, Verdict) for each in rest)
    assert [each.name for each in result.report.blocks if isinstance(each, Chart)][:2] == ["focus_1", "focus_2"]
    for name in {"comparison", "effects"} & set(result.table_names):
        assert set(result.table(name).query("metric == 'rooms_tied'").family) == {"headline"}


@pytest.mark.slow
def test_every_metric_can_be_asked_about():
    names = [name for name, metric in METRICS.items() if metric.exists_at(4)]
    for variant in ("three_players", "no_influence", {"victory.max_rounds": 1, "victory.same_area": 9}):
        blocks = run(variant, focus=names, **FEW).report.blocks
        assert sum(isinstance(each, Chart) and each.name.startswith("focus") for each in blocks) == len(names)
        assert not any(word in getattr(each, "text", "").split() for each in blocks for word in ("nan", "n/a", "inf"))


def test_the_last_players_edge_and_its_cards():
    result = run("standard", focus="last_mover_wins", effort="quick", games=200, bots="untrained")
    figures, text = result.summary.set_index("metric").estimate, result.report.summary[0].text
    card = figures.filter(like="last_mover_won_by_").drop("last_mover_won_by_placement").idxmax()
    assert text.startswith(f"The last player wins {figures.last_mover_wins:.0%}") and "A fair share is 25%" in text
    assert f"the {card.rpartition('_')[2]} ({figures[card]:.0%})" in text
    assert (
        next(each for each in result.report.summary if isinstance(each, Table)).cells[0][0].text.startswith("The last")
    )


@pytest.mark.parametrize(
    ("before", "now", "said"),
    [(30, 0, "is mended"), (30, 29, "is still neglected"), (0, 30, "is neglected"), (1, 0, "needed no mending")],
)
def test_whether_a_card_is_mended(before, now, said):
    ours, theirs = (load_variant("standard").with_rules({"costs.thief": [price] * 3}) for price in (now, before))
    assert said in run(ours, baseline=theirs, focus="thief_hires", **FEW).report.blocks[0].text


def test_a_new_cards_metric():
    variant = load_variant("fan_cards")
    card = variant.card_names[-1]
    assert run(variant, focus=f"{card}_hires", **FEW).report.blocks[0].text.startswith(f"Hires of the {card}")


def test_precision_covers_it():
    (sample,) = played(matchup_of("standard", "random", 400))
    finer = replace(METRICS["turns"], margin=0.001)
    assert times_the_games([sample], [], Settings(focus=(finer,)).headline, 0.5) > 1
    assert times_the_games([sample], [], Settings().headline, 0.5) == 1


@pytest.mark.parametrize("focus", ["", "luck", 3, [None]])
def test_an_unknown_metric_is_refused(focus):
    with pytest.raises(InputError, match="focus"):
        run("standard", focus=focus, **FEW)
