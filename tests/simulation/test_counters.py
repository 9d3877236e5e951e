"""The counters, against games that can be followed on paper and against a plain count of longer ones."""

import numpy as np
import pytest
from playing import changed, outcome_of, stepping

from intrigo_balance.catalog.game import AIMS, AREAS, DRAFT_ROLES, INFLUENCE_CARDS, MAX_STRENGTH
from intrigo_balance.native.record import new
from intrigo_balance.records.notation import notation_of
from intrigo_balance.records.objections import find_choice
from intrigo_balance.rules.moves import BOOST, PLACE
from intrigo_balance.rules.referee import Referee
from intrigo_balance.rules.state import OVER, PLACING, SCORING
from intrigo_balance.simulation.counters import watch
from intrigo_balance.simulation.counters.tally import Row, ducat_bin, most_ducats_in

# Four players and eight rooms. Rooms 1, 3, 5 and 7 hold seals, and the others get 2 ducats in every round.
RULES = {
    "deck.family_values": [3], "deck.neutral_values": [1, 1, 2, 4], "victory.same_area": 2,
    "victory.different_areas": 3, "money.starting_ducats": 4, "money.ducats_per_room": 2, "money.refill": "always",
    "money.bank": "unlimited",
}  # fmt: skip
PACKS = ["pink3", "yellow1", "green3", "yellow1", "blue3", "yellow2", "red3", "yellow4"]
PICKS = ["pink3", "green3", "blue3", "yellow4", "red3", "yellow1", "yellow1", "yellow2"]
SEALS = (("trade", "military", "church", "craft"), ("agriculture", "trade", "craft"))
# Pink takes trade, green military and blue church. The thief hides green's ducats on room 4, and yellow cards keep
# rooms 6, 7 and 8.
OPENING = "pink3 1, green3 3, blue3 5, yellow4 6, thief 4 4, yellow1 2, yellow1 7, yellow2 8"
# Green starts. Pink ties with it for the trade seal on room 3, and then breaks the tie with the last move.
ASSASSIN_WINS = "green3 3, blue3 5, yellow4 7, pink3 2, yellow1 1, yellow1 6, yellow2 8, assassin 4 3"
MARKET = {"market.point_price": 3, "market.trade": 1, "market.can_win": True}
ACTIONS = dict(enumerate(INFLUENCE_CARDS)) | {BOOST: "boost", PLACE: "place"}
STRENGTHS = range(MAX_STRENGTH + 1)


def worked(*rounds, rules=None):
    """The tally of one game. A round is its moves, and then its orders in the market."""
    notation = notation_of(changed(RULES | (rules or {})))
    referee, counters = Referee(notation.rules), new(watch.Counters)
    rules, state = referee.rules, referee.state
    watch.start_game(rules, counters)
    for seals, choices in zip(SEALS, rounds, strict=False):
        referee.advance()
        assert referee.deal([AREAS.index(area) for area in seals], [notation.card(card) for card in PACKS])
        watch.count_deal(rules, state, counters)
        for text in (*PICKS, *choices.split(", ")):
            watch.make_counted_choice(rules, state, find_choice(notation, state, text), counters)
            if state.phase == SCORING:
                watch.score_counted_round(rules, state, counters)
    assert state.phase == OVER
    watch.end_game(rules, state, counters, new(Row))
    assert counters.tally.unbalanced == 0
    return counters.tally


def named(counts, *names):
    """The counts that are not 0, by the names of their places."""
    places = ((tuple(axis[index] for axis, index in zip(names, at, strict=True)), at) for at in np.argwhere(counts))
    return {name if len(name) > 1 else name[0]: counts[tuple(at)] for name, at in places}


def test_the_hires_of_a_worked_game():
    tally = worked(OPENING, ASSASSIN_WINS)
    assert (tally.hires, tally.hires_for_coins) == (2, 1)  # the assassin costs green its ducats too, but wins a seal
    assert named(tally.card_aims, ACTIONS, AIMS) == {("thief", "ducats"): 1, ("assassin", "rival"): 1}
    assert named(tally.card_quarters, ACTIONS, (1, 2, 3, 4)) == {("thief", 3): 1, ("assassin", 4): 1}
    assert named(tally.card_last_moves, ACTIONS) == {"assassin": 1}
    assert named(tally.card_rounds, ACTIONS) == {"thief": 1, "assassin": 2}


@pytest.mark.parametrize(
    ("move", "aim", "for_coins"),
    [
        ("thief 4 5", "seal", 0),
        ("assassin 2 1", "own", 0),
        ("assassin 7 6", "yellow", 0),
        ("gondolier 7 6 3", "yellow", 1),  # green loses room 4, and gets one seal for another
        ("courtesan 7 8 red3", "rival", 0),
        ("guard 7 6 4", "yellow", 0),
        ("thief 4", "nothing", 0),
        ("thief 4 4", "ducats", 1),
    ],
)
def test_what_a_hire_is_aimed_at(move, aim, for_coins):
    notation = notation_of(changed(RULES | {"influence.powers": "optional"}))
    referee, counters = Referee(notation.rules), new(watch.Counters)
    referee.advance()
    referee.deal(range(4), [notation.card(card) for card in PACKS])
    for text in (*PICKS, *OPENING.split(", ")[:4], move):
        watch.make_counted_choice(referee.rules, referee.state, find_choice(notation, referee.state, text), counters)
    assert named(counters.tally.card_aims, ACTIONS, AIMS) == {(move.split()[0], aim): 1}
    assert counters.tally.hires_for_coins == for_coins


