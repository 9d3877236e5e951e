"""The one game loop. It can return in the middle of a game, and go on from there when it is called again."""

from typing import Annotated

from intrigo_balance.bots.bot import GREEDY, SEARCH, USERS_OWN, Bot, Desk, Style, prepare_desk
from intrigo_balance.bots.choice import choose
from intrigo_balance.bots.outlook import STALE, plan_round
from intrigo_balance.bots.search import Search
from intrigo_balance.bots.values import Values
from intrigo_balance.native.bits import count
from intrigo_balance.native.jit import Entry, kernel
from intrigo_balance.native.record import Ints, clear, copy_into
from intrigo_balance.native.streams import below, derive, start
from intrigo_balance.rules.bank import give_head_start
from intrigo_balance.rules.chance import Deal, begin_round
from intrigo_balance.rules.draft import pick
from intrigo_balance.rules.moves import PASS, PLACE, make_move, parts
from intrigo_balance.rules.scoring import give_free_point, score_round
from intrigo_balance.rules.setup import set_up
from intrigo_balance.rules.state import (
    AREA_COUNT,
    BETWEEN_ROUNDS,
    DRAFTING,
    MAX_SEATS,
    NOBODY,
    OVER,
    SCORING,
    Rules,
    State,
)
from intrigo_balance.rules.table import seat_after
from intrigo_balance.simulation import count_money, count_wins, lessons
from intrigo_balance.simulation.tally import Row, Story, Tally

DONE, STOPPED, ASKING, STEPPED = range(4)
NO_ANSWER = -1
COIN_QUESTION_SHARE = 17  # one deal in so many; a prime, so that every group gets its share
_DEALS, _BOTS, _HEAD_STARTS = range(3)


class Host:
    """Who plays, what is watched, and all that the loop keeps between two calls."""

    seed: int
    bot_seed: int
    rotations: int
    styles: Annotated[list[Style], MAX_SEATS]  # in the order of --bots
    beliefs: Annotated[Ints, MAX_SEATS]  # which of the `values` each of those bots has
    learning: bool
    round_limit: int  # training stops after this many rounds, so its time does not depend on the rules
    stepping: bool

    finished: int
    game: int
    in_game: bool
    asks_about_coins: bool
    answer: int  # from a user's bot
    last_choice: int
    moves_made: int  # in this round
    seated: Annotated[Ints, MAX_SEATS]  # by seat, the bot's place in --bots
    bots: Annotated[list[Bot], MAX_SEATS]  # by seat
    shadow: Bot
    state: State
    deal: Deal
    desk: Desk
    search: Search
    story: Story
    tally: Tally
    notes: lessons.Notes
    lessons: lessons.Lessons


@Entry
def play(rules: Rules, values: list[Values], host: Host, games: Ints, rows: list[Row], stop: Ints) -> int:
    """Plays the games with these numbers, and says why it returned."""
    state = host.state
    while host.finished < len(games):
        if stop[0]:
            return STOPPED
        if not host.in_game:
            _start_game(rules, host, games[host.finished])
        if state.phase == BETWEEN_ROUNDS:
            _start_round(rules, values, host)
        elif state.phase == SCORING:
            _end_round(rules, host)
        elif state.phase == OVER:
            _end_game(rules, host, rows[host.finished])
            if host.learning and host.lessons.rounds >= host.round_limit:
                break
        else:
            bot, believes = host.bots[state.turn], values[host.beliefs[host.seated[state.turn]]]
            if bot.style.kind != USERS_OWN:
                host.last_choice = _ask(rules, believes, host, bot, stop)
            elif host.answer == NO_ANSWER:
                return ASKING
            else:
                host.last_choice, host.answer = host.answer, NO_ANSWER
            _carry_out(rules, believes, host, bot)
        if host.stepping:
            return STEPPED
    return STOPPED if stop[0] else DONE


@kernel
def _start_game(rules: Rules, host: Host, game: int) -> None:
    if host.finished == 0:
        prepare_desk(rules, host.desk)
    host.game, host.in_game, host.answer = game, True, NO_ANSWER
    deal = game // host.rotations
    host.asks_about_coins = not host.learning and deal % COIN_QUESTION_SHARE == 0
    start(host.deal.stream, derive(derive(host.seed, _HEAD_STARTS), deal))
    set_up(rules, host.state)
    clear(host.story)
    host.story.leader = host.story.early_leader = NOBODY
    if host.learning:
        clear(host.notes)
    for listed in range(rules.players):
        seat = seat_after(rules, listed, game % host.rotations)
        host.seated[seat] = listed
        host.bots[seat].seat = seat
        copy_into(host.bots[seat].style, host.styles[listed])
        give_head_start(rules, host.state, seat, host.styles[listed].extra_ducats)
        for _ in range(host.styles[listed].extra_seals):
            give_free_point(rules, host.state, seat, below(host.deal.stream, AREA_COUNT))


