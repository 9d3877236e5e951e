"""What `review` finds in a game, as plain data: the chances as it went, each choice judged, and the luck."""

import dataclasses
import math
import statistics
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from intrigo_balance.bots.expert.advice import Adviser
from intrigo_balance.bots.player import BuiltInBot
from intrigo_balance.catalog.bot_names import parse_bot
from intrigo_balance.records import Decision, Palace, PlayedMove, Player, Table
from intrigo_balance.records.aftermath import AfterMove, after_move
from intrigo_balance.records.events import Event
from intrigo_balance.records.log import RoundLog
from intrigo_balance.records.objections import find_choice
from intrigo_balance.records.snapshots import palace_of, points_of, winners_of
from intrigo_balance.records.watching import Rerun, watch_move
from intrigo_balance.rules.bargains import is_paid, unpaid
from intrigo_balance.rules.draft import passing
from intrigo_balance.rules.state import NOBODY, OVER, PLACING, State
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.judging import VIEWS, Judgement, Yardsticks, judge
from intrigo_balance.studies.levels import LEVELS
from intrigo_balance.studies.settings import Settings
from intrigo_balance.variant import Variant

WORST_MOVES = 3


@dataclass(frozen=True)
class Moment:
    """Before a move, or at the end of the record, where `move` is None."""

    round_number: int
    move: int | None
    time: float
    """The round's number, plus the share of its slots that are filled."""
    chances: tuple[float, ...]
    """By seat, as an onlooker would put them, who sees no hand."""


@dataclass(frozen=True)
class Bargain:
    """A move that was paid for, held against the best that the mover had for nothing."""

    round_number: int
    number: int
    move: PlayedMove
    gains: Mapping[int, float]
    """By seat, for those who took part, as each could judge it."""


@dataclass(frozen=True)
class Mistake:
    judgement: Judgement
    hand: tuple[str, ...]
    """The mover's, as far as it is known. This, the purse and the points are from before the move."""
    purse: int
    points: tuple[Mapping[str, int], ...]
    before: Palace
    played: AfterMove
    better: AfterMove


@dataclass(frozen=True)
class PlayerReview:
    seat: int
    moves: int
    mean_loss: float
    """Over the moves on the board. NaN with none."""
    bot_losses: Mapping[str, float]
    """The same for other players, in this one's positions."""
    mistakes: int
    worst: tuple[Mistake, ...]
    """The dearest mistakes on the board, dearest first."""
    luck: Mapping[int, float]
    """By round, what the seals and cards did to the chance of winning."""


@dataclass(frozen=True)
class GameReview:
    variant: Variant
    players: tuple[Player, ...]
    winners: tuple[int, ...]
    over: bool
    moments: tuple[Moment, ...]
    judgements: tuple[Judgement, ...]
    """Of the choices in all phases, in order."""
    seats: tuple[PlayerReview, ...]
    events: Mapping[int, Sequence[Event]]
    """By round, what written rules asked, drew and did."""
    bargains: tuple[Bargain, ...]
    is_judged: bool
    """False where the expert is out of its depth, so that only a thrown-away win counts as a mistake."""
    has_unknown_hands: bool
    luck_includes_draft: bool
    """Without the packs, good cards cannot be told from good picks."""

    @property
    def moves(self) -> list[Judgement]:
        return [judged for judged in self.judgements if judged.phase == "placing"]

    def other_mistakes(self, player: PlayerReview) -> list[Judgement]:
        """Those worth a word that get no board: in the market, in answers, and any further thrown-away wins."""
        shown = [mistake.judgement for mistake in player.worst]
        own = (judged for judged in self.judgements if judged.seat == player.seat and judged.is_mistake)
        return [
            judged
            for judged in own
            if judged.phase in ("market", "asking") or (judged.throws_win and judged not in shown)
        ]


def advisers_for(scheduler: Scheduler, settings: Settings, variant: Variant) -> tuple[Adviser, Yardsticks]:
    """They are the bots of a run with the same effort."""
    prepared = scheduler.prepared(experts := settings.matchup(variant, "expert"))
    bots = {name: BuiltInBot(variant, parse_bot(name), prepared.learned, settings.seed) for name in LEVELS}
    return Adviser(variant, prepared.learned, is_sound=not prepared.upset_for(experts.bots)), bots


