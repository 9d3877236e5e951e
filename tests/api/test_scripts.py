"""What people try from Python either works or raises InputError, and agrees with the command line."""

import json
import pickle
from pathlib import Path

import pytest

import intrigo_balance as api
from intrigo_balance.api.bar import Bar
from intrigo_balance.api.variants import with_labels

QUICK = {"effort": "quick", "games": 8, "bots": "random"}
FEW = ("--effort", "quick", "--games", "8", "--bots", "random")
STANDARD, MORE_MONEY = api.load_variant("standard"), api.load_variant("more_money")
INCOME, SLIP = {"money.income": 1}, {"costs.all": [2, 1]}
pytestmark = pytest.mark.usefixtures("one_chart")


def incomes(result):
    played = json.loads(result.report.files["run.json"])["played"]
    return {each["variant"]: each["rules"]["money"]["income"] for each in played}


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_changed_standards_are_held_against_the_standard_game():
    result = api.compare(*[STANDARD.with_rules({"money.income": n}) for n in (1, 2, 3)], **QUICK)
    assert incomes(result) == {**{f"standard (money.income={n})": n for n in (1, 2, 3)}, "standard (baseline)": 0}
    assert set(result.comparison.against) == {"standard (baseline)"}


@pytest.mark.parametrize(
    ("command", "names", "labels"),
    [
        ("run", ["standard"], ["standard (changed)", "standard (baseline)"]),
        ("run", ["more_money"], ["more_money", "standard"]),
        pytest.param(
            "compare",
            ["standard", "more_money"],
            ["standard (changed)", "more_money", "standard (baseline)"],
            marks=pytest.mark.slow,
        ),
        pytest.param(
            "compare",
            ["more_money", "standard"],
            ["more_money", "standard (changed)", "standard (baseline)"],
            marks=pytest.mark.slow,
        ),
    ],
)
def test_set_and_with_rules_give_the_same_report(cli, command, names, labels):
    cli(command, *names, "--set", "money.income=1", *FEW, "--out", "typed")
    changed = [api.load_variant(name).with_rules(INCOME) for name in names]
    result = getattr(api, command)(*changed, **QUICK, out="scripted")
    assert incomes(result) == dict.fromkeys(labels[:-1], 1) | {labels[-1]: 0}
    assert files_in("typed") == files_in("scripted")


def test_labels():
    def labels(variants, baseline=None):
        variants, baseline = with_labels(variants, baseline)
        return [each.label for each in (*variants, baseline) if each]

    assert labels([MORE_MONEY], STANDARD.with_rules(INCOME)) == ["more_money", "standard (changed)"]  # --set-all
    assert labels([STANDARD.with_rules(INCOME, label="payday")], STANDARD) == ["payday", "standard"]
    assert labels([MORE_MONEY, MORE_MONEY.with_rules(INCOME)]) == ["more_money", "more_money (money.income=1)"]
    assert labels([MORE_MONEY.with_rules(INCOME)], MORE_MONEY) == ["more_money", "more_money (baseline)"]


def test_tune_tells_changed_starting_rules_from_the_standard_ones():
    result = api.tune(INCOME, "draft=none", "hires>=standard", **QUICK)
    assert incomes(result) == {"best": 1, "standard (changed)": 1, "standard": 0}