@kernel
def _start_round(rules: Rules, values: list[Values], host: Host) -> None:
    state = host.state
    if host.learning:
        lessons.note_standings(rules, state, values[0], host.desk, host.notes)
    deal = host.game // host.rotations  # the bots' luck goes by it too, so rotations differ in seating alone
    begin_round(rules, state, host.deal, derive(derive(host.seed, _DEALS), deal))
    count_money.count_refill(rules, state, host.tally)
    host.moves_made = 0
    luck = derive(derive(derive(host.bot_seed, _BOTS), deal), state.round_number)
    for seat in range(rules.players):
        bot = host.bots[seat]
        bot.turns_taken = 0
        start(bot.stream, derive(luck, seat))
        if bot.style.kind in (GREEDY, SEARCH):
            plan_round(rules, state, values[host.beliefs[host.seated[seat]]], bot, host.desk)


@kernel
def _ask(rules: Rules, values: Values, host: Host, bot: Bot, stop: Ints) -> int:
    """In some games a copy of the bot, with the same luck, first says what it would do if ducats were worthless."""
    state = host.state
    if not host.asks_about_coins or state.phase == DRAFTING:
        return choose(rules, state, values, bot, host.desk, host.search, stop)
    copy_into(host.shadow, bot)
    host.shadow.style.ignores_board_ducats = True
    host.shadow.outlook.hires_seen = STALE
    otherwise = choose(rules, state, values, host.shadow, host.desk, host.search, stop)
    move = choose(rules, state, values, bot, host.desk, host.search, stop)
    host.tally.asked_turns += 1
    host.tally.coin_turns += move != otherwise
    return move


@kernel
def _carry_out(rules: Rules, values: Values, host: Host, bot: Bot) -> None:
    state, choice = host.state, host.last_choice
    host.story.fingerprint = derive(host.story.fingerprint, choice)
    if state.phase == DRAFTING:
        pick(rules, state, choice)
        return
    count_money.count_turn(rules, state, choice, host.story, host.tally)
    if host.learning:
        lessons.note_turn(rules, state, values, bot, host.desk, choice, host.notes, host.lessons)
    if count(state.free_slots) <= 2:
        copy_into(host.story.before_last_move, state)
    is_hire = parts(choice)[0] < PLACE
    seals, ducats = count_money.ground_held(rules, state, bot.seat) if is_hire else (0, 0)
    make_move(rules, state, choice)
    bot.turns_taken += 1
    host.moves_made += 1
    if is_hire:
        seals_after, ducats_after = count_money.ground_held(rules, state, bot.seat)
        host.tally.hires_for_coins += ducats_after > ducats and seals_after <= seals
    if host.learning and choice != PASS:
        lessons.note_board(rules, state, host.notes)


@kernel
def _end_round(rules: Rules, host: Host) -> None:
    state = host.state
    if host.learning:
        lessons.learn_from_rooms(rules, state, host.desk, host.notes, host.lessons)
        for seat in range(rules.players):
            lessons.learn_from_hand(rules, state, host.bots[seat], host.lessons)
    for room in range(rules.rooms):
        host.story.fingerprint = derive(host.story.fingerprint, state.seals[room] + 8 * state.ducats[room])
    copy_into(host.story.before_scoring, state)
    score_round(rules, state)
    count_money.count_scoring(rules, state, host.story, host.tally)
    count_wins.count_lead(rules, state, host.story, host.tally)


@kernel
def _end_game(rules: Rules, host: Host, row: Row) -> None:
    state = host.state
    count_wins.count_ending(rules, state, host.story, host.desk, host.tally)
    count_money.count_ledger(rules, state, host.story, host.tally, row)
    if state.winner != NOBODY:
        host.tally.bot_wins[host.seated[state.winner]] += 1
    if host.learning:
        lessons.learn_from_game(rules, state, host.notes, host.lessons)
    host.tally.rollouts = host.search.rollouts
    row.game, row.winner, row.condition, row.rounds = (
        host.game,
        state.winner,
        state.condition,
        state.round_number,
    )
    row.fingerprint = host.story.fingerprint % 10**9
    host.finished += 1
    host.in_game = False
