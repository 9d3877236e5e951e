"""What the real rules would make of a table if its round ended now."""

from intrigo_balance.language.hooks import STRENGTH
from intrigo_balance.native.bits import all_below, count
from intrigo_balance.native.jit import inlined, kernel
from intrigo_balance.native.record import Floats, copy_into
from intrigo_balance.native.streams import derive
from intrigo_balance.native.vectors import differing_lanes, row
from intrigo_balance.rules.game import resume
from intrigo_balance.rules.hooks import has_code, is_waiting
from intrigo_balance.rules.market import first_to_buy_win
from intrigo_balance.rules.refill import open_round
from intrigo_balance.rules.scoring import FULL, score_as_it_lies, score_round
from intrigo_balance.rules.state import BETWEEN_ROUNDS, MARKET, OVER, SCORING, UNFINISHED, Rules, State
from intrigo_balance.rules.table import rooms_touching
from intrigo_balance.rules.victory import front_runner

_MOST_STEPS = 100


@kernel
def foresee(rules: Rules, table: State, luck: int, scored: State) -> int:
    """Scores a copy and opens the next round on it, with dice and answers from `luck`. Returns the set of winners.

    Where the game would end half way round the palace, the other rooms are scored too, to show who comes next.
    """
    copy_into(scored, table)
    score_as_it_lies(rules, scored)
    winners = 0
    for step in range(_MOST_STEPS):
        if scored.phase == OVER:
            winners = winners or scored.winners
            if scored.stage == FULL:
                break
            score_round(rules, scored)
        elif scored.phase == SCORING:
            score_round(rules, scored)
        elif is_waiting(scored):
            resume(rules, scored, derive(luck, step) % scored.written.outcomes)
        elif (scored.phase == MARKET or scored.phase == BETWEEN_ROUNDS) and winners == 0:
            winners = rules.teams[first_to_buy_win(rules, scored)] if scored.phase == MARKET else 0
            open_round(rules, scored)
        else:
            break
    return winners


@inlined
def changed_rooms(rules: Rules, table: State, trial: State) -> int:
    """Those whose takers a move on a copy may have changed."""
    rooms = rooms_touching(rules, differing_lanes(row(table.slots, 0), row(trial.slots, 0)) & all_below(rules.rooms))
    rooms |= differing_lanes(row(table.seals, 0), row(trial.seals, 0)) | table.hidden_rooms ^ trial.hidden_rooms
    rooms |= differing_lanes(row(table.ducats, 0), row(trial.ducats, 0))
    rooms |= table.seal_rooms if trial.scoring_start != table.scoring_start else 0
    return rooms | rooms_touching(rules, rooms) | rooms >> 1 if has_code(rules, STRENGTH) else rooms


@kernel
def settle(rules: Rules, table: State, chances: Floats) -> bool:
    """Whether the game is as good as over. Where it ran out of rounds, whoever came nearest gets half a win."""
    winners = rules.teams[first_to_buy_win(rules, table)] if table.phase == MARKET else table.winners
    if winners == 0 and table.phase != OVER:
        return False
    is_unfinished = winners == 0 and table.condition == UNFINISHED
    winners = rules.teams[front_runner(rules, table)] if is_unfinished else winners
    share = 1.0 if not is_unfinished else 0.5 if winners != 0 else 0.0
    for seat in range(rules.players):
        chances[seat] = (1.0 - share) * _fair_share(rules, seat) + share * (winners >> seat & 1)
    return True


@inlined
def _fair_share(rules: Rules, seat: int) -> float:
    return count(rules.teams[seat]) / rules.players
