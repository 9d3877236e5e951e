from collections import Counter
from dataclasses import replace

import pytest
from playing import (
    EVERY_KIND,
    EVERYTHING,
    changed,
    legal_choices,
    matchup_of,
    outcome_of,
    played,
    slow_but,
    stepping,
    winner_after,
)
from scipy import stats

from intrigo_balance.bots.expert import weights
from intrigo_balance.bots.kind import kind_of
from intrigo_balance.bots.player import BuiltInBot
from intrigo_balance.bots.shortlist import noise_for
from intrigo_balance.catalog.bot_names import BOT_OPTIONS, parse_bot, parse_bots
from intrigo_balance.catalog.bots import KINDS
from intrigo_balance.errors import InputError
from intrigo_balance.native.bits import count
from intrigo_balance.rules.moves import fills_last_slot
from intrigo_balance.rules.referee import Referee
from intrigo_balance.rules.state import DRAFTING, MARKET, NOBODY, PLACING

QUICK_WINS = {"victory.same_area": 2, "victory.different_areas": 3, "money.starting_ducats": 3, "money.income": 2}


@pytest.mark.parametrize("bot", slow_but(["greedy", "expert"], "greedy"))
@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"victory.finish": "end_of_round", "influence.powers": "optional", "players": 3},
        {key: value for key, value in EVERYTHING.items() if key not in ("market", "victory", "money")}
        | {"victory.same_area": 3, "victory.different_areas": 4},
    ],
    ids=["standard", "three players", "house rules"],
)
def test_the_last_move_takes_any_win_and_gives_none_away(bot, changes):
    seen, mover, endings = Counter(), None, {}
    for run in stepping(changed(QUICK_WINS | changes), bot, games=100):
        rules, state, move = run.rules, run.loop.state, run.loop.last_choice
        if endings:
            safe = [each for each, winner in endings.items() if winner == NOBODY]
            if mover in endings.values():
                seen["wins"] += len(set(endings.values())) > 1
                assert endings.get(move) == mover
            elif move in endings and safe:
                seen["escapes"] += len(safe) < len(endings)
                assert move in safe
        mover, endings = int(state.turn), {}
        if state.phase == PLACING and count(state.free_slots) <= 2:
            last_moves = [each for each in legal_choices(rules, state) if fills_last_slot(rules, state, each)]
            endings = {each: winner_after(rules, state, each) for each in last_moves}
    assert min(seen["wins"], seen["escapes"]) >= 3


@pytest.mark.parametrize(
    "bot",
    [
        *(each for each in EVERY_KIND if not each.startswith(("random", "judge"))),
        "greedy:money=9:goal=same_area",
        "casual",
    ],
)
def test_no_bot_passes_up_a_winning_purchase(bot):
    variant = changed({"money.income": 2, "market.point_price": 2, "market.trade": 1, "market.can_win": True})
    player, chances = BuiltInBot(variant, parse_bot(bot), None, 0), 0

    def wins_by(order):
        referee = Referee(run.rules, state)
        assert referee.choose(order)
        return referee.state.winner == state.turn

    for run in stepping(variant, "random", games=8):
        state = run.loop.state
        if state.phase == MARKET and any(map(wins_by, legal_choices(run.rules, state))):
            chances += 1
            assert wins_by(player.choose(state))
    assert chances >= 8


@pytest.mark.parametrize("kind", EVERY_KIND)
def test_a_banned_card_is_never_hired(kind):
    variant = changed(EVERYTHING)
    banned = [variant.card_names.index(card) for card in ("merchant", "doge")]
    assert outcome_of(variant, kind, range(4)).tally.card_hires[banned].sum() > 0
    hires = outcome_of(variant, f"{kind}:ban=merchant:ban=doge", range(4)).tally.card_hires
    assert hires[banned].sum() == 0 < hires.sum()
    assert outcome_of(variant, f"{kind}:ban=all", range(2)).tally.hires == 0


SETTINGS = {
    "budget": "24", "look": "1", "ban": "doge", "draft": "random", "goal": "same_area", "money": "0", "slips": "0.5",
    "rivals": "even", "careless": "2", "extra": "3", "seals": "2", "hires": "late", "spurn": "own3",
    "deals": "off",
}  # fmt: skip


