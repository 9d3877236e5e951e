"""Greedy bots play each other, and all that `fitting` needs is counted."""

from typing import Annotated

from intrigo_balance.bots.greedy.outlook import update_outlook
from intrigo_balance.bots.greedy.state import Mind
from intrigo_balance.bots.greedy.sums import (
    GameSums,
    TrainingSums,
    learn_from_game,
    learn_from_hand,
    note_standings,
    note_turn,
)
from intrigo_balance.bots.seat import Seat, Signal, ask
from intrigo_balance.bots.trial.takes import count_takes, note_board
from intrigo_balance.native.jit import Entry
from intrigo_balance.native.record import clear
from intrigo_balance.native.streams import derive
from intrigo_balance.rules.chance import Deal, deal_round
from intrigo_balance.rules.game import make_choice, set_up
from intrigo_balance.rules.moves import PASS
from intrigo_balance.rules.refill import open_round
from intrigo_balance.rules.scoring import score_round
from intrigo_balance.rules.secrets import show_to
from intrigo_balance.rules.state import BETWEEN_ROUNDS, DEALING, MAX_SEATS, OVER, PLACING, SCORING, Rules, State


class SelfPlay:
    seed: int
    rounds: int  # it stops after so many, so that its time does not depend on the rules
    seats: Annotated[list[Seat], MAX_SEATS]
    state: State
    seen: State
    deal: Deal
    game: GameSums
    sums: TrainingSums


@Entry
def self_play(rules: Rules, play: SelfPlay, mind: Mind, signal: Signal) -> None:
    """All seats are bound to `mind`."""
    state, game, sums = play.state, play.game, play.sums
    while sums.rounds < play.rounds and not signal.stop:
        seed = derive(play.seed, sums.games)
        set_up(rules, state)
        clear(game)
        for seat in range(rules.players):
            play.seats[seat].luck = derive(seed, 1 + seat)
        while state.phase != OVER:
            if state.phase == BETWEEN_ROUNDS:
                open_round(rules, state)
            elif state.phase == DEALING:
                note_standings(rules, state, mind.values, game)
                deal_round(rules, state, play.deal, derive(seed, 0))
            elif state.phase == SCORING:
                count_takes(rules, state, game.boards, sums.takes)
                for seat in range(rules.players):
                    game.waited[seat] = 0
                    update_outlook(rules, state, mind.values, mind.outlooks[seat], mind.scratch)
                    learn_from_hand(rules, state, mind.outlooks[seat], sums)
                score_round(rules, state)
            else:
                show_to(rules, state, state.turn, play.seen)
                choice, is_move = ask(rules, play.seen, play.seats[state.turn], signal), state.phase == PLACING
                if is_move:
                    note_turn(rules, state, mind, choice, game, sums)
                make_choice(rules, state, choice)
                if is_move and choice != PASS:
                    note_board(rules, state, game.boards)
        learn_from_game(rules, state, game, sums)