def test_natural_guesses_work(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    result = api.run({"players": 3}, baseline=False, progress=True, out="~/a", csv="excel", **QUICK)
    assert result.comparison is None
    assert json.loads((tmp_path / "a/run.json").read_text())["rules"]["players"] == 3
    assert (tmp_path / "a/summary.csv").read_bytes().startswith(b"\xef\xbb\xbfvariant;")
    assert result.write("~/b") == result.folder == tmp_path / "b"
    assert api.replay("~/b", 2, progress=True).rounds
    assert list(incomes(api.compare({"money": {"income": 2}}, baseline=True, **QUICK)).values()) == [2, 0]


@pytest.mark.parametrize(
    ("variant", "options", "said"),
    [
        (3, {}, "A variant must be"),
        (None, {}, "A variant must be"),
        ({"player": 3}, {}, "players"),
        ("standard", {"baseline": 3}, "A variant must be"),
        ("standard", {"box": STANDARD}, "box must be"),
        ("standard", {"game": 5}, "Did you mean games"),
        ("standard", {"set": INCOME}, "with_rules"),
        ("standard", {"progress": "yes"}, "progress must be"),
        ("standard", {"progress": api.Progress}, "an instance"),
        ("standard", {"out": 3}, "name of a folder"),
        ("standard", {"out": __file__}, "is a file"),
        ("standard", {"csv": "tabs"}, "standard or excel"),
        ("standard", {"cluster": 8786}, "--cluster must be"),
    ],
)
def test_the_rest_is_refused_in_words(variant, options, said):
    for function in (api.run, api.cards):
        with pytest.raises(api.InputError, match=said):
            function(variant, **QUICK | options)


class Halted(Exception):
    pass


class Halting(api.Progress):
    """Like many a script's own, it has no `say`."""

    def plan(self, work):
        raise Halted


@pytest.mark.parametrize(
    ("function", "arguments", "options"),
    [
        (api.run, [SLIP], {}),
        (api.run, ["standard"], {"baseline": SLIP}),
        (api.compare, [STANDARD.with_rules(SLIP), STANDARD.with_rules(SLIP | INCOME)], {}),
        (api.cards, [SLIP], {"bots": "untrained"}),
        (api.ladder, [SLIP], {"bots": "expert"}),
    ],
)
def test_a_warning_is_told_once_before_the_games(function, arguments, options, capsys, monkeypatch):
    monkeypatch.setattr("intrigo_balance.api.common.Scheduler", lambda jobs, cluster, progress: progress.plan(0))
    with pytest.raises(Halted):
        function(*arguments, **QUICK | options, progress=Halting())
    assert capsys.readouterr().err.count("is not cheapest first") == 1


def test_the_command_line_warns_once_too(cli):
    Path("slip.yaml").write_text("costs: {all: [2, 1]}")
    assert cli("run", "standard", "--box", "slip.yaml", *FEW, "--quiet").err.count("Warning: slip.yaml, line 1") == 1


def test_checking_records_moves_the_bar(cli, monkeypatch):
    steps, records = [], Path(__file__).parents[1] / "promises/stored_by_1_0/report/games.jsonl"
    monkeypatch.setattr(Bar, "plan", lambda self, work: steps.append(-work))
    monkeypatch.setattr(Bar, "advance", lambda self, work: steps.append(work))
    assert cli("replay", records).status == 0
    assert [step for step in steps if step] == [-2, 1, 1]


def test_a_missing_table_lists_the_others():
    with pytest.raises(api.InputError, match=r"^There is no table 'game'\. Did you mean games\?.*summary") as caught:
        api.run("standard", **QUICK).table("game")
    assert isinstance(caught.value, KeyError)


@pytest.mark.parametrize(
    "study",
    [
        lambda: api.run("more_money", record=2, **QUICK),
        pytest.param(lambda: api.compare("two_ducats", "always_refill", **QUICK), marks=pytest.mark.slow),
        pytest.param(lambda: api.sweep("standard", "money.income=0,1", **QUICK), marks=pytest.mark.slow),
        pytest.param(lambda: api.tune("standard", "money.income=0,1", "hires>=1", **QUICK), marks=pytest.mark.slow),
        pytest.param(lambda: api.cards("standard", **QUICK | {"bots": "untrained"}), marks=pytest.mark.slow),
    ],
    ids=["run", "compare", "sweep", "tune", "cards"],
)
def test_a_pickled_result_writes_the_same_report(study, tmp_path):
    result = study()
    copy = pickle.loads(pickle.dumps(result))
    assert all(copy.table(name).equals(result.table(name)) for name in result.table_names)
    assert files_in(copy.write(tmp_path / "copy")) == files_in(result.write(tmp_path / "first"))


@pytest.mark.parametrize(
    "call",
    [
        lambda: api.load_variant({"players": 3}),
        lambda: api.load_variant(None),
        lambda: api.load_variant("standard").with_rules({}, label=3),
        lambda: api.review("~nobody-here.jsonl"),
        lambda: api.run("standard", bots="~nobody-here.py:Bot"),
    ],
)
def test_odd_arguments_raise_an_input_error(call):
    with pytest.raises(api.InputError):
        call()
