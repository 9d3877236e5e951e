"""What happened, in words. Players go by the colour of their family."""

from intrigo_balance.catalog.game import FAMILIES, NEUTRAL_FAMILY
from intrigo_balance.rules.records import Outcome, PlayedMove, ReplayedGame, Room, ScoredRoom, Slot
from intrigo_balance.variant.wording import counted, listed

_WHY_NOBODY = {
    Outcome.TIED: "a tie",
    Outcome.NEUTRAL: f"{NEUTRAL_FAMILY} is stronger",
    Outcome.UNCONTESTED: "neither card has strength",
    Outcome.FACE_DOWN: "the room is face down",
}


def family(seat: int) -> str:
    return FAMILIES[seat - 1]


def pieces(room: Room) -> list[str]:
    return ([room.seal] if room.seal else []) + ([counted(room.ducats, "ducat")] if room.ducats else [])


def card_in(slot: Slot) -> str:
    return f"({slot.card})" if slot.face_down else slot.card


def move_in_words(move: PlayedMove) -> str:
    if move.card is None:
        return "passes"
    if move.price is None:
        return f"places {move.card} in slot {move.slot}"
    price = counted(move.price, "ducat") if move.price else "nothing"
    return f"hires the {move.card} for {price} into slot {move.slot}: {_power_in_words(move)}"


def _power_in_words(move: PlayedMove) -> str:
    cards = [f"{card} in slot {slot}" for card, slot in zip(move.cards, move.places, strict=False)]
    rooms = [f"room {at} ({listed(pieces(room))})" for room, at in zip(move.rooms, move.places, strict=False)]
    if not move.places:
        return "the power is not used"
    if move.called_from:
        return f"{move.cards[0]} goes from {family(move.called_from)}'s hand to slot {move.places[0]}"
    if move.card == "guard":
        return f"{move.cards[0]} moves from slot {move.places[0]} to slot {move.places[1]}"
    touched = cards or rooms
    return f"{touched[0]} is turned face down" if len(touched) == 1 else f"{listed(touched)} are swapped"


def result_in_words(scored: ScoredRoom) -> str:
    if scored.winner:
        held = listed(pieces(scored.room))
        words = f"{family(scored.winner)} takes {held}" if held else f"{family(scored.winner)} finds it empty"
    else:
        words = f"nobody: {_WHY_NOBODY[scored.outcome]}"
    if scored.tie_payouts:
        words += f"; the bank pays {listed(f'{family(seat)} {ducats}' for seat, ducats in scored.tie_payouts)}"
    if scored.over_limit:
        words += f"; {scored.over_limit} over the purse limit, to the bank"
    return words


def ending_in_words(game: ReplayedGame) -> str:
    last = game.rounds[-1]
    if game.winner is None and game.over:
        return f"The game is unfinished: nobody has won when round {last.number}, the last, is over."
    if game.winner is None:
        return f"The record stops after round {last.number}. Nobody has won yet."
    points = last.points[game.winner - 1]
    best = max(points.values(), default=0)
    if game.condition == "same_area":
        areas = [area for area in points if points[area] == best]
        how = f"{counted(best, 'point')} in {listed(areas, 'and in')}"
    elif game.condition == "different_areas":
        how = f"points in {counted(len(points), 'area', 'different areas')}"
    else:
        total = sum(points.values())
        level = sum(sum(others.values()) == total for others in last.points) > 1
        how = f"the most points when the rounds run out: {total}{', after a tie-break' if level else ''}"
    return f"Seat {game.winner} ({family(game.winner)}) wins in round {last.number}, with {how}."
