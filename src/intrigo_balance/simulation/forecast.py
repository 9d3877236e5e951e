"""Experts play, and before every deal the expert says who is likely to win, and what the deal or a ducat changes."""

import functools
import hashlib
from dataclasses import dataclass, replace
from typing import Annotated

from intrigo_balance.bots.expert.mind import CHOOSE, WEIGH, Mind
from intrigo_balance.bots.haggling import Talks, agreed, haggle, open_talks
from intrigo_balance.bots.kind import Stopped
from intrigo_balance.bots.player import bind, signal_of, take_seat
from intrigo_balance.bots.seat import Seat, Signal, ask, show
from intrigo_balance.bots.written import read_rules
from intrigo_balance.cache import key_of
from intrigo_balance.catalog.bot_names import parse_bot
from intrigo_balance.catalog.game import ROUNDS_TRACKED
from intrigo_balance.native.bits import count, each, has
from intrigo_balance.native.callback import call_back
from intrigo_balance.native.jit import Entry, inlined, kernel
from intrigo_balance.native.record import Floats, Ints, copy_into, new, to_bytes
from intrigo_balance.native.streams import Stream, derive, start
from intrigo_balance.records.notation import notation_of
from intrigo_balance.rules.bank import give_head_start
from intrigo_balance.rules.chance import Deal, deal_round, roll
from intrigo_balance.rules.game import make_choice, set_up
from intrigo_balance.rules.refill import open_round
from intrigo_balance.rules.scoring import score_round
from intrigo_balance.rules.secrets import show_to
from intrigo_balance.rules.state import BETWEEN_ROUNDS, DEALING, MAX_SEATS, NOBODY, OVER, ROLLING, SCORING, Rules, State

EXPERT = parse_bot("expert")
OTHER_DEALS = 4  # that each real deal is held against


class Forecasts:
    """Sums over games. A chance is an onlooker's, just before the round's deal."""

    games: int
    finished: int
    wins: int  # a shared win counts for each of its winners
    round_games: Annotated[Ints, ROUNDS_TRACKED]
    round_finished: Annotated[Ints, ROUNDS_TRACKED]
    favourite_wins: Annotated[Ints, ROUNDS_TRACKED]
    favourite_chance: Annotated[Floats, ROUNDS_TRACKED]
    winner_chance: Annotated[Floats, ROUNDS_TRACKED]
    seat_chance: Annotated[Floats, ROUNDS_TRACKED, MAX_SEATS]
    ducat_gain: Annotated[Floats, ROUNDS_TRACKED]  # in a seat's chance, from one more ducat; the mean of the seats
    # A seat's luck is the sum, over a game's deals, of what each did to its chance.
    luck: float
    luck_squared: float
    winner_luck: float


class Forecaster:
    seed: int
    seat: Seat  # serves every player in turn
    state: State
    trial: State
    seen: State
    deal: Deal
    talks: Talks
    dice: Stream
    chances: Annotated[Floats, ROUNDS_TRACKED, MAX_SEATS]  # of the game in play
    luck: Annotated[Floats, MAX_SEATS]
    sums: Forecasts


@dataclass(frozen=True)
class ForecastGames:
    """`Work` that returns `Forecasts`."""

    written_rules: str
    learned: bytes | None
    seed: int
    games: int

    @functools.cached_property
    def key(self) -> str:
        return key_of("forecast", replace(self, learned=hashlib.sha256(self.learned or b"").digest()))

    @property
    def cost(self) -> float:
        return self.games * EXPERT.cost

    def play(self, stop: Ints) -> bytes:
        variant, forecaster = read_rules(self.written_rules), new(Forecaster)
        binding, forecaster.seed = bind(variant, EXPERT, self.learned), self.seed
        take_seat(forecaster.seat, variant, EXPERT, binding)
        forecast(notation_of(variant).rules, forecaster, binding.context, self.games, signal_of(stop))  # type: ignore[arg-type]
        if stop[0]:
            raise Stopped
        return to_bytes(forecaster.sums)


