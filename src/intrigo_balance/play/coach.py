"""Hints, the tutor and the review. Each judges a choice by `Decision.views`, which hold only what the mover knows."""

import dataclasses
import functools
import itertools

import numpy as np

from intrigo_balance.bots.expert.advice import Adviser
from intrigo_balance.errors import InputError
from intrigo_balance.play.game import Game
from intrigo_balance.play.review_view import review_view
from intrigo_balance.play.story import unknown_aims
from intrigo_balance.play.table_view import Json
from intrigo_balance.progress import Progress
from intrigo_balance.records.aftermath import after_move
from intrigo_balance.reporting.reasons import reason
from intrigo_balance.rules.state import PLACING, State
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.judging import LOOK, RUNNERS_UP, VIEWS, Yardsticks, judge, margin
from intrigo_balance.studies.review import advisers_for, review_game
from intrigo_balance.studies.settings import Settings
from intrigo_balance.variant import Variant

BLUNDER = 0.05  # the least loss, in the chance of winning, for which the tutor interrupts


class Coach:
    """Its bots are prepared and compiled when they are first wanted."""

    def __init__(self, variant: Variant, settings: Settings, progress: Progress) -> None:
        self._variant, self._settings, self._progress = variant, settings, progress

    def hints(self, game: Game) -> list[Json]:
        """Choices that are equal at first sight are one hint. One that `isLevel` cannot be told from the best."""
        if game.why_no_hint:
            raise InputError(game.why_no_hint)
        decision = game.table.next_decision()
        views = decision.views(VIEWS)

        def ranked(choices: list[int], look: int) -> list[tuple[int, float]]:
            chances = np.mean([self._adviser.judge(view, choices, look) for view in views], axis=0).tolist()
            return sorted(zip(choices, chances, strict=True), key=lambda pair: -pair[1])

        equals = itertools.groupby(ranked(decision.choices(), 0), key=lambda pair: round(pair[1], 6))
        alike = {choice: len(others) for _, ((choice, _), *others) in itertools.islice(equals, RUNNERS_UP)}
        best = ranked(list(alike), LOOK // len(views))
        least = top if (top := best[0][1]) == 1 else top - margin(top)
        told = ((choice, game.story.advice(views[0], choice), chance) for choice, chance in best)
        return [
            {"move": decision.text(choice), "text": event.text, "marks": event.marks, "chance": chance}
            | {"alike": alike[choice], "isLevel": chance >= least, "reason": _reason(game, views[0], choice)}
            for choice, event, chance in told
        ]

    def warning(self, game: Game, text: str) -> Json | None:
        """None unless `text` is a legal choice against bots, and a blunder."""
        if game.narrator.you != game.table.seat or game.table.prompt or text not in game.table.choices():
            return None
        decision, choice = game.table.next_decision(), game.notation.read(int(game.table.state.phase), text)[0]
        judged = judge(dataclasses.replace(decision, choice=choice), self._adviser)
        if not judged.throws_win and not (judged.is_mistake and judged.loss >= BLUNDER):
            return None
        event = game.story.advice(decision.views(1)[0], choice)
        return {"text": event.text, "marks": event.marks, "chance": judged.chance_played, "best": judged.chance_best}

    def review(self, game: Game) -> Json:
        if game.narrator.you and not game.is_over:
            raise InputError("The review shows what the others held, so it waits until the game is over.")
        return review_view(game, review_game(game.table, *self._judges))

    @property
    def _adviser(self) -> Adviser:
        return self._judges[0]

    @functools.cached_property
    def _judges(self) -> tuple[Adviser, Yardsticks]:
        with Scheduler(progress=self._progress) as scheduler:
            return advisers_for(scheduler, self._settings, self._variant)


def _reason(game: Game, view: State, choice: int) -> str | None:
    if view.phase != PLACING:
        return None
    if unknown_aims(game.notation, view, choice):
        return "It is a guess at a card that lies unseen."
    told = reason(after_move(game.notation, view, choice), after_move(game.notation, view, None), game.narrator)
    return f"It {told}."
