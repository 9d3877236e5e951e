"""What `check` says of a variant: its rules read back, and what some random games show of them."""

from collections.abc import Iterator

from intrigo_balance.catalog.words import counted
from intrigo_balance.reporting.render.document import Block, Bullets, Heading, Note, Paragraph
from intrigo_balance.reporting.replay.cast import Cast
from intrigo_balance.reporting.replay.words import move_in_words
from intrigo_balance.studies.tryout import GAMES, Example, Tryout
from intrigo_balance.variant import Variant

_MOST_STEPS = 8


def tryout_blocks(variant: Variant, tryout: Tryout) -> Iterator[Block]:
    yield Heading(f"In {GAMES} games between random players", 3)
    lines = [_of_rule(variant, rule, acts, tryout.examples.get(rule)) for rule, acts in tryout.acts.items()]
    lines += [f"{key} made no difference to any game." for key in tryout.idle_keys]
    if tryout.won < GAMES:
        lines.append(f"{counted(GAMES - tryout.won, 'game').capitalize()} had no winner.")
    yield Bullets(lines) if lines else Paragraph("Every game had a winner, and every change had an effect.")
    if tryout.idle_keys or 0 in tryout.acts.values():
        yield Note("What random players never come to may still matter to better ones.")


def unwinnable(variant: Variant, tryout: Tryout) -> str | None:
    if tryout.won:
        return None
    if tryout.unfinished < GAMES:
        return f"{variant.label}: nobody won any of {GAMES} games; a written rule ends them, and names no winner"
    rounds = counted(variant.victory.max_rounds, "round")
    advice = "lower the goal, raise victory.max_rounds, or set victory.at_max_rounds to most_points"
    return f"{variant.label}: nobody won any of {GAMES} games, each of {rounds}; {advice}"


def _of_rule(variant: Variant, rule: str, acts: float, example: Example | None) -> str:
    if not acts:
        return f"{rule} never acted: it changed nothing on the table, and no answer. Check its conditions."
    often = f"{acts:.1f} times a game" if acts >= 0.1 else f"{counted(round(acts * GAMES), 'time')} in all"
    if not example:
        return f"{rule} acted {often}."
    cast, move, first = Cast(), example.move, example.events[0]
    steps = [f"{cast.name(move.seat)} {move_in_words(move, cast, variant)}"] if move else []
    steps += [event.told() for event in example.events]
    if len(steps) > _MOST_STEPS:
        steps[_MOST_STEPS // 2 : -_MOST_STEPS // 2] = ["..."]
    where = f"round {example.round_number}, {first.hook}{f' at room {first.room}' * bool(first.room)}"
    return f"{rule} acted {often}. In {where}: {'; '.join(steps)}."
