"""`check`'s games: a few hundred between random players, which show whether rules act, fail, or leave no way to win."""

from contextlib import suppress
from dataclasses import dataclass

from intrigo_balance.bots.player import stop_flag
from intrigo_balance.errors import InputError
from intrigo_balance.native.record import to_bytes
from intrigo_balance.records import Table
from intrigo_balance.records.events import Event, events_of
from intrigo_balance.records.game import PlayedMove
from intrigo_balance.rules.referee import Referee
from intrigo_balance.rules.state import UNFINISHED
from intrigo_balance.simulation.batch import BatchResult, batch_of
from intrigo_balance.simulation.failure import RuleFailure
from intrigo_balance.simulation.matchup import Matchup
from intrigo_balance.simulation.recording import record_game
from intrigo_balance.studies.settings import Settings
from intrigo_balance.variant import Variant, changed_keys
from intrigo_balance.variant.written import is_written

GAMES = 200


@dataclass(frozen=True)
class Example:
    """A turn in which a rule acted."""

    round_number: int
    move: PlayedMove | None
    """That led to it."""
    events: list[Event]


@dataclass(frozen=True)
class Tryout:
    won: int
    unfinished: int
    acts: dict[str, float]
    """By written rule, in a game."""
    examples: dict[str, Example]
    idle_keys: list[str]
    """The settings without which all games went just the same."""


def try_out(variant: Variant, standard: Variant) -> Tryout:
    try:
        result = _played(variant)
    except RuleFailure as failure:
        raise failure.explained([variant]) from None
    examples = {}
    for number, rule in enumerate(variant.house_rules):
        for game in (result.rows.game[result.rows.rules_acted >> number & 1 == 1])[:1]:
            if example := _example(Table(record_game(_matchup(variant), int(game))), rule):
                examples[rule] = example
    idle = []
    for key in (key for key in changed_keys(variant, standard) if not is_written(key)):
        if variant.rule(key) == "none" and key.endswith(".power"):  # the only way to name a card that a rule is for
            continue
        with suppress(InputError):  # the other settings need it, so it is not idle
            without = _played(variant.with_rules({key: standard.rule(key)}))
            is_same = (to_bytes(without.tally), without.packed_rows) == (to_bytes(result.tally), result.packed_rows)
            idle += [key] * is_same
    acts = dict(zip(variant.house_rules, (result.tally.rule_acts / GAMES).tolist(), strict=False))
    return Tryout(int(result.tally.finished), int(result.tally.conditions[UNFINISHED]), acts, examples, idle)


def _matchup(variant: Variant) -> Matchup:
    return Settings(games=GAMES, bots="random").matchup(variant, keeps_rows=True)


def _played(variant: Variant) -> BatchResult:
    return BatchResult.unpack(batch_of(_matchup(variant), range(GAMES)).play(stop_flag()))


def _example(table: Table, rule: str) -> Example | None:
    for played in table.game.rounds:
        own = [event for event in played.events if event.rule == rule]
        changes = [event for event in own if event.is_change]
        if first := next((event for event in changes if event.hook != "wins"), changes[-1] if changes else None):
            events = [e for e in own if (e.hook, e.moves, e.room) == (first.hook, first.moves, first.room)]
            is_after_move = first.hook in ("card_placed", "card_hired", "price")
            return Example(played.number, played.moves[first.moves - 1] if is_after_move else None, events)
    for decision in table.decisions():  # a rule that only forbids shows when the choices are listed
        referee = Referee(table.notation.rules, decision.state)
        referee.choices()
        if events := [event for event in events_of(table.notation, referee.state, 0) if event.rule == rule]:
            return Example(int(decision.state.round_number), None, events[:1])
    return None
