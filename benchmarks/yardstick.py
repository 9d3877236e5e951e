"""Seats release 1.1's bots in today's game loop. They get a copy of the table, and see no written rule."""

import release_1_1  # noqa: F401  # makes `intrigo_1_1` importable
from intrigo_1_1.bots import player, seat
from intrigo_1_1.bots.kind import training_of
from intrigo_1_1.catalog.bots import parse_bot
from intrigo_1_1.records.notation import notation_of
from intrigo_1_1.rules import state
from intrigo_1_1.variant import load_variant, variant_from_rules

from intrigo_balance.bots.player import bind_mind, stop_flag
from intrigo_balance.bots.seat import Seat, Signal
from intrigo_balance.native.callback import call_back
from intrigo_balance.native.jit import Entry, kernel
from intrigo_balance.native.record import dtype_of, new
from intrigo_balance.native.streams import below, start
from intrigo_balance.rules.slots import strength_of
from intrigo_balance.rules.state import AREA_COUNT, MAX_CARDS, Rules, State


class OldMind:
    rules: state.Rules
    seen: state.State
    seat: seat.Seat


def _copier():
    """For the fields that have the same name and layout in both releases."""
    old, now, lines = dtype_of(state.State), dtype_of(State), ["def copy(old, now):"]
    for name in set(old.names) & set(now.names):
        if old[name] == now[name]:
            each = f" for at in range({old[name].shape[0]}): old.{name}[at] = now.{name}[at]" if old[name].shape else ""
            lines.append(each or f" old.{name} = now.{name}")
    exec("\n".join(lines), names := {"__name__": __name__})
    return kernel(names["copy"])


_copy = _copier()


@Entry
def choose(rules: Rules, seen: State, asked: Seat, signal: Signal, mind: OldMind) -> int:
    _copy(mind.seen, seen)
    for area in range(AREA_COUNT):
        mind.seen.bag[area] = seen.bag[area]
    for slot in range(MAX_CARDS):
        laid = seen.slots[slot]
        mind.seen.slots[slot] = laid & 0xFFFF | strength_of(laid) << 16
    start(mind.seat.stream, below(asked.stream, 1 << 31))
    return call_back(mind.seat.bot, (mind.rules, mind.seen, mind.seat, signal))


choose.stored.read = lambda: None  # the cache would not notice a change to this file


def _known(rules, standard):
    """Without the keys that later releases added."""
    kept = {}
    for key, value in rules.items():
        if key == "costs":
            kept[key] = value
        elif key == "cards":
            kept[key] = {
                card: {k: v for k, v in keys.items() if k in (*standard[key]["guard"], "amount")}
                for card, keys in value.items()
            }
        elif key in standard:
            kept[key] = _known(value, standard[key]) if isinstance(standard[key], dict) else value
    return kept


def _trained(variant, bot):
    if bot != "greedy":  # the expert plays with its shipped weights
        return None
    training, result = training_of(parse_bot(bot)).train(variant, "normal", 0), None
    try:
        while True:
            result = training.send(result).play(stop_flag())
    except StopIteration as end:
        return end.value.learned


def old_bot(variant, bot):
    """A maker of bindings for today's seats, one for each thread. The second of each pair must live as long."""
    old = variant_from_rules(_known(variant.rules(), load_variant("standard").rules()))
    learned = _trained(old, bot)

    def bindings():
        mind, binding = new(OldMind), player.bind(old, parse_bot(bot), learned)
        mind.rules = notation_of(old).rules
        player.take_seat(mind.seat, old, parse_bot(bot), binding)
        return bind_mind(choose, mind), binding

    bindings()  # compiles
    return bindings
