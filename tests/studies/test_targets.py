import pytest

from intrigo_balance import InputError, load_variant
from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.aims import judge
from intrigo_balance.studies.grid import game_key
from intrigo_balance.studies.settings import Settings
from intrigo_balance.studies.targets import Limit, read_targets

STANDARD, RICH, IDLE = map(load_variant, ("standard", "more_money", "no_influence"))


def read(goals):
    return read_targets(goals, STANDARD, STANDARD, load_variant, "--target")


@pytest.fixture(scope="module")
def played():
    settings = Settings("quick", games=800, bots="random")
    with Scheduler() as scheduler:
        samples = scheduler.play([settings.matchup(each) for each in (STANDARD, RICH, IDLE)])
    return {game_key(sample.matchup.variant): sample for sample in samples}


def check(text, played, variant=STANDARD):
    return judge(read(text)[0], played[game_key(variant)], played)


@pytest.mark.parametrize(
    ("text", "limits"),
    [
        ("rounds=5", (Limit(1, 5, 0.2), Limit(-1, 5, 0.2))),
        ("Rounds = 4..5.5", (Limit(1, 4), Limit(-1, 5.5))),
        ("won_by_same_area=40%..0.6", (Limit(1, 0.4), Limit(-1, 0.6))),
        ("bank_ran_dry<=1%", (Limit(-1, 0.01),)),
        ("bank_ran_dry≤0,01", (Limit(-1, 0.01),)),
        ("hires>9", (Limit(1, 9, strict=True),)),
        ("'hires<baseline'", (Limit(-1, STANDARD, strict=True),)),
        ("hires>=more_money", (Limit(1, RICH),)),
        ("hires=baseline..more_money", (Limit(1, STANDARD), Limit(-1, RICH))),
    ],
)
def test_goals_are_read(text, limits):
    assert read(text)[0].limits == limits


def test_a_mapping_reads_as_the_texts_do():
    assert read({"rounds": (4, 5), "hires": ">=baseline", "kingmaker": 0.1}) == read(
        ["rounds=4..5", "hires>=baseline", "kingmaker=0.1"]
    )


def test_the_dots_of_a_path_make_no_range(tmp_path, monkeypatch):
    (tmp_path / "below").mkdir()
    (tmp_path / "ours.yaml").write_text("money:\n  income: 1\n")
    monkeypatch.chdir(tmp_path / "below")
    for path in ("../ours.yaml", "../below/../ours.yaml"):
        assert read(f"hires>={path}")[0].references[0].money.income == 1


@pytest.mark.parametrize(
    ("goals", "words"),
    [
        ("hires", "Put double quotes round"),
        ("hires>=", "a metric and a goal"),
        ("hirs=3", "Did you mean hires"),
        ("rounds=5..4", "runs backwards"),
        ("rounds>=4..5", "a range goes with ="),
        ("rounds=50%", "not a share"),
        ("rounds=-1", "never below 0"),
        ("rounds=nan", "not a number"),
        ("kingmaker=50", "0.5 or 50%"),
        ("hires>=more_mony", "more_money"),
        ("seat_5_wins=0.2", "4 players has no seat_5_wins"),
        ("seat_4_wins>=three_players", "3 players has no seat_4_wins"),
        (["rounds=5", "Rounds=5.0"], "given twice"),
        (["rounds>=6", "rounds=4..5"], "no game can have"),
        ("kingmaker<0", "no game can have"),
    ],
)
def test_bad_targets_are_refused_in_words(goals, words):
    with pytest.raises(InputError, match="--target") as refusal:
        read(goals)
    assert words in str(refusal.value)


def test_a_value_is_met_within_the_margin_and_a_near_thing_is_not_sure(played):
    hires = estimate(played[game_key(STANDARD)], "hires").estimate
    found = [check(f"hires={hires + off:.6f}", played) for off in (0, 0.74, 0.76, 3)]
    assert [(each.is_met, each.is_sure) for each in found] == [
        (True, True), (True, False), (False, False), (False, True),
    ]  # fmt: skip
    assert found[3].miss == pytest.approx(3)  # four margins off, of which one is allowed


def test_another_variant_is_a_bound_measured_on_the_same_seeds(played):
    short = check("hires>=more_money", played)
    assert not short.is_met and short.is_sure
    assert short.edges == pytest.approx((estimate(played[game_key(RICH)], "hires").estimate,))
    assert check("ducats_in_play>baseline", played, RICH).is_met


def test_rules_equal_themselves_for_certain(played):
    loose, strict = check("rounds<=baseline", played), check("rounds<baseline", played)
    assert (loose.is_met, loose.is_sure, strict.is_met, strict.is_sure) == (True, True, False, True)
    assert strict.miss > 0


def test_a_metric_without_a_figure_is_missed(played):
    found = check("thief_price<=2", played, IDLE)
    assert not found.is_met and found.miss > 10
