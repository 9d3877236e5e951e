"""The legal choices as a tree of clicks, so that the page need know no rule.

A node is `{"prompt": ..., "next": {click: node}}`, and a leaf is the choice in the notation of records. A click is a
kind and a name: `hand:blue3`, `card:red3` (in a pack, or to be called), `pile:guard`, `slot:5`, `room:5`, `seat:2`,
`area:craft` (any seal), or `button:` and its label. The root may also say what to point at (`marks`), which written
`rule` asks, why a card or a pile is `closed`, and the `intention` of a bot that would hear an offer.
"""

import itertools
from collections.abc import Container, Iterator, Sequence
from typing import Any

from intrigo_balance.catalog.game import AREAS
from intrigo_balance.catalog.words import counted
from intrigo_balance.language import values as v
from intrigo_balance.native.bits import has
from intrigo_balance.play.bargaining import Intention
from intrigo_balance.play.narration import Narrator
from intrigo_balance.play.story import Story, marks_in
from intrigo_balance.play.table_view import Json
from intrigo_balance.records import Table
from intrigo_balance.records.bargains import payers, terms_text
from intrigo_balance.records.notation import SWAPS, Notation
from intrigo_balance.records.objections import why_not_hired, why_not_played
from intrigo_balance.records.prompts import Prompt
from intrigo_balance.rules import state as s
from intrigo_balance.rules.bargains import most_to_pay, paid_by, payment, unpaid
from intrigo_balance.rules.draft import passing, place_of
from intrigo_balance.rules.market import DUCATS, NO_ORDER, order_parts
from intrigo_balance.rules.moves import BOOST, IDLE, PASS, PLACE, UNSEEN, parts
from intrigo_balance.rules.state import State

Path = list[tuple[str, str]]  # each click after the prompt that asks for it

NO_DEAL = "No deal"
_CLICKED = {v.ROOM: "room", v.SLOT: "slot", v.PLAYER: "seat", v.SEAL: "area", v.PILE: "pile", v.CARD: "card"}
_ASKED_BY_POWER = {
    "turn_down": ("Which card is turned face down?",),
    "call": ("Which slot does the called card go to?", "Which card is called?"),
    "swap_cards": ("Which card is swapped?", "Swap it with which card?"),
    "move_card": ("Which card is moved?", "Which slot does it move to?"),
    "hide_room": ("Which room is turned face down?",),
    "swap_rooms": ("Which room is swapped?", "Swap it with which room?"),
    "steal_ducats": ("Which room is robbed?",),
    "claim_room": ("Which room is claimed?",),
    "change_strength": ("Which card's strength changes?",),
    "move_door": ("At which room does the scoring start?",),
}


def click_tree(table: Table, narrator: Narrator, payments: int = 0) -> Json | None:
    """None where nothing is to be chosen. `payments` have been agreed for the move."""
    if table.prompt:
        return _question(table.prompt, narrator)
    notation, phase, root = table.notation, int(table.state.phase), dict[str, Any](next={})
    if not (choices := [notation.read(phase, text)[0] for text in table.choices(payments)]):
        return None
    opening = _opening(notation, table.state, choices)
    for seat, ducats in payers(payments):
        opening = f"{narrator.name(seat)} pays {counted(ducats, 'ducat')}. {opening}"
    for choice in choices:
        for path in _paths(notation, phase, choice, opening):
            _grow(root, path, notation.text(phase, choice) + terms_text(payments))
    closed = _closed(notation, table.state, root["next"], knows_hand=bool(narrator.you))
    return {**root, "closed": {click: narrator.objection(cause) for click, cause in closed}}


def with_payments(root: Json, table: Table, payments: int) -> Json:
    """At a real table, a deal is entered before its move. Its leaves are the terms alone."""
    for payer in range(table.variant.players):
        most = 0 if paid_by(payments, payer) else most_to_pay(table.notation.rules, table.state, payer)
        for ducats in range(1, most + 1):
            path = [(root["prompt"], "button:Enter a deal"), ("Who pays for this move?", f"seat:{payer + 1}")]
            _grow(root, [*path, _price(ducats)], terms_text(payment(payer, ducats)))
    return root


def offer_tree(table: Table, story: Story, narrator: Narrator, intention: Intention, offers: Sequence[int]) -> Json:
    """On a bot's turn: the deals that it proposes, and those that the user may put together."""
    decision, root = table.next_decision(), dict[str, Any](next={f"button:{NO_DEAL}": NO_DEAL})
    assert narrator.you
    (seen,) = decision.views(1, narrator.you - 1)  # what a move would bring to light is not told beforehand
    intended = story.intended(seen, intention.choice)
    mover = narrator.name(decision.seat + 1)
    opening = f"Pay {mover} for another move?"
    for move in intention.proposals:
        words = story.advice(seen, unpaid(move), knows_hand=False).text
        _grow(root, [(opening, f"button:{counted(payers(move)[0][1], 'ducat')}: {words}")], decision.text(move))
    for move in offers:
        for (_, first), *path in _paths(table.notation, s.PLACING, unpaid(move), opening):
            path = [(opening, first.replace("hand:", "card:")), *path, _price(payers(move)[0][1])]
            _grow(root, path, decision.text(move))
    piles = (f"pile:{pile}" for pile in table.notation.piles)
    closed = {pile: f"You cannot ask {mover} to hire this now." for pile in piles if pile not in root["next"]}
    return {**root, "marks": intended.marks, "intention": f"{intended.text}.", "closed": closed}


