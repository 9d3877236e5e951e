"""`review`: what it marks, how it ranks players, and that it judges on what a player could know."""

import dataclasses
import functools
import json
import shutil
from pathlib import Path

import pandas as pd
import pytest
from playing import matchup_of
from rules.tables import CONFORMANCE, games, review

import intrigo_balance
from intrigo_balance import InputError, load_variant
from intrigo_balance.bots.expert.advice import Adviser
from intrigo_balance.records import Table
from intrigo_balance.rules.referee import Referee
from intrigo_balance.rules.state import PLACING, SCORING
from intrigo_balance.simulation.recording import record_game
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.judging import judge, margin
from intrigo_balance.studies.review import mean, review_game

STANDARD = load_variant("standard")


@functools.cache
def adviser():
    return Adviser(STANDARD)


def tables_of(bots, count, variant=STANDARD):
    matchup = matchup_of(variant, bots, count)
    with Scheduler() as scheduler:
        learned = scheduler.prepared(matchup).learned
    return [Table(record_game(matchup, game, learned)) for game in range(count)]


def wins(made, choice):
    referee = Referee(made.notation.rules, made.state)
    referee.choose(choice)
    if referee.phase == SCORING:
        referee.advance()
    return referee.state.winner == made.seat


@pytest.mark.slow
def test_every_thrown_away_win_is_marked_and_nothing_else_is():
    thrown = 0
    rich = STANDARD.with_rules({"money.income": 3, "influence.reuse": True})  # so that the last mover has a choice
    for table in [*tables_of("random", 40, rich), *map(Table, games("legal_games")[::4])]:
        judges = Adviser(table.variant)
        for made in table.decisions():
            if made.state.phase == PLACING and int(made.state.free_slots).bit_count() <= 2:
                threw = not wins(made, made.choice) and any(wins(made, choice) for choice in made.choices())
                judged = judge(made, judges)
                assert judged.throws_win == threw
                assert not threw or (judged.is_mistake and judged.chance_best == 1)
                thrown += threw
    assert thrown >= 3


def test_a_winning_purchase_that_is_passed_up_is_a_thrown_away_win():
    variant = STANDARD.with_rules({"market.point_price": 1, "market.can_win": True})
    cards = [f"{card} {slot}" for slot, card in enumerate(Table.start(variant).notation.cards[1:], 2)]
    position = {"points": [{"craft": variant.victory.same_area - 1}, {}, {}, {}], "rooms": {}, "cards": cards}
    table = Table.start(variant, position=position | {"turn": 4}).choose("pink2 1").choose("pass")
    last = review_game(table, Adviser(variant)).judgements[-1]
    assert (last.phase, last.seat, last.best, last.throws_win) == ("market", 1, "buy craft", True)


@pytest.mark.slow
def test_players_are_ranked_by_their_mean_loss():
    losses = []
    for bots in ("random", "casual", "expert"):
        moves = [move for table in tables_of(bots, 4) for move in review_game(table, adviser()).moves]
        losses.append(mean(move.loss for move in moves))
        assert all(move.loss >= 0 for move in moves)
        assert all(move.loss > margin(move.chance_best) or move.throws_win for move in moves if move.is_mistake)
        assert any(move.loss > 0 and not move.is_mistake for move in moves)
    assert losses == sorted(losses, reverse=True)


def test_a_judgement_does_not_depend_on_the_others_hands_or_on_later_play():
    other = review()
    entry = other["rounds"][0]
    entry["picks"][1][1], entry["picks"][3][3] = "pink4", "pink2"
    other["rounds"] = [
        {"seals": entry["seals"], "picks": entry["picks"], "moves": entry["moves"][:5], "unfinished": True}
    ]
    one, two = (review_game(Table(record), adviser()) for record in (review(), other))
    assert [one.moves[at] for at in (0, 2, 4)] == [two.moves[at] for at in (0, 2, 4)]
    assert one.moments[:5] == two.moments[:5]


def test_a_card_that_the_player_may_not_have_held_is_never_the_better_move():
    record = review()
    entry = record["rounds"][0]
    record["rounds"] = [{"seals": entry["seals"], "moves": entry["moves"][:4], "unfinished": True}]
    game = review_game(Table(record), adviser())
    assert game.has_unknown_hands
    for move in game.moves:
        assert move.best.split()[0] in (move.played.split()[0], *STANDARD.card_names)


def test_luck_goes_to_whoever_gets_the_seals_that_it_needs():
    position = {"round": 4, "points": [{"craft": 3}, {"trade": 3}, {}, {}]}
    start = Table.start(STANDARD, position=position)
    others = ["church", "church", "military", "military", "agriculture"]
    luck = {
        area: [player.luck[4] for player in review_game(start.deal([area] * 3 + others), adviser()).seats]
        for area in ("craft", "trade")
    }
    assert luck["craft"][0] > 0 > luck["craft"][1]
    assert luck["trade"][1] > 0 > luck["trade"][0]
    assert sum(luck["craft"]) == pytest.approx(0, abs=1e-9)


