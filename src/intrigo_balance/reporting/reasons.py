"""Why a move is good, in the game's words: what it changes in who takes which room, and in who would win."""

from collections import Counter
from collections.abc import Iterator

from intrigo_balance.catalog.words import counted, listed
from intrigo_balance.records.aftermath import AfterMove
from intrigo_balance.reporting.replay.cast import Cast

_MOST_REASONS = 2


def reason(best: AfterMove, other: AfterMove, cast: Cast) -> str:
    """To follow "it". `other` is what a worse move leaves, or the table before any move."""
    assert best.move
    seat = best.move.seat
    if seat in best.winners and all(best.palace.slots):
        return "wins the game"
    if seat in best.winners and seat not in other.winners:
        rooms = _seals_ahead(best, other, seat)
        return f"{_takes(best, rooms[0])} room {rooms[0]}, which would win" if rooms else "would win as the cards lie"
    for rival in (each for each in other.winners if each not in best.winners and seat not in other.winners):
        rooms = _seals_ahead(other, best, rival)
        stopped = f"taking room {rooms[0]}, which would win" if rooms else "winning as the cards lie"
        return f"stops {cast.name(rival)} from {stopped}"
    return listed(list(_gains(best, other, seat, cast))[:_MOST_REASONS]) or _harmless(best, other, seat, cast)


def _led(after: AfterMove, seat: int) -> list[int]:
    return [room for room, leaders in enumerate(after.leaders, 1) if seat in leaders]


def _seal(after: AfterMove, room: int) -> str | None:
    return after.palace.rooms[room - 1].seal


def _seals_ahead(one: AfterMove, other: AfterMove, seat: int) -> list[int]:
    """The rooms with the seals that the seat would take after `one`, and not after `other`."""
    more = Counter(_seal(one, room) for room in _led(one, seat))
    more -= Counter(_seal(other, room) for room in _led(other, seat))
    rooms = (room for room in _led(one, seat) if _seal(one, room) and more[_seal(one, room)])
    return [room for room in rooms if room not in _led(other, seat) or _seal(other, room) != _seal(one, room)]


def _is_closed(after: AfterMove, room: int) -> bool:
    slots = after.palace.slots
    return bool(slots[room - 2] and slots[room - 1]) or after.palace.rooms[room - 1].face_down


def _takes(after: AfterMove, room: int) -> str:
    return "takes" if _is_closed(after, room) else "goes for"


def _rivals(after: AfterMove, seat: int) -> list[int]:
    return sorted({each for leaders in after.leaders for each in leaders} - {seat})


def _gains(best: AfterMove, other: AfterMove, seat: int, cast: Cast) -> Iterator[str]:
    """The weightiest first."""
    lost = {room: rival for rival in _rivals(other, seat) for room in _seals_ahead(other, best, rival)}
    for room in _seals_ahead(best, other, seat):
        whose = f" from {cast.name(lost.pop(room))}" if room in lost and _is_closed(best, room) else ""
        yield f"{_takes(best, room)} the {_seal(best, room)} seal in room {room}{whose}"
    for room, rival in lost.items():
        yield f"keeps {cast.name(rival)} from the {_seal(other, room)} seal in room {room}"
    for room in _led(best, seat):
        if room not in _led(other, seat) and (ducats := best.palace.rooms[room - 1].ducats):
            yield f"{_takes(best, room)} {counted(ducats, 'ducat')} in room {room}"
        elif room in _led(other, seat) and _is_closed(best, room) and not _is_closed(other, room):
            yield f"shuts the others out of room {room}"
    for rival in _rivals(other, seat):
        for room in _led(other, rival):
            if room not in _led(best, rival) and (ducats := other.palace.rooms[room - 1].ducats):
                yield f"keeps {cast.name(rival)} from {counted(ducats, 'ducat')} in room {room}"


def _harmless(best: AfterMove, other: AfterMove, seat: int, cast: Cast) -> str:
    assert best.move
    if other.move and other.move.price and not best.move.price:
        return f"saves {counted(other.move.price, 'ducat')}"
    slot = best.move.slot if best.move.price is None else None
    laid = best.palace.slots[slot - 1] if slot else None
    owner = laid.owner if laid and laid.owner != seat else None
    given = (
        [room for room in (slot, slot % len(best.leaders) + 1) if room in _led(best, owner)] if slot and owner else []
    )
    if any(_seal(best, room) for room in given) or any(_seals_ahead(best, other, e) for e in _rivals(best, seat)):
        return "gives away what matters least"
    if owner:
        told = "gives {} ducats, but no seal" if given else "wastes {}'s card, and gives no seal away"
        return told.format(cast.name(owner))
    if other.move and other.move.price is None and other.move.card not in (None, best.move.card):
        return f"keeps {cast.cards(str(other.move.card))} for later"
    return "pays off only later, as the expert sees it" if other.move else "gives no seal away"
