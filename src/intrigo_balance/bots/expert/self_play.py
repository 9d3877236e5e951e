"""The player plays itself, and each position is given a target by temporal differences, TD(lambda).

Two seats know different cards, so neither's estimate is a fair target for the other's. The chain of estimates is
therefore that of one who sees all hands:  target = (1 - lambda) * the next estimate + lambda * the next target.
A seat's own view of a table learns from that chain. So do some moves that were not taken, by the answer that they get.
"""

from typing import Annotated

from intrigo_balance.bots.expert import inputs as i
from intrigo_balance.bots.expert.appraisal import copy_chances
from intrigo_balance.bots.expert.learning import Example
from intrigo_balance.bots.expert.mind import CHOOSE, WEIGH, Mind
from intrigo_balance.bots.seat import Seat, Signal, ask, show
from intrigo_balance.language.hooks import TURN_START
from intrigo_balance.native.callback import call_back
from intrigo_balance.native.jit import Entry, inlined, kernel
from intrigo_balance.native.record import Floats, copy_into
from intrigo_balance.native.streams import Stream, below, derive
from intrigo_balance.rules.chance import Deal, deal_round, roll
from intrigo_balance.rules.game import awaits_choice, make_choice, set_up
from intrigo_balance.rules.market import first_to_buy_win
from intrigo_balance.rules.moves import is_hire
from intrigo_balance.rules.refill import open_round
from intrigo_balance.rules.scoring import score_round
from intrigo_balance.rules.secrets import show_to
from intrigo_balance.rules.state import (
    ASKING,
    BETWEEN_ROUNDS,
    DEALING,
    DRAFTING,
    MARKET,
    MAX_SEATS,
    NOBODY,
    OVER,
    PLACING,
    ROLLING,
    SCORING,
    Rules,
    State,
)

_LAMBDA = 0.8
_BYSTANDER_SHARE = 6  # one table in so many is also an example as somebody else sees it, for reviews and casual players
_SIBLING_SHARE = 2  # and at one move in so many, another is tried
_EXPLORES, _EXPLORES_MOVES = 0.08, 0.01
_LONGEST = 3  # a game is broken off when there are so many times the examples that were wanted
_LINK, _FOLLOWER, _SIBLING = range(3)  # an example's part in the chain


class SelfPlay:
    seat: Seat  # serves every player in turn
    rivals: Seat  # or, where this is bound, all but the first
    noted: int  # examples, in all. They go round a ring.
    settled: int  # so many have their targets
    games: int
    finished: int
    rounds: int
    hires: int
    stream: Stream
    onward: Annotated[Floats, MAX_SEATS]
    deal: Deal
    state: State
    sibling: State
    seen: State


@Entry
def self_play(rules: Rules, play: SelfPlay, mind: Mind, examples: list[Example], wanted: int, signal: Signal) -> int:
    """Plays whole games until it has so many more examples. `mind` is the one that `play.seat` is bound to."""
    state, start = play.state, play.noted
    while play.noted < start + wanted and not signal.stop:
        set_up(rules, state)
        play.seat.luck, chooser = below(play.stream, 1 << 31), NOBODY
        while not signal.stop:
            if state.phase == BETWEEN_ROUNDS:
                open_round(rules, state)
            elif state.phase == SCORING:
                score_round(rules, state)
            elif state.phase == ROLLING:
                roll(rules, state, play.stream)
            elif state.phase == DEALING or state.phase == OVER:
                _weigh(rules, play, state, i.ONLOOKER, NOBODY, mind, signal)
                _set_targets(rules, play, mind, examples)
                if state.phase == OVER or play.noted > start + _LONGEST * wanted:
                    break
                _keep(rules, play, _FOLLOWER, mind, examples)
                deal_round(rules, state, play.deal, play.seat.luck)
                chooser = below(play.stream, rules.players)
            else:
                _note_table(rules, play, chooser, mind, examples, signal)
                chooser, choice = state.turn, _ask(rules, play, state, mind, signal)
                chooser = chooser if mind.ranked.length > 0 else NOBODY
                if state.phase == PLACING:
                    play.hires += is_hire(choice)
                    _try_sibling(rules, play, mind, examples, signal)
                make_choice(rules, state, choice)
        play.games, play.rounds = play.games + 1, play.rounds + state.round_number
        play.finished += state.winners != 0
    return play.noted - start