def review_game(table: Table, adviser: Adviser, yardsticks: Yardsticks | None = None) -> GameReview:
    """The game need not be over. Without `yardsticks`, no losses of bots are given."""
    judged = [(made, judge(made, adviser, yardsticks if _is_move(made) else None)) for made in table.decisions()]
    rounds, rules = table.log.rounds, table.notation.rules
    luck = dict(found for log in rounds for found in _luck(table, log, adviser, judged))
    moves = [(made, judgement) for made, judgement in judged if _is_move(made)]
    return GameReview(
        variant=table.variant,
        players=table.players,
        winners=winners_of(table.state),
        over=bool(table.state.phase == OVER),
        moments=tuple(_moments(table, [made for made, _ in moves], adviser)),
        judgements=tuple(judgement for _, judgement in judged),
        seats=tuple(_player(seat, moves, luck, yardsticks or {}) for seat in range(len(table.players))),
        events={played.number: played.events for played in table.game.rounds if played.events},
        bargains=tuple(_bargain(made, adviser) for made, _ in moves if is_paid(made.choice or 0)),
        is_judged=adviser.is_sound,
        has_unknown_hands=any(log.unknown_hands and not log.unknown_hands.are_known() for log in rounds),
        luck_includes_draft=bool(rules.pack_size > 1)
        and any(not log.has_packs and log.undealt is not None and passing(rules, log.undealt) for log in rounds),
    )


def mean(values: Iterable[float]) -> float:
    """Of those that are numbers. NaN with none."""
    numbers = [value for value in values if not math.isnan(value)]
    return statistics.fmean(numbers) if numbers else math.nan


def _is_move(decision: Decision) -> bool:
    return bool(decision.state.phase == PLACING)


def _moments(table: Table, moves: list[Decision], adviser: Adviser) -> Iterator[Moment]:
    def moment(state: State, move: int | None) -> Moment:
        number = int(state.round_number)
        time = number + 1 - int(state.free_slots).bit_count() / len(table.notation.deck)
        return Moment(number, move, time, tuple(adviser.chances(state, NOBODY)))

    yield from (moment(made.state, made.number) for made in moves)
    yield moment(table.log.referee.state, None)


def _luck(
    table: Table, log: RoundLog, adviser: Adviser, judged: list[tuple[Decision, Judgement]]
) -> Iterator[tuple[int, list[float]]]:
    """Each seat's chance with its hand, less that before the deal, plus what its own picks gave away.

    One player's luck is the others' bad luck, so the mean is taken off. That also drops any bias common to all seats.
    """
    if log.undealt is None or log.opening is None:
        return
    before, start, gains = adviser.chances(log.undealt, NOBODY), Decision(table.notation, log, 1, log.opening, None), []
    for seat in range(len(table.players)):
        after = mean(adviser.chances(view, seat)[seat] for view in start.views(VIEWS, seat))
        picks = (one for made, one in judged if made.log is log and made.seat == seat and one.phase == "drafting")
        gains.append(after - before[seat] + sum(pick.loss for pick in picks))
    yield int(log.opening.round_number), [gain - mean(gains) for gain in gains]


def _player(
    seat: int, moves: list[tuple[Decision, Judgement]], luck: Mapping[int, list[float]], yardsticks: Yardsticks
) -> PlayerReview:
    own = [(made, judged) for made, judged in moves if made.seat == seat]
    mistakes = [(made, judged) for made, judged in own if judged.is_mistake]
    mistakes.sort(key=lambda pair: -pair[1].loss)
    return PlayerReview(
        seat=seat + 1,
        moves=len(own),
        mean_loss=mean(judged.loss for _, judged in own),
        bot_losses={name: mean(judged.bot_losses[name] for _, judged in own) for name in yardsticks},
        mistakes=len(mistakes),
        worst=tuple(_mistake(made, judged) for made, judged in mistakes[:WORST_MOVES]),
        luck={number: gains[seat] for number, gains in luck.items()},
    )


def _mistake(decision: Decision, judged: Judgement) -> Mistake:
    notation, state, unknown = decision.notation, decision.state, decision.log.unknown_hands
    hands = unknown.known(decision.number - 1) if unknown else state.hands
    return Mistake(
        judged,
        notation.card_names(hands[decision.seat]),
        int(state.purses[decision.seat]),
        points_of(notation.rules, state),
        palace_of(notation, state),
        _after(decision, judged.played),
        _after(decision, judged.best),
    )


def _after(decision: Decision, text: str) -> AfterMove:
    """Which other seat would have given up a called card is left out: the mover could not know."""
    after = after_move(decision.notation, decision.state, find_choice(decision.notation, decision.state, text))
    if after.move and (after.move.called_from != after.move.seat or decision.log.unknown_hands):
        return dataclasses.replace(after, move=dataclasses.replace(after.move, called_from=None))
    return after


def _bargain(decision: Decision, adviser: Adviser) -> Bargain:
    notation, state, paid = decision.notation, decision.state, decision.choice or 0
    choices, move = decision.choices() or [unpaid(paid)], watch_move(notation, state, paid)
    free = choices[int(np.argmax(adviser.judge(decision.views(1)[0], choices)))]

    def chance(choice: int, seat: int) -> float:
        (after := Rerun(notation, state)).choose(choice)
        return adviser.chances(after.state, seat - 1)[seat - 1]

    gains = {seat: chance(paid, seat) - chance(free, seat) for seat in (move.seat, *dict(move.deals))}
    return Bargain(int(state.round_number), decision.number, move, gains)
