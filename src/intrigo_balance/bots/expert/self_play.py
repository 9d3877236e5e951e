"""Experts play each other, and each position is given a target by temporal differences, TD(lambda).

A position is judged as one seat sees it, so its target comes from that seat's own next decision, and not from the next
player's, who knows other cards:  target = (1 - lambda) * the next estimate + lambda * the next target.
Between rounds nothing is secret, and there the seats' chains join.
"""

from typing import Annotated

from intrigo_balance.bots.expert.appraisal import copy_chances, settle
from intrigo_balance.bots.expert.inputs import EDGE, at
from intrigo_balance.bots.expert.learning import Example
from intrigo_balance.bots.expert.mind import CHOOSE, WEIGH, Mind
from intrigo_balance.bots.expert.position import LISTS, OF_SEAT, PRUNER_INPUTS, WHOLE_TABLE
from intrigo_balance.bots.seat import Seat, Signal, ask
from intrigo_balance.bots.trial.takes import BoardsSeen, TakeCounts, count_takes, note_board
from intrigo_balance.native.bits import count, each, has
from intrigo_balance.native.callback import call_back
from intrigo_balance.native.jit import Entry, inlined, kernel
from intrigo_balance.native.record import Floats
from intrigo_balance.native.streams import Stream, below, derive
from intrigo_balance.native.vectors import differing_lanes, row
from intrigo_balance.rules.chance import Deal, deal_round
from intrigo_balance.rules.draft import legal_picks
from intrigo_balance.rules.game import make_choice, set_up
from intrigo_balance.rules.moves import PASS, is_hire
from intrigo_balance.rules.order import everybody
from intrigo_balance.rules.refill import open_round
from intrigo_balance.rules.scoring import score_round
from intrigo_balance.rules.secrets import show_to
from intrigo_balance.rules.state import (
    BETWEEN_ROUNDS,
    DEALING,
    DRAFTING,
    MAX_SEATS,
    NOBODY,
    OVER,
    PLACING,
    SCORING,
    Rules,
    State,
)
from intrigo_balance.rules.victory import points_short

ROUND_ROOM = 512  # more examples than any one round gives
_LAMBDA = 0.5
_BYSTANDER_SHARE = 8  # after one choice in so many, another seat's view is an example too, for charts and reviews
# An example's part in the chains.
_CHOSEN, _EXPLORED, _PUBLIC, _BYSTANDER = range(4)


class SelfPlay:
    seed: int
    learners: int  # the set of seats that are bound to the mind that learns; seat 0 is one
    sparring_partner: int  # counted from 1; 0 where all seats are equally strong
    counts_takes: bool
    seats: Annotated[list[Seat], MAX_SEATS]
    games: int
    finished: int
    rounds: int
    hires: int
    learner_wins: int

    in_game: bool
    shift: int  # the seats move on by one in each game
    experts: int  # in a sparring game, the seats of the table in which the learners sit
    edge_row: int
    stream: Stream
    state: State
    seen: State
    deal: Deal
    returns: Annotated[Floats, MAX_SEATS + 1, MAX_SEATS]  # by viewer; the last row is for an onlooker
    boards: BoardsSeen
    takes: TakeCounts


@Entry
def self_play(rules: Rules, play: SelfPlay, mind: Mind, examples: list[Example], wanted: int, signal: Signal) -> int:
    """Plays whole games until it has so many examples, and returns how many. A game too long for `examples` is
    cut at a deal, and goes on in the next call.
    """
    state, first, filled = play.state, 0, 0
    while (play.in_game or filled < wanted) and not signal.stop:
        if not play.in_game:
            _start_game(rules, play)
        if state.phase == BETWEEN_ROUNDS:
            open_round(rules, state)
            _set_edges(rules, play, mind)
        elif state.phase == SCORING:
            if play.counts_takes:
                count_takes(rules, state, play.boards, play.takes)
            score_round(rules, state)
        elif state.phase == OVER:
            settle(rules, state, mind.chances)
            _set_targets(rules, play, mind.chances, examples, first, filled)
            _end_game(rules, play)
            first = filled
        elif state.phase == DRAFTING or state.phase == PLACING:
            filled = _play_turn(rules, play, mind, examples, filled, signal)
        else:
            is_open = not settle(rules, state, mind.chances)
            if is_open:
                _note(rules, play, mind, NOBODY, _PUBLIC, examples[filled], signal)
            if state.phase == DEALING and filled + ROUND_ROOM > len(examples):
                _set_targets(rules, play, mind.chances, examples, first, filled)
                break
            filled += is_open
            if state.phase == DEALING:
                deal_round(rules, state, play.deal, derive(derive(play.seed, play.games), 0))
            else:
                make_choice(rules, state, _ask(rules, play, signal))
    return filled


@inlined
def _start_game(rules: Rules, play: SelfPlay) -> None:
    set_up(rules, play.state)
    play.in_game, play.shift = True, play.games % rules.players
    for seat in range(rules.players):
        play.seats[seat].luck = derive(derive(play.seed, play.games), 1 + seat)


