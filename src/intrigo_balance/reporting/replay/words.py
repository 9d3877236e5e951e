"""What happened, in words."""

from intrigo_balance.catalog.game import NEUTRAL_FAMILY
from intrigo_balance.catalog.words import counted, listed
from intrigo_balance.records import MarketChoice, Outcome, PlayedMove, ReplayedGame, Room, ScoredRoom, Slot
from intrigo_balance.reporting.replay.cast import Cast
from intrigo_balance.variant import Variant

_LOW_BEATS_HIGH = "the lowest card beats the highest"
_WHY_NOBODY = {
    Outcome.TIED: "a tie",
    Outcome.NEUTRAL: f"{NEUTRAL_FAMILY} is stronger",
    Outcome.UNCONTESTED: "neither card has strength",
    Outcome.FACE_DOWN: "the room is face down",
    Outcome.OVERRULED: "a written rule says so",
}
_TIE_GOES_TO = {
    "first_placed": "the card that came first",
    "richer": "the richer player",
    "trailing": "the player with fewer points",
}
_NEXT = {
    "naming": "{} is to name the first player",
    "dealing": "the seals are yet to be drawn",
    "drafting": "{} is to pick a card in the draft",
    "placing": "{} is to move",
    "market": "{} is next in the market",
    "asking": "{} is to answer a written rule",
    "rolling": "a written rule is to roll or draw",
}


def pieces(room: Room) -> list[str]:
    return ([room.seal] if room.seal else []) + ([counted(room.ducats, "ducat")] if room.ducats else [])


def move_in_words(move: PlayedMove, cast: Cast, variant: Variant) -> str:
    deals = (f"{cast.name(seat)} pays {counted(ducats, 'ducat')} for this move" for seat, ducats in move.deals)
    return "; ".join([_move_alone(move, cast, variant), *deals])


def _move_alone(move: PlayedMove, cast: Cast, variant: Variant) -> str:
    if move.card is None:
        return "passes"
    if move.price is None:
        words = f"places {cast.cards(move.card)} in slot {move.slot}{', unseen' * ('*' in move.text)}"
        if move.boost_price is not None:
            strength = "" if move.strength is None else f" to {move.strength}"
            words += f" and boosts it{strength} for {_price(move.boost_price)}"
    else:
        pile = variant.piles[variant.card_names.index(move.card)]
        effects = [] if pile.power == "none" else [_power_in_words(move, cast)]
        effects += [f"it counts as {pile.strength}"] * bool(pile.strength)
        effects += ["the cards beside it are protected"] * pile.protects
        words = f"hires the {move.card} for {_price(move.price)} into slot {move.slot}"
        words += f": {'; '.join(effects)}" if effects else ""
    if move.victim:
        words += f"; the price goes to {cast.name(move.victim)}"
    if move.over_limit:
        words += f", who hands back {move.over_limit:,} over the purse limit"
    return words + (f"; the price is laid on room {move.laid_on_room}" if move.laid_on_room else "")


def _price(ducats: int) -> str:
    return counted(ducats, "ducat") if ducats else "nothing"


def _power_in_words(move: PlayedMove, cast: Cast) -> str:
    if not move.places:
        return "the power is not used"
    names, (at, *to) = [cast.cards(card) for card in move.cards], move.places
    touched = [f"{card} in slot {slot}" for card, slot in zip(names, move.places, strict=False)]
    touched += [f"room {at} ({listed(pieces(room))})" for room, at in zip(move.rooms, move.places, strict=False)]
    match move.power:
        case "turn_down" | "hide_room":
            return f"{touched[0]} is turned face down"
        case "swap_cards" | "swap_rooms":
            return f"{listed(touched)} are swapped"
        case "call" if move.brings_nothing:
            return f"{names[0]} lies unseen on the board, so nothing comes, and it is shown"
        case "call":
            hand = f"{cast.name(move.called_from)}'s" if move.called_from else "somebody's"
            return f"{names[0]} goes from {hand} hand to slot {at}"
        case "move_card":
            return f"{names[0]} moves from slot {at} to slot {to[0]}"
        case "steal_ducats":
            room = move.rooms[0]
            hiding = [f"room {at} ({room.seal}) is turned face down"] * bool(room.seal)
            loot = f"{counted(room.ducats, 'ducat')} from room {at} {'goes' if room.ducats == 1 else 'go'}"
            return "; ".join(hiding + [f"{loot} to {cast.name(move.seat)}"] * bool(room.ducats))
        case "claim_room":
            return f"{touched[0]} is claimed, and turned face down"
        case "change_strength" if move.strength is None:
            return f"the strength of {touched[0]} changes"
        case "change_strength":
            return f"{touched[0]} now counts as {move.strength}"
        case "move_door":
            return f"this round's scoring starts at room {at}"
    raise ValueError(f"no words for the power {move.power}")