@Entry
def forecast(rules: Rules, table: Forecaster, mind: Mind, games: int, signal: Signal) -> int:
    """`mind` is the one that `table.seat` is bound to."""
    state = table.state
    for game in range(games):
        seed = derive(table.seed, game)
        set_up(rules, state)
        start(table.dice, seed)
        while state.phase != OVER:
            if signal.stop:
                return game
            if state.phase == BETWEEN_ROUNDS:
                open_round(rules, state)
            elif state.phase == DEALING:
                if state.round_number <= ROUNDS_TRACKED:
                    _note_chances(rules, table, mind, signal)
                _deal_and_note_luck(rules, table, mind, derive(seed, NOBODY), signal)
            elif state.phase == SCORING:
                score_round(rules, state)
            elif state.phase == ROLLING:
                roll(rules, state, table.dice)
            else:
                table.seat.luck = derive(seed, state.turn)
                show(rules, state, table.seen, table.seat)
                open_talks(table.talks, table.seat, ask(rules, table.seen, table.seat, signal))
                for payer in range(rules.players if table.talks.named.length > 0 else 0):
                    haggle(rules, state, table.talks, table.seat, payer, table.seat, signal)
                make_choice(rules, state, agreed(table.talks))
        _count_game(rules, table)
    return games


@kernel
def _weigh(rules: Rules, table: Forecaster, state: State, viewer: int, mind: Mind, signal: Signal) -> None:
    """Sets `mind.chances`."""
    show_to(rules, state, viewer, table.seen)
    mind.job, mind.viewer = WEIGH, viewer
    call_back(table.seat.bot, (rules, table.seen, table.seat, signal))
    mind.job = CHOOSE


@inlined
def _note_chances(rules: Rules, table: Forecaster, mind: Mind, signal: Signal) -> None:
    at = table.state.round_number - 1
    _weigh(rules, table, table.state, NOBODY, mind, signal)
    for seat in range(rules.players):
        table.chances[at, seat] = mind.chances[seat]
    for seat in range(rules.players):
        copy_into(table.trial, table.state)
        give_head_start(rules, table.trial, seat, 1)
        table.trial.bank = table.state.bank  # a full purse hands the ducat on, which is no gift to the bank
        _weigh(rules, table, table.trial, NOBODY, mind, signal)
        table.sums.ducat_gain[at] += (mind.chances[seat] - table.chances[at, seat]) / rules.players


@inlined
def _deal_and_note_luck(rules: Rules, table: Forecaster, mind: Mind, seed: int, signal: Signal) -> None:
    """Each seat's chance as it sees the real deal, less the mean over other deals that could have come.

    That has a mean of zero whatever the network's faults, so no earlier move can pass for luck.
    """
    for other in range(OTHER_DEALS + 1):
        copy_into(table.trial, table.state)
        deal_round(rules, table.trial, table.deal, derive(seed, other))
        weight = 1.0 if other == OTHER_DEALS else -1.0 / OTHER_DEALS
        for seat in range(rules.players):
            _weigh(rules, table, table.trial, seat, mind, signal)
            table.luck[seat] += weight * mind.chances[seat]
    copy_into(table.state, table.trial)  # the last is the real one


@inlined
def _count_game(rules: Rules, table: Forecaster) -> None:
    sums, winners = table.sums, table.state.winners
    sums.games += 1
    sums.finished += winners != 0
    sums.wins += count(winners)
    for seat in range(rules.players):
        luck, table.luck[seat] = table.luck[seat], 0.0
        sums.luck += luck
        sums.luck_squared += luck * luck
        sums.winner_luck += luck if has(winners, seat) else 0.0
    for at in range(min(table.state.round_number, ROUNDS_TRACKED)):
        favourite = 0
        for seat in range(rules.players):
            sums.seat_chance[at, seat] += table.chances[at, seat]
            favourite = seat if table.chances[at, seat] > table.chances[at, favourite] else favourite
        sums.round_games[at] += 1
        sums.favourite_chance[at] += table.chances[at, favourite]
        sums.favourite_wins[at] += has(winners, favourite)
        sums.round_finished[at] += winners != 0
        for winner in each(winners):
            sums.winner_chance[at] += table.chances[at, winner] / count(winners)
