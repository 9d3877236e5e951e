"""The game loop. It can return in the middle of a game, and go on from there when it is called again."""

from typing import Annotated

from intrigo_balance.bots.haggling import Talks, agreed, haggle, open_talks
from intrigo_balance.bots.seat import Seat, Signal, ask, show
from intrigo_balance.native.bits import each
from intrigo_balance.native.jit import Entry, inlined, kernel
from intrigo_balance.native.record import Ints
from intrigo_balance.native.streams import Stream, below, derive, start
from intrigo_balance.rules.bank import give_head_start
from intrigo_balance.rules.chance import Deal, deal_round
from intrigo_balance.rules.game import set_up
from intrigo_balance.rules.hooks import has_failed
from intrigo_balance.rules.referee import NO_CHOICE
from intrigo_balance.rules.refill import open_round
from intrigo_balance.rules.scoring import give_free_point
from intrigo_balance.rules.state import (
    AREA_COUNT,
    BETWEEN_ROUNDS,
    DEALING,
    MAX_SEATS,
    OVER,
    PLACING,
    ROLLING,
    SCORING,
    Rules,
    State,
)
from intrigo_balance.rules.table import seat_after
from intrigo_balance.simulation.counters import coins, watch
from intrigo_balance.simulation.counters.tally import Row

DONE, STOPPED, ASKING, STEPPED, FAILED = range(5)
COIN_QUESTION_SHARE = 17  # one deal in so many; a prime, so that every group gets its share
_DEALS, _BOTS, _HEAD_STARTS, _DICE = range(4)


class LoopState:
    """Who plays, what is counted, and all that the loop keeps between two calls."""

    seed: int
    bot_seed: int
    rotations: int
    stepping: bool
    seats: Annotated[list[Seat], MAX_SEATS]  # in the order of --bots

    finished: int
    game: int
    in_game: bool
    answer: int  # from Python code
    last_choice: int
    seated: Annotated[Ints, MAX_SEATS]  # by seat, the bot's place in --bots
    free_points: Annotated[Ints, MAX_SEATS]  # by seat, of a head start
    state: State
    seen: State
    deal: Deal
    talks: Talks
    dice: Stream  # for written rules
    counters: watch.Counters


@Entry
def play(rules: Rules, loop: LoopState, games: Ints, rows: list[Row], signal: Signal) -> int:
    """Plays the games with these numbers, and says why it returned."""
    state = loop.state
    while loop.finished < len(games):
        if signal.stop:
            return STOPPED
        if not loop.in_game:
            _start_game(rules, loop, games[loop.finished])
        if has_failed(rules, state):
            return FAILED
        if state.phase == BETWEEN_ROUNDS:
            open_round(rules, state)
        elif state.phase == DEALING:
            deal_round(rules, state, loop.deal, derive(derive(loop.seed, _DEALS), loop.game // loop.rotations))
            watch.count_deal(rules, state, loop.counters)
        elif state.phase == SCORING:
            watch.score_counted_round(rules, state, loop.counters)
        elif state.phase == OVER:
            _end_game(rules, loop, rows[loop.finished])
        elif state.phase == ROLLING:
            loop.last_choice = below(loop.dice, state.written.outcomes)
            watch.make_counted_choice(rules, state, loop.last_choice, loop.counters)
        else:
            seat = loop.seats[loop.seated[state.turn]]
            show(rules, state, loop.seen, seat)
            if has_failed(rules, state):
                return FAILED
            if seat.bot.context != 0:
                loop.answer = _ask(rules, loop, seat, signal)
            elif loop.answer == NO_CHOICE:
                return ASKING
            loop.last_choice, loop.answer = loop.answer, NO_CHOICE
            watch.make_counted_choice(rules, state, loop.last_choice, loop.counters)
        if loop.stepping:
            return STEPPED
    return STOPPED if signal.stop else DONE


@inlined
def _start_game(rules: Rules, loop: LoopState, game: int) -> None:
    loop.game, loop.in_game, loop.answer = game, True, NO_CHOICE
    deal = game // loop.rotations  # the bots' luck goes by it too, so rotations differ in seating alone
    start(loop.deal.stream, derive(derive(loop.seed, _HEAD_STARTS), deal))
    start(loop.dice, derive(derive(loop.seed, _DICE), deal))
    set_up(rules, loop.state)
    watch.start_game(rules, loop.counters)
    for listed in range(rules.players):
        seat, taken = seat_after(rules, listed, game % loop.rotations), loop.seats[listed]
        loop.seated[seat] = listed
        taken.luck = derive(derive(derive(loop.bot_seed, _BOTS), deal), seat)
        give_head_start(rules, loop.state, seat, taken.extra_ducats)
        for _ in range(taken.extra_seals):
            give_free_point(rules, loop.state, seat, below(loop.deal.stream, AREA_COUNT))
        loop.free_points[seat] = loop.state.points[seat]


@kernel
def _ask(rules: Rules, loop: LoopState, seat: Seat, signal: Signal) -> int:
    state, counters = loop.state, loop.counters
    choice = ask(rules, loop.seen, seat, signal)
    if state.phase != PLACING:
        return choice
    if rules.has_bargains:
        open_talks(loop.talks, seat, choice)
        for payer in range(rules.players):
            haggle(rules, state, loop.talks, seat, payer, loop.seats[loop.seated[payer]], signal)
    if loop.game // loop.rotations % COIN_QUESTION_SHARE == 0:
        counters.tally.asked_turns += 1
        counters.game.coin_moves[state.turn] += coins.is_for_ducats(rules, state, choice, seat, loop.seen, signal)
    return agreed(loop.talks) if rules.has_bargains else choice


@inlined
def _end_game(rules: Rules, loop: LoopState, row: Row) -> None:
    watch.end_game(rules, loop.state, loop.counters, row)
    for winner in each(loop.state.winners):
        loop.counters.tally.bot_wins[loop.seated[winner]] += 1
    row.game = loop.game
    loop.finished += 1
    loop.in_game = False
