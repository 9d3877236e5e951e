"""The table as plain data for the page. All of it is read from `show_to`'s copy, which has no secrets."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from intrigo_balance.catalog.game import AREAS, FAMILIES, NEUTRAL_FAMILY, WAYS_TO_WIN
from intrigo_balance.native.record import copy_of, new
from intrigo_balance.play.narration import Narrator, title_of, ways_to_win
from intrigo_balance.records.aftermath import leaders_of
from intrigo_balance.records.memories import remembered
from intrigo_balance.records.notation import Notation, notation_of
from intrigo_balance.records.snapshots import room_of, seat_number, slot_of, winners_of
from intrigo_balance.rules import hooks
from intrigo_balance.rules import state as s
from intrigo_balance.rules.draft import place_of
from intrigo_balance.rules.game import awaits_choice
from intrigo_balance.rules.moves import price_for
from intrigo_balance.rules.points import in_area
from intrigo_balance.rules.secrets import show_to
from intrigo_balance.rules.state import NO_LIMIT, NOBODY, Rules, State
from intrigo_balance.rules.table import has_coin_mark
from intrigo_balance.rules.victory import points_short, short_by_way
from intrigo_balance.variant import Variant, describe_changes, describe_power, load_variant
from intrigo_balance.variant.cards import Pile

Json = dict[str, Any]

_PHASES = {
    s.BETWEEN_ROUNDS: "Between rounds", s.NAMING: "First player", s.DEALING: "Refill", s.DRAFTING: "Draft",
    s.PLACING: "Placing", s.SCORING: "Scoring", s.MARKET: "Market", s.OVER: "Game over",
}  # fmt: skip


def box_view(variant: Variant, narrator: Narrator) -> Json:
    """What stays the same all game."""
    says = {rule: variant.says(rule) for rule in variant.house_rules}
    teams = {seat: chr(ord("A") + number) for number, team in enumerate(variant.teams or ()) for seat in team}
    by_rule = [f"as “{title_of(variant.program.rules[rule])}” says" for rule in variant.program.winning_rules]
    most = ["the most points when the rounds run out"] * (variant.victory.at_max_rounds == "most_points")
    return {
        "name": variant.name,
        "description": variant.description,
        "changes": [each for each in describe_changes(variant, load_variant("standard")) if each not in says.values()],
        "rules": {rule: {"title": title_of(rule), "says": text} for rule, text in says.items()},
        "goal": ", or ".join([*ways_to_win(variant).values(), *most, *by_rule]),
        "areas": AREAS,
        "seals": [*filter(None, variant.program.seal_names)],
        "hasBoosts": variant.money.boost_price is not None,
        "hasDeals": variant.deals != "none",
        "seats": [
            {"name": narrator.sentence(narrator.name(seat)), "colour": colour, "team": teams.get(seat)}
            for seat, colour in enumerate(narrator.colours, 1)
        ],
        "deck": {card: _card(narrator, card) for card in notation_of(variant).cards},
        "piles": {
            pile.name: {"power": pile.power, "text": _power_of(pile, says.values())}
            for pile in variant.piles
            if pile.prices
        },
    }


def _power_of(pile: Pile, sayings: Iterable[str]) -> str:
    """A card without a power of the box may have one by a written rule."""
    written = [says for says in sayings if pile.power == "none" and pile.name in says.lower()]
    return " ".join(written) or describe_power(pile)


def _card(narrator: Narrator, card: str) -> Json:
    owner = FAMILIES.index(card[:-1]) + 1 if card[:-1] in FAMILIES else None
    return {"owner": owner, "colour": narrator.colour(owner) if owner else NEUTRAL_FAMILY, "value": int(card[-1])}


def _shown(rules: Rules, state: State, seat: int | None) -> State:
    show_to(rules, state, NOBODY if seat is None else seat - 1, seen := new(State))
    return seen


def table_view(notation: Notation, state: State, seat: int | None = None) -> Json:
    """As `seat` sees it, or else an onlooker. Seats, rooms and slots count from 1."""
    rules, variant, seen = notation.rules, notation.variant, _shown(notation.rules, state, seat)
    slots = (slot_of(notation, seen, slot) for slot in range(rules.rooms))
    phase, is_draft = int(hooks.phase_of_game(seen)), seen.phase == s.DRAFTING
    buyer = seat - 1 if seat else int(seen.turn)
    return {
        "round": max(1, int(seen.round_number)),
        "phase": _PHASES[phase] if seen.round_number else "Setting up",
        "first": None if phase == s.NAMING else int(seen.first_player) + 1,
        "turn": int(seen.turn) + 1 if awaits_choice(seen) and not is_draft else None,
        "winner": seat_number(seen.winner),
        "winners": winners_of(seen),
        "door": int(seen.door) + 1,
        "scoringStart": int(seen.scoring_start) + 1,
        "bank": None if rules.bank == NO_LIMIT else int(seen.bank),
        "rooms": [_room(notation, seen, room) for room in range(rules.rooms)],
        "slots": [laid and asdict(laid) for laid in slots],
        "players": [_player(notation, seen, other) for other in range(variant.players)],
        "prices": {
            pile.name: [int(price_for(rules, copy_of(seen), buyer, number)), *left[1:]] if left else []
            for number, pile in enumerate(variant.piles)
            for left in [pile.prices[seen.hired[number] :]]
        },
        "hand": notation.card_names(seen.hands[seat - 1]) if seat and phase in (s.DRAFTING, s.PLACING) else (),
        "pack": notation.card_names(seen.packs[place_of(rules, seat - 1, seen.lap)]) if seat and is_draft else (),
    }


def known_view(notation: Notation, state: State, narrator: Narrator) -> Json:
    """In words: what each written rule remembers, the user's own secrets, and what a rule has shown of other hands."""
    rules, you, memories, own = notation.rules, narrator.you, dict[str, list[str]](), []
    seen = _shown(rules, state, you)
    found = remembered(notation, seen)
    for memory in notation.program.memories:
        held, name = found[memory.rule][memory.name], memory.name.replace("_", " ")
        by_key = {key: word for key, word in held.items() if word not in ("none", "no")} if memory.index else {"": held}
        words = [f"{narrator.called(key)} {narrator.called(word or '?')}".strip() for key, word in by_key.items()]
        if words and held != "none":
            memories.setdefault(memory.rule, []).append(f"{name.capitalize()}: {', '.join(words)}")
        if you and memory.is_secret and memory.index == "player" and (word := by_key.get(FAMILIES[you - 1])):
            own.append(f"Your secret {name}: {narrator.called(word)}")
    is_held = you and notation.has_written_rules and hooks.phase_of_game(seen) in (s.DRAFTING, s.PLACING)
    hands = (notation.card_names(seen.hands[seat]) for seat in range(rules.players if is_held else 0))
    others = [{"seat": seat, "cards": cards} for seat, cards in enumerate(hands, 1) if cards and seat != you]
    return {"memories": memories, "secrets": own, "hands": others}


def _room(notation: Notation, seen: State, room: int) -> Json:
    return {
        **asdict(room_of(notation, seen, room)),
        "mark": "coin" if has_coin_mark(room) else "seal",
        "leaders": leaders_of(notation.rules, seen, room),
    }


def _player(notation: Notation, seen: State, seat: int) -> Json:
    rules, points, ways = notation.rules, int(seen.points[seat]), ways_to_win(notation.variant)
    short = {way: int(short_by_way(rules, points, WAYS_TO_WIN.index(way))) for way in ways}
    return {
        "purse": int(seen.purses[seat]),
        "points": [in_area(points, area) for area in range(len(AREAS))],
        "short": int(points_short(rules, points)) if ways and not notation.program.winning_rules else None,
        "ways": [f"{short[way]} short of {words}" for way, words in ways.items()],
    }