@pytest.mark.parametrize(("finish", "piles", "largest"), [("door_order", 3, 2), ("end_of_round", 5, 4)])
def test_the_piles_of_a_worked_game(finish, piles, largest):
    """Rooms 4, 6 and 8 stay in round 1. A scoring that goes on past the win finds 4 ducats on each, and leaves two."""
    tally = worked(OPENING, ASSASSIN_WINS, rules={"victory.finish": finish})
    assert (tally.piles_left, tally.largest_pile) == (piles, largest)


def test_the_draft_of_a_worked_game():
    """Red passes up its own 3 for the yellow 4, in both rounds. The second pick is no choice."""
    tally = worked(OPENING, ASSASSIN_WINS)
    offers = {("own", 3): 8, ("yellow", 1): 4, ("yellow", 2): 2, ("yellow", 4): 2}
    for offered, kept in ((tally.draft_offers, tally.draft_keeps), (tally.first_offers, tally.first_keeps)):
        assert named(offered, DRAFT_ROLES, STRENGTHS) == offers
        assert named(kept, DRAFT_ROLES, STRENGTHS) == {("own", 3): 6, ("yellow", 4): 2}


def test_later_picks_are_no_first_picks():
    tally = outcome_of("standard", "random", range(5)).tally
    assert tally.first_keeps.sum() == tally.player_rounds
    assert 2.5 * tally.player_rounds < tally.draft_keeps.sum() <= 3 * tally.player_rounds


@pytest.mark.parametrize(
    ("moves", "action", "by_last_move", "by_last_mover"),
    [
        (ASSASSIN_WINS, "assassin", 1, True),
        ("green3 4, blue3 5, yellow4 7, pink3 2, yellow1 1, yellow1 6, yellow2 8, thief 3 4", "place", 0, True),
        ("green3 3, blue3 5, yellow4 7, pink3+1 2, yellow1 1, yellow1 6, yellow2 8, red3 4", "boost", 0, True),
        ("green3 3, blue3 5, yellow4 7, pink3 2, yellow1 1, assassin 4 3, yellow2 8, red3 6", "assassin", 0, False),
    ],
)
def test_the_move_that_decided_a_worked_game(moves, action, by_last_move, by_last_mover):
    tally = worked(OPENING, moves, rules={"money.boost_price": 1})
    assert named(tally.winning_seals, AREAS) == {"trade": 1}
    assert (tally.seat_wins[0], tally.last_mover_wins, tally.boosts) == (1, 1, action == "boost")
    assert named(tally.decided_by, ACTIONS) == {action: 1}
    assert (tally.decided_by_last_move, tally.decided_in_market) == (by_last_move, 0)
    assert named(tally.last_mover_won_by, ACTIONS) == ({action: 1} if by_last_mover else {})


@pytest.mark.parametrize(
    ("moves", "short", "close", "crowded"),
    [
        (OPENING, 1, 1, 1),
        # Only green gets a seal besides pink.
        ("pink3 1, green3 3, blue3 5, yellow4 4, thief 6 6, yellow1 2, yellow1 7, yellow2 8", 1, 1, 0),
        # Nobody else does.
        ("pink3 1, green3 3, blue3 2, yellow4 6, thief 4 4, yellow1 5, yellow1 7, yellow2 8", 2, 0, 0),
    ],
)
def test_how_near_the_losers_of_a_worked_game_came(moves, short, close, crowded):
    tally = worked(f"{moves}, buy trade", rules=MARKET)
    assert (tally.runner_up_short, tally.close_finish, tally.crowded_finish) == (short, close, crowded)


def test_a_kingmaker_picks_who_can_buy_the_win():
    """Red has no seal. Its last card lets pink buy the win, and an assassin on pink's card would let green."""
    assert worked(f"{OPENING}, buy trade", rules=MARKET).kingmaker == 1


def test_the_market_of_a_worked_game():
    tally = worked(f"{OPENING}, trade trade craft, buy craft, buy church", rules=MARKET)
    assert (tally.points_traded, tally.points_bought, tally.spent_on_points) == (1, 2, 6)
    assert (tally.seat_wins[2], tally.decided_in_market, tally.decided_by.sum()) == (1, 1, 0)
    assert named(tally.winning_seals, AREAS) == {"church": 1}


@pytest.mark.parametrize("ducats", [0, 32, 127, 128, 129, 255, 256, 1_000, 100_000, 4_500_000])
def test_a_bin_of_ducats_never_understates(ducats):
    assert ducats <= most_ducats_in(ducat_bin(ducats)) <= ducats * 1.07


def test_broke_turns_agree_with_a_plain_count():
    broke = 0
    for run in stepping(changed({"money.starting_ducats": 0}), "random", games=5):
        state, hired = run.loop.state, run.loop.state.hired[:6]
        prices = run.rules.prices[range(6), hired][hired < 3]
        broke += state.phase == PLACING and len(prices) > 0 and (prices > state.purses[state.turn]).all()
    assert run.loop.counters.tally.broke_turns == broke > 0


def test_sold_out_piles_are_not_poverty():
    tally = outcome_of("no_influence", "random", range(5)).tally
    assert (tally.broke_turns, tally.sold_out_turns) == (0, tally.turns)