@pytest.mark.parametrize("name", KINDS)
def test_every_option_plays_all_house_rules_and_changes_the_games(name):
    def games(options):
        bot = ":".join([name, *(f"{key}={value}" for key, value in options.items())])
        outcome = outcome_of(changed(EVERYTHING | {"deals": "ducats"}), bot, range(3))
        assert (outcome.tally.finished, outcome.tally.unbalanced) == (3, 0)
        return outcome.rows.fingerprint.tolist()

    assert SETTINGS.keys() == BOT_OPTIONS.keys()
    cheap = {"budget": "4"} if "budget" in KINDS[name].options else {}
    plain = games(cheap)
    assert [key for key in KINDS[name].options if games(cheap | {key: SETTINGS[key]}) == plain] == []


def test_a_ban_holds_inside_the_search():
    rivals_hired = 0
    for run in stepping("cheap_cards", "search:budget=4:ban=all"):
        (binding,) = run.bindings.values()
        ahead = binding.context.lookahead
        assert ahead.rollout.hires_this_round[ahead.world.turn] == 0
        rivals_hired += int(ahead.rollout.hires_this_round.sum())
    assert rivals_hired > 0


@pytest.mark.parametrize(
    ("rules", "bot", "said"),
    [
        ({}, "expert:goal=pattern", "nobody can win by pattern under standard"),
        ({"victory.same_area": None}, "greedy:goal=same_area", "nobody can win by same_area"),
        ({"draft": "none"}, "greedy:draft=random", "no draft"),
        ({"players": 2, "deck.neutral_values": [2, 4]}, "casual:rivals=even", "only one rival"),
        ({"costs.all": []}, "greedy:ban=thief", "nothing to hire"),
        ({}, "greedy:ban=all:hires=at_once", "it never hires"),
        ({}, "search:careless=5", "only 4 turns"),
    ],
)
def test_an_option_that_cannot_apply_is_refused(rules, bot, said):
    with pytest.raises(InputError, match=said):
        played(matchup_of(changed(rules), bot))


def test_an_unknown_kind_is_not_taken_for_another():
    with pytest.raises(KeyError, match="oracle"):
        kind_of(replace(parse_bot("greedy"), kind="oracle"))


def test_a_misspelt_ban_is_refused_before_any_game():
    with pytest.raises(InputError, match="Did you mean thief"):
        played(matchup_of("standard", "random:ban=theif"))


def test_a_goal_steers_how_games_are_won():
    one_area, spread = (
        outcome_of("standard", f"greedy:goal={goal}", range(100)).tally.conditions[0]
        for goal in ("same_area", "different_areas")
    )
    assert one_area > 1.5 * spread


@pytest.mark.slow
def test_no_seat_is_favoured_by_the_breaking_of_ties():
    """Without weights, every card of the draft is as good as any other."""
    variant, first_picks = changed({"victory.max_rounds": 1}), Counter()
    bot = BuiltInBot(variant, parse_bot("greedy"), None, 0)
    weights.numbers_of(bot.mind.weights)[:] = 0
    for run in stepping(variant, "random", games=600):
        if (state := run.loop.state).phase == DRAFTING and state.lap == 0:
            bot._seed = int(run.loop.game)  # other luck in each game
            first_picks[int(run.rules.owner[bot.choose(state)])] += 1
    shares = [first_picks[seat] for seat in range(4)]
    assert max(shares) < 1.25 * min(shares)


def test_tie_noise_favours_no_low_choice():
    winners = Counter(
        max(range(6), key=lambda choice: noise_for(noise, choice)) for noise in range(1 << 31, 0, -1 << 21)
    )
    assert stats.chisquare([winners[choice] for choice in range(6)]).pvalue > 0.01


def test_bot_specs_are_read_as_typed():
    spec = parse_bot(" Search:Budget=200:ban=Thief:ban=guard:goal=same-area ")
    assert (spec.kind, spec.budget, spec.ban, spec.goal) == ("search", 200, ("guard", "thief"), "same_area")
    assert (parse_bot("casual").kind, parse_bot("casual").slips, parse_bot("casual").overlooks) == ("greedy", 0, True)
    assert [bot.kind for bot in parse_bots("random", 3)] == ["random"] * 3


@pytest.mark.parametrize(
    ("bots", "said"),
    [
        ("gredy", "Did you mean greedy"),
        ("greedy,random", "names 2 bots, but the game has 4 players"),
        ("greedy:budget=5", "no option 'budget'"),
        ("greedy:slips=2", "from 0 to 1"),
        ("greedy:money=nan", "from 0 to 100"),
        ("search:budget=8:budget=9", "given twice"),
        ("missing.py:Bot", "cannot read missing.py"),
        ("bot.py", "name the class"),
    ],
)
def test_a_bad_bot_is_refused_with_the_cause(bots, said):
    with pytest.raises(InputError, match=said):
        parse_bots(bots, 4)