@kernel
def _ask(rules: Rules, play: SelfPlay, table: State, mind: Mind, signal: Signal) -> int:
    mind.slips, mind.ranked.length = _EXPLORES_MOVES if table.phase == PLACING else _EXPLORES, 0
    seat = play.rivals if play.rivals.bot.context != 0 and table.turn != 0 else play.seat
    seat.luck = play.seat.luck = derive(play.seat.luck, 0)
    show(rules, table, play.seen, seat)
    return ask(rules, play.seen, seat, signal)


@inlined
def _is_for_the_network(rules: Rules, table: State) -> bool:
    if table.phase == ASKING:
        return table.written.moment == TURN_START
    return awaits_choice(table) and (table.phase != MARKET or first_to_buy_win(rules, table) == NOBODY)


@inlined
def _note_table(
    rules: Rules, play: SelfPlay, chooser: int, mind: Mind, examples: list[Example], signal: Signal
) -> None:
    """As it is to whoever chose last. The inputs cannot show all of a draft, so the chain passes over that."""
    state = play.state
    if not _is_for_the_network(rules, state):
        return
    has_secrets = state.phase == DRAFTING or state.phase == PLACING or state.phase == ASKING
    if has_secrets and below(play.stream, _BYSTANDER_SHARE) == 0:
        view = below(play.stream, i.ALL_HANDS)
        viewer = (
            NOBODY if view == i.ONLOOKER else state.turn if view == i.OWN_VIEW else below(play.stream, rules.players)
        )
        _weigh(rules, play, state, view, viewer, mind, signal)
        _keep(rules, play, _FOLLOWER, mind, examples)
    if has_secrets and chooser != NOBODY:
        _weigh(rules, play, state, i.OWN_VIEW, chooser, mind, signal)
        _keep(rules, play, _FOLLOWER, mind, examples)
    if state.phase != DRAFTING:
        _weigh(rules, play, state, i.ALL_HANDS, NOBODY, mind, signal)
        _keep(rules, play, _LINK, mind, examples)


@inlined
def _try_sibling(rules: Rules, play: SelfPlay, mind: Mind, examples: list[Example], signal: Signal) -> None:
    """One of the other moves that were judged, and more often a good one."""
    table, others = play.sibling, mind.ranked.length - 1
    if others < 1 or below(play.stream, _SIBLING_SHARE) != 0:
        return
    copy_into(table, play.state)
    make_choice(rules, table, mind.ranked.moves[1 + min(below(play.stream, others), below(play.stream, others))])
    if _is_for_the_network(rules, table):
        for view in (i.OWN_VIEW, i.ALL_HANDS):
            _weigh(rules, play, table, view, play.state.turn, mind, signal)
            _keep(rules, play, _SIBLING, mind, examples)
        make_choice(rules, table, _ask(rules, play, table, mind, signal))
        _weigh(rules, play, table, i.ALL_HANDS, NOBODY, mind, signal)
        for back in (1, 2):
            copy_chances(rules, examples[(play.noted - back) % len(examples)].target, mind.chances)


@kernel
def _weigh(rules: Rules, play: SelfPlay, table: State, view: int, viewer: int, mind: Mind, signal: Signal) -> None:
    if view == i.ALL_HANDS:
        copy_into(play.seen, table)
    else:
        show_to(rules, table, viewer, play.seen)
    mind.job, mind.vantage, mind.viewer = WEIGH, view, viewer
    call_back(play.seat.bot, (rules, play.seen, play.seat, signal))
    mind.job, mind.vantage = CHOOSE, i.OWN_VIEW


@kernel
def _keep(rules: Rules, play: SelfPlay, role: int, mind: Mind, examples: list[Example]) -> None:
    """The table that was last weighed. Its estimate stands in for its target meanwhile."""
    example = examples[play.noted % len(examples)]
    copy_into(example.position, mind.position)
    copy_chances(rules, example.target, mind.chances)
    example.role, play.noted = role, play.noted + 1


@kernel
def _set_targets(rules: Rules, play: SelfPlay, mind: Mind, examples: list[Example]) -> None:
    """Of one round, backwards from the chances after it."""
    copy_chances(rules, play.onward, mind.chances)
    for number in range(play.noted - 1, play.settled - 1, -1):
        example = examples[number % len(examples)]
        for seat in range(rules.players if example.role != _SIBLING else 0):
            estimate, example.target[seat] = example.target[seat], play.onward[seat]
            if example.role == _LINK:
                play.onward[seat] = (1.0 - _LAMBDA) * estimate + _LAMBDA * play.onward[seat]
    play.settled = play.noted
