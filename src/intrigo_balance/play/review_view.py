"""The review of a game as plain data for the page, which draws the chart and the boards."""

import math

from intrigo_balance.play.game import Game
from intrigo_balance.play.table_view import Json, table_view
from intrigo_balance.records import Decision
from intrigo_balance.records.objections import find_choice
from intrigo_balance.reporting.reasons import reason
from intrigo_balance.reporting.review_words import bargain_in_words, in_short
from intrigo_balance.rules.state import PLACING
from intrigo_balance.studies.review import GameReview, Mistake, PlayerReview


def review_view(game: Game, review: GameReview) -> Json:
    moves = (decision for decision in game.table.decisions() if decision.state.phase == PLACING)
    decisions = {(int(decision.state.round_number), decision.number): decision for decision in moves}
    times = {(moment.round_number, moment.move): moment.time for moment in review.moments}

    def mistake(made: Mistake) -> Json:
        judged = made.judgement
        when = judged.round_number, judged.number
        return {
            "round": judged.round_number,
            "move": judged.number,
            "time": times[when],
            "throwsWin": judged.throws_win,
            "reason": game.narrator.sentence(f"The better move {reason(made.better, made.played, game.narrator)}."),
            "hand": made.hand,
            "before": table_view(game.notation, decisions[when].state)["players"],
            "played": _after(game, decisions[when], judged.played, judged.chance_played),
            "better": _after(game, decisions[when], judged.best, judged.chance_best),
        }

    return {
        "moments": [{"time": moment.time, "chances": moment.chances} for moment in review.moments],
        "players": [
            {
                **_figures(player),
                "worst": [mistake(each) for each in player.worst],
                "others": [in_short(judged, game.narrator) for judged in review.other_mistakes(player)],
            }
            for player in review.seats
        ],
        "deals": [bargain_in_words(each, game.narrator) for each in review.bargains],
        "hasUnknownHands": review.has_unknown_hands,
        "luckIncludesDraft": review.luck_includes_draft,
    }


def _figures(player: PlayerReview) -> Json:
    """JSON has no NaN, so a figure that is lacking is None."""
    losses = {"own": player.mean_loss, **player.bot_losses}
    return {
        "moves": player.moves,
        "mistakes": player.mistakes,
        "losses": {whose: None if math.isnan(loss) else loss for whose, loss in losses.items()},
        "luck": sum(player.luck.values()) if player.luck else None,
    }


def _after(game: Game, decision: Decision, move: str, chance: float) -> Json:
    event = game.story.advice(decision.state, find_choice(game.notation, decision.state, move))
    return {"text": event.text, "marks": event.marks, "chance": chance, "table": table_view(game.notation, event.state)}
