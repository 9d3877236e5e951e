"""Bots that haggle: what they agree on is legal, is in the record and the ledger, and owes nothing to hidden hands."""

import pytest
from playing import changed, matchup_of, played, stepping

from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.bots.player import BuiltInBot
from intrigo_balance.catalog.bot_names import parse_bot
from intrigo_balance.native.bits import count
from intrigo_balance.native.record import copy_of
from intrigo_balance.records import check_record
from intrigo_balance.rules.bargains import payment
from intrigo_balance.rules.moves import is_hire, parts
from intrigo_balance.rules.referee import Referee
from intrigo_balance.rules.state import PLACING
from intrigo_balance.simulation.recording import record_game

DEALS = {"deals": "ducats"}
TOLL = {"says": "The richer you are, the dearer.", "price": "usual + player.ducats // 2"}


def records_of(rules, bots="untrained", games=4):
    matchup = matchup_of(changed(DEALS | rules), bots, games)
    return matchup, [record_game(matchup, game) for game in range(matchup.games)]


def deals_in(record):
    return [deal for entry in record["rounds"] for deal in entry.get("deals", ())]


@pytest.mark.parametrize(
    "rules", [{}, {"money.purse_limit": 2, "money.income": 1}, {"house_rules.toll": TOLL}, {"secret_plays": 1}], ids=str
)
def test_the_counts_are_those_of_the_records_which_replay(rules):
    matchup, records = records_of(rules)
    deals, (sample,) = [deal for record in records for deal in deals_in(record)], played(matchup)
    assert deals and all(check_record(record, "here").over for record in records)
    assert estimate(sample, "deals").estimate == len(deals) / len(records)
    assert estimate(sample, "deal_ducats").estimate == sum(deal["ducats"] for deal in deals) / len(records)


def test_nobody_pays_what_they_lack():
    for run in stepping(changed(DEALS | {"money.starting_ducats": 0}), games=4):
        state = run.loop.state
        assert state.purses.min() >= 0
    assert run.loop.counters.tally.bargains > 0 == run.loop.counters.tally.unbalanced


def test_a_bot_that_will_not_deal_is_on_neither_side_of_one():
    _, records = records_of({}, "untrained:deals=off,untrained,untrained,untrained")
    assert any(map(deals_in, records))
    for record in records:
        refuser, game = record["bots"].index("untrained:deals=off") + 1, check_record(record, "here")
        paid = (move for played in game.rounds for move in played.moves if move.deals)
        assert all(refuser not in (move.seat, *dict(move.deals)) for move in paid)


@pytest.mark.parametrize("bots", ["random", "untrained,random,random,random"])
def test_it_takes_two_who_deal(bots):
    assert not any(map(deals_in, records_of({}, bots)[1]))


def test_what_a_rival_would_pay_for_does_not_depend_on_hands_that_it_cannot_see():
    variant, tried = changed(DEALS), 0
    bot = BuiltInBot(variant, parse_bot("untrained"), None, 0)
    for run in stepping(variant, games=2):
        state = copy_of(run.loop.state)
        mover, payer, third, fourth = ((state.turn + steps) % 4 for steps in range(4))
        hands = state.hands[[third, fourth]].tolist()
        if state.phase != PLACING or count(hands[0]) != count(hands[1]) or hands[0] == hands[1]:
            continue
        first, *others = Referee(run.rules, state).choices()[::7]
        offers = [move + payment(payer, 1) for move in others]
        gains = bot.gains(state, payer, payer, first, offers)
        state.hands[[third, fourth]] = hands[::-1]
        named = [parts(move)[2] for move in (first, *others) if not is_hire(move)]
        state.hands[mover] = run.notation.set_of(set(named))  # and the mover has only what it spoke of
        assert bot.gains(state, payer, payer, first, offers) == gains
        tried += any(gains)
    assert tried > 20