def result_in_words(scored: ScoredRoom, cards: tuple[Slot, Slot], cast: Cast, variant: Variant) -> str:
    """`cards` are those beside the room."""
    held = listed(pieces(scored.room))
    if not scored.winner:
        is_upset = scored.outcome is Outcome.NEUTRAL and max(cards, key=lambda card: card.strength).owner
        words = f"nobody: {_LOW_BEATS_HIGH if is_upset else _WHY_NOBODY[scored.outcome]}"
    elif held:
        words = f"{cast.name(scored.winner)} takes {held}{_why(scored, cards, variant)}"
        if scored.handed_back:
            words += f", and hands back {scored.handed_back:,} over the purse limit"
    else:
        words = f"{cast.name(scored.winner)} finds it empty"
    if scored.shared_with and scored.room.seal:
        words += f"; {cast.name(scored.shared_with)} gets {scored.room.seal} too"
    if scored.tie_payouts:
        words += f"; the bank pays {listed(f'{cast.name(seat)} {ducats:,}' for seat, ducats in scored.tie_payouts)}"
    if scored.over_limit > scored.handed_back:
        words += f"; the purse limit keeps {scored.over_limit - scored.handed_back:,} more in the bank"
    return words


def _why(scored: ScoredRoom, cards: tuple[Slot, Slot], variant: Variant) -> str:
    """Nothing where the stronger card has simply won."""
    if scored.is_by_rule:
        return " (by a written rule)"
    if scored.room.face_down:
        return " (claimed)"
    own, other = sorted(cards, key=lambda card: (card.owner == scored.winner, card.strength), reverse=True)
    if own.strength > other.strength or own.owner == other.owner:
        return ""
    if own.strength < other.strength:
        loses = other.owner is None and variant.scoring.neutrals == "lose"
        return f" ({NEUTRAL_FAMILY} always loses)" if loses else f" ({_LOW_BEATS_HIGH})"
    if other.owner is None:
        return f" ({NEUTRAL_FAMILY} loses a tie)"
    ties = variant.scoring.ties
    return " (a tie is shared)" if ties == "both" else f" (a tie goes to {_TIE_GOES_TO[ties]})"


def order_in_words(choice: MarketChoice, variant: Variant) -> str:
    if choice.area is None:
        return "passes"
    if choice.price is not None:
        return f"buys a point in {choice.area} for {_price(choice.price)}"
    return f"trades {counted(variant.market.trade or 0, 'point')} in {choice.given_up} for one in {choice.area}"


def ending_in_words(game: ReplayedGame, cast: Cast) -> str:
    if game.failure:
        return f"The game stops in round {game.last_round}. {game.failure.splitlines()[0]}."
    if game.winner is None and game.condition:
        return f"Nobody wins: {game.condition} ends the game in round {game.last_round}."
    if game.waiting_for:
        coming = _NEXT[game.waiting_for].format(cast.name(game.turn) if game.turn else "")
        return f"The record stops in round {game.last_round}: {coming}. Nobody has won yet."
    if game.winner is None and game.over:
        return f"The game is unfinished: nobody has won when round {game.last_round}, the last, is over."
    if game.winner is None:
        return f"The record stops after round {game.last_round}. Nobody has won yet."
    seat, where = cast.in_full(game.winner), "the market of " * bool(game.rounds[-1].market)
    seat = f"Seat {game.winner} ({seat})" if seat == cast.colour(game.winner) else seat
    others = [cast.in_full(each) for each in game.winners if each != game.winner]
    how = (
        f"by {game.condition}" if game.condition in game.variant.house_rules else f"with {_how_won(game, game.winner)}"
    )
    shared = f" The win is shared with {listed(others)}." if others else ""
    return f"{seat} wins in {where}round {game.last_round}, {how}.{shared}"


def _how_won(game: ReplayedGame, winner: int) -> str:
    table = game.rounds[-1].points
    points = table[winner - 1]
    best, total = max(points.values(), default=0), sum(points.values())
    match game.condition:
        case "same_area":
            return f"{counted(best, 'point')} in {listed([area for area in points if points[area] == best], 'and in')}"
        case "different_areas":
            return f"points in {counted(len(points), 'area', 'different areas')}"
        case "total_points":
            return f"{counted(total, 'point')} in all"
        case "pattern":
            pattern = sorted(game.variant.victory.pattern or (), reverse=True)
            areas = sorted(points, key=lambda area: -points[area])[: len(pattern)]
            return f"the pattern {'-'.join(map(str, pattern))}: {listed(f'{points[area]} in {area}' for area in areas)}"
        case "most_points":
            level = sum(sum(others.values()) == total for others in table) > 1
            return f"the most points when the rounds run out: {total}{', after a tie-break' if level else ''}"
    raise ValueError(f"no words for the condition {game.condition}")