def test_a_move_that_is_only_considered_can_be_judged():
    made = Table.start(STANDARD).deal(review()["rounds"][0]["seals"]).next_decision()
    choice = made.notation.read(PLACING, "red4 1")[0]
    assert judge(dataclasses.replace(made, choice=choice), adviser()).played == "red4 1"


@pytest.mark.parametrize("record", games("house_games")[::40])
def test_games_under_house_rules(record):
    table = Table(record)
    game = review_game(table, Adviser(table.variant))
    assert [move.played for move in game.moves] == [move.text for one in table.game.rounds for move in one.moves]
    assert all(0 <= one.chance_played <= one.chance_best <= 1 for one in game.judgements)
    assert all(game.moments[-1].chances[seat - 1] == 1 for seat in game.winners)


def test_the_command_writes_a_row_for_each_move(cli):
    named = tables_of("random", 1)[0].record | {"names": ["<b>Ann", "=1+1", "Cem", None]}
    unbegun = Table.start(STANDARD).record
    Path("g.jsonl").write_text("\n".join(map(json.dumps, [review(), named, unbegun])))
    answer = cli("review", "g.jsonl", "--effort", "quick")
    assert answer.status == 0
    rows = pd.read_csv("reports/review-g/review.csv")
    assert ",".join(rows.columns).startswith("game,round,move,seat,played,best,chance_played,chance_best,loss,")
    assert list(rows.played) == [
        move for one in (review(), named) for entry in one["rounds"] for move in entry["moves"]
    ]
    assert rows.iloc[17, :4].tolist() == [2, 1, 2, 2]
    assert rows.loss.tolist() == pytest.approx((rows.chance_best - rows.chance_played).tolist(), abs=1e-4)
    assert rows.loss_expert.mean() < rows.loss.mean()
    assert "<b>Ann" in answer.out
    assert "<b>Ann" not in Path("reports/review-g/report.html").read_text("utf-8")
    assert cli("review", "g.jsonl", "--game", "3", "--effort", "quick", "--out", "r", "--quiet").out == ""
    assert pd.read_csv("r/review.csv").empty


def test_the_charts_are_drawn(tmp_path):
    record = tables_of("random", 1, STANDARD.with_rules({"victory.max_rounds": 1, "victory.same_area": 1}))[0].record
    (tmp_path / "g.json").write_text(json.dumps(record))
    result = intrigo_balance.review(tmp_path / "g.json", effort="quick", out=tmp_path / "r")
    marked = result.table("review").groupby("seat").mistake.sum().clip(upper=3).sum()
    assert len(list((tmp_path / "r/charts").glob("seat_?_move_?.png"))) == marked > 0
    assert (tmp_path / "r/charts/chances.png").read_bytes().startswith(b"\x89PNG")


def test_the_terminal_tells_moves_in_words_and_the_report_links_names_to_colours(cli):
    cards = [f"{card} {slot}" for slot, card in enumerate(Table.start(STANDARD).notation.cards[3:], 2)]
    position = {
        "points": [{"trade": 3}, {}, {}, {}], "rooms": {"2": "trade"}, "ducats": [0] * 4, "turn": 1,
        "cards": [*cards, "pink3 15", "thief 16"], "held": [2, 0, 0, 0],
    }  # fmt: skip
    table = Table.start(STANDARD, ["Ann", None, None, None], position=position)
    Path("g.json").write_text(json.dumps(table.choose("pink2 1").record))
    said = " ".join(cli("review", "g.json", "--effort", "quick", "--out", "r").out.split())
    assert "places pink2 in slot 1. Winning: places pink4 in slot 1." in said
    assert "Ann (pink) had 3 in trade" in Path("r/report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["nothing.jsonl"], "cannot be read"),
        (["."], "holds no records"),
        (["illegal_games.jsonl"], "line 1, round"),
        (["review_round.jsonl", "--game", "2"], "there is no game 2"),
        (["review_round.jsonl", "--game", "0"], "--game must be"),
    ],
)
def test_bad_input_is_refused(cli, arguments, said):
    for name in ("illegal_games.jsonl", "review_round.jsonl"):
        shutil.copy(CONFORMANCE / name, name)
    answer = cli("review", *arguments)
    assert (answer.status, said in answer.err, Path("reports").exists()) == (2, True, False)


def test_options_that_mean_nothing_here_are_refused():
    with pytest.raises(InputError, match="no option 'bots'"):
        intrigo_balance.review(CONFORMANCE / "review_round.jsonl", bots="greedy")


def test_people_are_told_which_level_they_play_like(tmp_path):
    games = intrigo_balance.run(
        "standard", bots="Ann=expert,Bo=random,Cy=expert,Di=random", effort="quick", games=4, record=2, seed=3
    )
    (file := tmp_path / "ours.jsonl").write_text("".join(games.report.files["games.jsonl"]()))
    levels = intrigo_balance.review(file, effort="quick").table("levels").set_index("name")
    assert levels.level[["Bo", "Di"]].tolist() == ["random"] * 2
    assert set(levels.level[["Ann", "Cy"]]) <= {
        "expert",
        "greedy",
    }
    assert levels.sureness.between(0.25, 0.99).all()