def _price(ducats: int) -> tuple[str, str]:
    return "For how many ducats?", f"button:{counted(ducats, 'ducat')}"


def _grow(node: Json, path: Path, leaf: str) -> None:
    for number, (prompt, click) in enumerate(path, 1):
        node["prompt"] = prompt
        node = node["next"].setdefault(click, leaf if number == len(path) else {"next": {}})


def _question(prompt: Prompt, narrator: Narrator) -> Json:
    """A written rule's, or the die or draw that it needs from a real table."""
    clicks = {}
    for word, outcome in prompt.words().items():
        kind = _CLICKED.get(v.kind_of(label := prompt.label(outcome)))
        if kind in ("room", "slot", "seat"):
            clicks[f"{kind}:{v.index_of(label) + 1}"] = word
        elif kind in ("area", "pile") or (kind and word in prompt.notation.cards):
            clicks[f"{kind}:{word}"] = word
        else:
            clicks[f"button:{word if v.kind_of(label) == v.WORD else word.capitalize()}"] = word
    question = prompt.asked(narrator.called)
    return {"prompt": question, "next": clicks, "rule": prompt.rule, "marks": marks_in(question)}


def _closed(notation: Notation, state: State, offered: Container[str], knows_hand: bool) -> Iterator[tuple[str, str]]:
    seat, is_draft = int(state.turn), state.phase == s.DRAFTING
    for pile, name in enumerate(notation.piles if state.phase == s.PLACING else ()):
        if notation.rules.pile_size[pile] and f"pile:{name}" not in offered:
            yield f"pile:{name}", why_not_hired(notation, state, pile)
    cards = state.packs[place_of(notation.rules, seat, state.lap)] if is_draft else state.hands[seat]
    for card in notation.cards_in(cards) if knows_hand and state.phase in (s.DRAFTING, s.PLACING) else ():
        if (click := f"{'card' if is_draft else 'hand'}:{notation.cards[card]}") not in offered:
            yield click, why_not_played(notation, state, card)


def _opening(notation: Notation, state: State, choices: list[int]) -> str:
    if state.phase == s.DRAFTING:
        return f"Keep one card, and pass the rest {'left' if passing(notation.rules, state) == 1 else 'right'}"
    if state.phase != s.PLACING:
        return "Who starts this round?" if state.phase == s.NAMING else "The market is open"
    actions = {parts(move)[0] for move in choices}
    hire = ", or hire one from a pile" if actions - {PASS, PLACE, BOOST} else ""
    return f"Pass{hire.replace('one', 'a card')}" if PLACE not in actions else f"Pick a card to place{hire}"


def _paths(notation: Notation, phase: int, choice: int, opening: str) -> Iterator[Path]:
    if phase == s.DRAFTING:
        yield [(opening, f"card:{notation.cards[choice]}")]
    elif phase == s.NAMING:
        yield [(opening, f"seat:{choice + 1}")]
    elif choice == (NO_ORDER if phase == s.MARKET else PASS):
        yield [(opening, "button:Pass")]
    elif phase == s.MARKET:
        given, wanted = order_parts(choice)
        market = notation.variant.market
        if given == DUCATS:
            offer = f"Buy a point for {counted(market.point_price or 0, 'ducat')}"
        else:
            offer = f"Trade {market.trade} in {AREAS[given]} for a point"
        yield [(opening, f"button:{offer}"), ("A point in which area?", f"area:{AREAS[wanted]}")]
    else:
        yield from _move_paths(notation, choice, opening)


def _move_paths(notation: Notation, move: int, opening: str) -> Iterator[Path]:
    action, slot, target, partner = parts(move)
    if action in (PLACE, BOOST):
        price = counted(int(notation.rules.boost_price), "ducat")
        extras = [("boosted", f"button:Boost it by 1 for {price}")] * (action == BOOST)
        extras += [("unseen", "button:Place it unseen")] * bool(move & UNSEEN)
        for order in itertools.permutations(extras):
            path, card = [(opening, f"hand:{notation.cards[target]}")], ""
            for word, click in [*order, ("", f"slot:{slot + 1}")]:
                path.append((f"Which slot does {f'the {card}card' if card else 'it'} go in?", click))
                card += f"{word} "
            yield path
        return
    pile, kinds = notation.variant.piles[action], notation.named_by(action)
    path = [(opening, f"pile:{pile.name}"), (f"Which slot does the {pile.name} go in?", f"slot:{slot + 1}")]
    if not kinds:
        yield path
        return
    prompts = _ASKED_BY_POWER[pile.power]
    if target == IDLE:
        yield [*path, (prompts[0], "button:Leave the power unused")]
        return
    named = zip(kinds, (target, partner), strict=False)
    aims = [f"{kind}:{notation.cards[number] if kind == 'card' else number + 1}" for kind, number in named]
    yield [*path, *zip(prompts, aims, strict=True)]
    # The rules list a swap once. Where both halves are within reach, a player may start with either.
    reach = notation.rules.rooms_in_reach if kinds[0] == "room" else notation.rules.slots_in_reach
    if notation.rules.power[action] in SWAPS and has(reach[action, slot], partner):
        yield [*path, *zip(prompts, reversed(aims), strict=True)]