@inlined
def _set_edges(rules: Rules, play: SelfPlay, mind: Mind) -> None:
    """The expert's edge is kept out of the network, which would otherwise put its wins down to how the table stands."""
    play.experts, fewest = 0, 5
    for seat in range(rules.players):
        fewest = min(fewest, points_short(rules, play.state.points[seat]))
        if play.sparring_partner != 0 and has(play.learners, (seat + play.shift) % rules.players):
            play.experts |= 1 << seat
    play.edge_row = at(EDGE, max(0, play.sparring_partner - 1), fewest - 1, 0, 0)
    for seat in range(rules.players):
        mind.layers.edges[seat] = mind.weights.pruner[play.edge_row] if has(play.experts, seat) else 0.0


@inlined
def _end_game(rules: Rules, play: SelfPlay) -> None:
    winner = play.state.winner
    play.in_game = False
    play.games += 1
    play.rounds += play.state.round_number
    play.finished += winner != NOBODY
    play.learner_wins += winner != NOBODY and has(play.learners, (winner + play.shift) % rules.players)


@kernel
def _ask(rules: Rules, play: SelfPlay, signal: Signal) -> int:
    show_to(rules, play.state, play.state.turn, play.seen)
    return ask(rules, play.seen, play.seats[(play.state.turn + play.shift) % rules.players], signal)


@inlined
def _play_turn(rules: Rules, play: SelfPlay, mind: Mind, examples: list[Example], filled: int, signal: Signal) -> int:
    state, seat, phase = play.state, play.state.turn, play.state.phase
    learns = has(play.learners, (seat + play.shift) % rules.players)
    has_choice = phase == PLACING or count(legal_picks(rules, state)) > 1
    choice = _ask(rules, play, signal)
    make_choice(rules, state, choice)
    if phase == PLACING:
        play.hires += is_hire(choice)
        if play.counts_takes and choice != PASS:
            note_board(rules, state, play.boards)
    if state.phase == SCORING:
        return filled
    if learns and has_choice:
        _note(rules, play, mind, seat, _EXPLORED if mind.has_explored else _CHOSEN, examples[filled], signal)
        copy_chances(rules, examples[filled].estimate, mind.verdict.chances)  # of the best choice, looked at fully
        filled += 1
    if below(play.stream, _BYSTANDER_SHARE) == 0:
        viewer = below(play.stream, rules.players + 1)
        if viewer == rules.players or has(play.learners, (viewer + play.shift) % rules.players):
            _note(rules, play, mind, viewer if viewer < rules.players else NOBODY, _BYSTANDER, examples[filled], signal)
            filled += 1
    return filled


@kernel
def _note(rules: Rules, play: SelfPlay, mind: Mind, viewer: int, role: int, example: Example, signal: Signal) -> None:
    """Has the mind weigh the table as `viewer` sees it, and keeps the rows that its inputs picked."""
    show_to(rules, play.state, viewer, play.seen)
    mind.job, mind.viewer = WEIGH, viewer
    call_back(play.seats[0].bot, (rules, play.seen, play.seats[0], signal))
    mind.job = CHOOSE
    example.players, example.viewer, example.role = rules.players, viewer, role
    example.experts, example.edge_row = play.experts, play.edge_row
    copy_chances(rules, example.estimate, mind.chances)
    rows, kept = mind.position.rows, 0
    for place in range(rules.players + 1):
        seat = place if place < rules.players else WHOLE_TABLE
        for kind in range(LISTS):
            for index in each(differing_lanes(row(rows, seat * LISTS + kind), row(mind.empty.rows, 0))):
                example.rows[kept] = rows[seat, kind, index]
                kept += 1
        example.ends[place] = kept
    for seat in range(rules.players):
        for place in range(PRUNER_INPUTS):
            example.pruner_rows[seat, place] = rows[seat, OF_SEAT, place]


@kernel
def _set_targets(rules: Rules, play: SelfPlay, ending: Floats, examples: list[Example], first: int, last: int) -> None:
    """Backwards from `ending`. A choice that was tried out says nothing about those before it, so it cuts its chain."""
    returns, chains = play.returns, play.experts if play.experts != 0 else everybody(rules)
    for viewer in range(NOBODY + 1):
        copy_chances(rules, returns[viewer], ending)
    for index in range(last - 1, first - 1, -1):
        example = examples[index]
        viewer, carry = example.viewer, 0.0 if example.role == _EXPLORED else _LAMBDA
        for seat in range(rules.players):
            target = returns[viewer, seat]
            if viewer == NOBODY:
                target = 0.0
                for other in each(chains):
                    target += returns[other, seat] / count(chains)
            example.target[seat] = target
            onward = (1.0 - carry) * example.estimate[seat] + carry * target
            if example.role == _PUBLIC:
                for other in range(rules.players):
                    returns[other, seat] = onward
            elif example.role != _BYSTANDER:
                returns[viewer, seat] = onward
