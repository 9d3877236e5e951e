"""Takes each step of a game on the rules, and counts what there is to count before and after it."""

from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import clear, copy_into
from intrigo_balance.native.streams import derive
from intrigo_balance.rules.bargains import is_paid, take_payments, unpaid
from intrigo_balance.rules.game import make_choice
from intrigo_balance.rules.hooks import phase_of_game
from intrigo_balance.rules.moves import is_hire
from intrigo_balance.rules.scoring import FULL, SETTLING, begin_scoring, score_round
from intrigo_balance.rules.state import DRAFTING, MARKET, PLACING, SCORING, Rules, State
from intrigo_balance.simulation.counters import choices, coins, money, wins
from intrigo_balance.simulation.counters.tally import MOST_STEPS, GameCounters, Row, Scratch, Tally


class Counters:
    tally: Tally
    game: GameCounters
    full_rules: Rules  # the rules with `finish: end_of_round`, to see what a scoring that stopped would have brought
    scratch: Scratch


@inlined
def start_game(rules: Rules, counters: Counters) -> None:
    clear(counters.game)
    copy_into(counters.full_rules, rules)
    counters.full_rules.door_order = False


@inlined
def count_deal(rules: Rules, state: State, counters: Counters) -> None:
    money.count_refill(rules, state, counters.tally)
    counters.game.step_count, counters.game.won_before = 0, money.won_by_all(rules, state)


@kernel
def make_counted_choice(rules: Rules, state: State, choice: int, counters: Counters) -> None:
    game, tally, seat, phase = counters.game, counters.tally, state.turn, state.phase
    game.fingerprint = derive(game.fingerprint, choice)
    if phase == DRAFTING:
        choices.count_pick(rules, state, choice, tally)
    elif phase == MARKET:
        choices.count_order(choice, tally)
    elif phase == PLACING:
        if game.step_count == 0:
            copy_into(counters.scratch.after_draft, state)
        if is_paid(choice):
            take_payments(rules, state, choice)
        choices.count_turn(rules, state, choice, game, tally)
    if phase == PLACING or (game.step_count > 0 and phase_of_game(state) == PLACING):
        game.steps[min(game.step_count, MOST_STEPS - 1)] = choice
        game.step_count += 1
    hires = phase == PLACING and is_hire(choice)
    seals, ducats = choices.ground_held(rules, state, seat) if hires else (0, 0)
    purse = state.purses[seat]
    make_choice(rules, state, unpaid(choice))
    if state.purses[seat] < purse:
        coins.count_payment(rules, state, seat, purse - state.purses[seat], game, tally)
    if hires:
        seals_after, ducats_after = choices.ground_held(rules, state, seat)
        tally.hires_for_coins += ducats_after > ducats and seals_after <= seals
    if phase == MARKET and state.phase != MARKET:
        wins.count_lead(rules, state, game)
    _count_scoring_if_over(rules, state, counters)


@inlined
def score_counted_round(rules: Rules, state: State, counters: Counters) -> None:
    """A written rule may stop it at any stage, and it is then called again."""
    game = counters.game
    if state.stage == FULL:
        game.is_scoring = True
        for room in range(rules.rooms):
            game.fingerprint = derive(game.fingerprint, int(state.seals[room]) + 8 * int(state.ducats[room]))
        begin_scoring(rules, state)
    if state.stage == SETTLING:
        copy_into(counters.scratch.before_scoring, state)
    if state.phase == SCORING:
        score_round(rules, state)
    _count_scoring_if_over(rules, state, counters)


@inlined
def _count_scoring_if_over(rules: Rules, state: State, counters: Counters) -> None:
    game, board = counters.game, counters.scratch.before_scoring
    if game.is_scoring and phase_of_game(state) != SCORING:
        game.is_scoring = False
        money.count_scoring(rules, state, board, game, counters.tally)
        coins.count_scoring(rules, state, board, game, counters.tally)
        if state.phase != MARKET:
            wins.count_lead(rules, state, game)


@inlined
def end_game(rules: Rules, state: State, counters: Counters, row: Row) -> None:
    wins.count_ending(rules, counters.full_rules, state, counters.game, counters.scratch, counters.tally)
    money.count_ledger(rules, state, counters.game, counters.tally, row)
    row.winners = state.winners
    row.winner, row.condition, row.rounds = state.winner, state.condition, state.round_number
    row.fingerprint = counters.game.fingerprint % 10**9
