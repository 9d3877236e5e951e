"""A judged choice in a few words, for the report and for the page of `play`."""

from intrigo_balance.catalog.words import counted, listed
from intrigo_balance.reporting.replay.cast import Cast
from intrigo_balance.studies.judging import Judgement
from intrigo_balance.studies.review import Bargain


def percent(chance: float) -> str:
    """Only what is certain is shown as certain."""
    return "under 1%" if 0 < chance < 0.005 else "over 99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def when(judged: Judgement) -> str:
    occasion = {"placing": f"move {judged.number}", "asking": f"answer {judged.number}"}
    return f"round {judged.round_number}, {occasion.get(judged.phase, 'in the market')}"


def in_short(judged: Judgement, cast: Cast) -> str:
    better = "would have won" if judged.throws_win else f"was better ({percent(judged.chance_best)})"
    played = f"{cast.cards(judged.played)} ({percent(judged.chance_played)})"
    return f"{when(judged)}: {played}; {cast.cards(judged.best)} {better}."


def bargain_in_words(bargain: Bargain, cast: Cast) -> str:
    def party(seat: int) -> str:
        return f"{cast.name(seat)} ({100 * bargain.gains[seat]:+z.0f})"

    move = bargain.move
    paid = listed(f"{party(seat)} paid {counted(ducats, 'ducat')}" for seat, ducats in move.deals)
    at = f"Round {bargain.round_number}, move {bargain.number}"
    return f"{at}: {paid} to {party(move.seat)} for {cast.cards(move.text)}."
