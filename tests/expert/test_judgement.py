"""What the expert says and does, against what the games' records show. Any expert must pass these."""

from collections import Counter

from playing import changed, legal_choices, matchup_of, outcome_of, winner_after

from intrigo_balance.bots.expert.advice import Adviser
from intrigo_balance.records import Table
from intrigo_balance.rules.referee import Referee
from intrigo_balance.rules.state import PLACING
from intrigo_balance.simulation.recording import record_game

QUICK_WINS = {"victory.same_area": 2, "money.income": 2, "money.starting_ducats": 3, "influence.reuse": True}


def last_answers(variant, games):
    """For moves that leave one slot: the mover, its chance, the last mover, and the winner after each answer."""
    adviser, matchup = Adviser(variant), matchup_of(variant, "random")
    for game in range(games):
        late = [each for each in Table(record_game(matchup, game)).decisions() if each.state.phase == PLACING][-2]
        rules, moves = late.notation.rules, late.choices()[::3] if int(late.state.free_slots).bit_count() == 2 else []
        for move, chance in zip(moves, adviser.judge(late.state, moves, look=1), strict=True):
            after = Referee(rules, late.state)
            after.choose(move)
            if after.phase == PLACING and after.state.hands[after.state.turn]:
                winners = {each: winner_after(rules, after.state, each) for each in legal_choices(rules, after.state)}
                yield late.seat, chance, after.state.turn, winners


def test_a_win_that_is_called_certain_is_one():
    open_games = 0
    for mover, chance, _, winners in last_answers(changed(QUICK_WINS), 40):
        open_games += mover in winners.values() and len(set(winners.values())) > 1
        assert chance < 1 or set(winners.values()) == {mover}
    assert open_games > 0


def test_the_draft_tells_a_5_from_a_4():
    """Both are in the deck's strongest third. The keeping that `cards` reports is held against the records too."""
    variant = changed({"deck.family_values": [2, 3, 4, 5], "deck.neutral_values": [2, 3, 3, 4]})
    matchup, offered, kept, of_both = matchup_of(variant, "expert"), Counter(), Counter(), Counter()
    for each in (each for game in range(30) for each in record_game(matchup, game)["rounds"]):
        for family, pack, picks in zip(("pink", "green", "blue", "red"), each["packs"], each["picks"], strict=True):
            own = [strength for strength in (4, 5) if f"{family}{strength}" in pack]
            chosen = [strength for strength in own if picks[0] == f"{family}{strength}"]
            offered.update(own)
            kept.update(chosen)
            of_both.update(chosen if len(own) == 2 else ())
    tally = outcome_of(variant, "expert", range(30)).tally
    assert [(tally.first_keeps[0, at], tally.first_offers[0, at]) for at in (4, 5)] == [
        (kept[at], offered[at]) for at in (4, 5)
    ]
    assert of_both[5] >= 8 and of_both[4] <= of_both[5] / 8
