"""Why a choice is illegal, in words. A choice is legal if `rules` lists it; nothing here decides that."""

import itertools
from collections.abc import Callable, Iterator

from intrigo_balance.catalog.game import AREAS
from intrigo_balance.catalog.words import counted, listed
from intrigo_balance.language.hooks import HOOKS, MAY_HIRE, MAY_KEEP, MAY_PLACE, MAY_TOUCH
from intrigo_balance.native.bits import count, each, has
from intrigo_balance.native.record import copy_of
from intrigo_balance.records.bargains import pay, split_terms
from intrigo_balance.records.notation import SWAPS, IllegalMove, Notation, seat_name
from intrigo_balance.records.prompts import Prompt
from intrigo_balance.records.unknown_hands import UnknownHands
from intrigo_balance.rules import state as s
from intrigo_balance.rules.draft import place_of
from intrigo_balance.rules.market import DUCATS, order_parts
from intrigo_balance.rules.moves import BOOST, IDLE, PASS, PLACE, is_sold_out, parts, price_of
from intrigo_balance.rules.points import in_area
from intrigo_balance.rules.referee import Referee, without_hooks
from intrigo_balance.rules.state import State
from intrigo_balance.rules.table import is_empty


def find_choice(notation: Notation, state: State, text: object, hands: UnknownHands | None = None) -> int:
    """The legal choice that `text` names. Raises `IllegalMove` with the cause, which names no invented card."""
    if state.phase == s.ASKING:
        return Prompt(notation, state).outcome(text)
    if state.phase == s.PLACING and isinstance(text, str) and (paid := split_terms(text)[1]):
        pay(notation.rules, state := copy_of(state), paid)
        return find_choice(notation, state, split_terms(text)[0], hands) + paid
    spellings, legal = notation.read(state.phase, text), Referee(notation.rules, state).choices()
    for choice in spellings:
        if choice in legal:
            return choice
    for cause in _forbidden(notation, state, spellings.__contains__):
        raise IllegalMove(cause)
    if hands and state.phase == s.PLACING:
        state = copy_of(state)
        state.hands[state.turn] = hands.could_hold(state.turn)
        for cause in _against_unknown_hand(notation, state, spellings[0], hands):
            raise IllegalMove(cause)
    state = copy_of(state)  # asking a written rule's price leaves traces
    against = {s.PLACING: _against_move, s.DRAFTING: _against_pick, s.MARKET: _against_order}[state.phase]
    raise IllegalMove(next(against(notation, state, spellings[0]), "the rules do not allow this move"))


def why_not_hired(notation: Notation, state: State, pile: int) -> str:
    """Of a pile from which the mover cannot hire."""
    causes = itertools.chain(
        _against_hiring(notation, copy_of(state), pile),
        _forbidden(notation, state, lambda move: parts(move)[0] == pile),
    )
    return next(causes, f"the {notation.piles[pile]} has no free slot from which its power could be used")


def why_not_played(notation: Notation, state: State, card: int) -> str:
    """Of a card in the mover's pack or hand that is no choice."""

    def is_meant(choice: int) -> bool:
        return choice == card if state.phase == s.DRAFTING else parts(choice)[::2] == (PLACE, card)

    return next(_forbidden(notation, state, is_meant), "the rules do not allow it")


def _forbidden(notation: Notation, state: State, is_meant: Callable[[int], bool]) -> Iterator[str]:
    """Names the written rules without which such a choice would be legal."""
    for hook in (MAY_KEEP, MAY_PLACE, MAY_HIRE, MAY_TOUCH):
        rules = [name for name, rule in notation.variant.house_rules.items() if list(HOOKS)[hook] in rule]
        if rules and any(map(is_meant, Referee(without_hooks(notation.rules, [hook]), state).choices())):
            yield f"{listed(rules, 'or')} forbids it: {' '.join(map(notation.variant.says, rules))}"


def _against_unknown_hand(notation: Notation, state: State, move: int, hands: UnknownHands) -> Iterator[str]:
    action, _, card, _ = parts(move)
    player, sizes = seat_name(state.turn), hands.sizes(state.turn)
    if action == PASS:
        yield f"{player} may pass only with an empty hand, and still holds at least {counted(sizes[0], 'card')}"
    elif action in (PLACE, BOOST) and not has(state.hands[state.turn], card):
        if not has(state.unplayed, card):
            yield f"{notation.cards[card]} has been played already"
        if not sizes[-1]:
            yield f"{player} has no card left"
        could = listed(notation.card_names(state.hands[state.turn]), "or")
        yield f"by the hands given and the play so far, {player} cannot hold {notation.cards[card]}, only {could}"


def _against_pick(notation: Notation, state: State, card: int) -> Iterator[str]:
    pack = notation.card_names(state.packs[place_of(notation.rules, state.turn, state.lap)])
    yield f"the pack then holds {listed(pack)}"


def _against_order(notation: Notation, state: State, order: int) -> Iterator[str]:
    rules, player, (given, wanted) = notation.rules, seat_name(state.turn), order_parts(order)
    if given == DUCATS:
        if rules.point_price == s.NO_LIMIT:
            yield "these rules sell no points"
        yield from _unless_affordable(state, "a point", rules.point_price)
    elif rules.trade == s.NO_LIMIT:
        yield "these rules have no trading of points"
    elif given == wanted:
        yield "a trade is between two different areas"
    elif (held := in_area(state.points[state.turn], given)) < rules.trade:
        yield f"a trade takes {counted(rules.trade, 'point')}, and {player} has {held or 'none'} in {AREAS[given]}"
    yield f"that point would win the game for {player}, which these rules do not allow in the market"


def _against_move(notation: Notation, state: State, move: int) -> Iterator[str]:
    """The plainest first."""
    action, slot, target, partner = parts(move)
    player, hand = seat_name(state.turn), listed(notation.card_names(state.hands[state.turn]))
    if action == PASS:
        yield f"{player} may pass only with an empty hand, and still holds {hand}"
    elif action in (PLACE, BOOST):
        if not has(state.hands[state.turn], target):
            yield f"{notation.cards[target]} is not in the hand of {player}, who holds {hand or 'nothing'}"
        yield from _unless_free(state, slot)
        if partner and state.unseen_plays[state.turn] >= (most := notation.rules.secret_plays):
            yield f"these rules let a player place {counted(most, 'card')} unseen in a round"
        if notation.rules.boost_price == s.NO_LIMIT:
            yield "these rules have no boosts"
        if has(state.boosters, state.turn):
            yield f"{player} has already boosted a card in this round"
        yield from _unless_affordable(state, "a boost", notation.rules.boost_price)
    else:
        yield from _against_hiring(notation, state, action)
        yield from _unless_free(state, slot)
        if target == IDLE:
            yield f"these rules require the power to be used; write it like {notation.example(action)}"
        aimed = (target, partner) if notation.rules.power[action] in SWAPS else (target,)
        yield from _unless_in_reach(notation, action, slot, aimed)
        if notation.named_by(action)[0] == "room":
            yield from _against_room_power(notation, state, action, aimed)
        else:
            yield from _against_card_power(notation, state, move, aimed)


def _against_hiring(notation: Notation, state: State, pile: int) -> Iterator[str]:
    rules, card = notation.rules, notation.piles[pile]
    if rules.pile_size[pile] == 0:
        yield f"these rules have no {card}"
    elif is_sold_out(rules, state, pile):
        yield f"the {card} pile is empty"
    elif state.hires_this_round[state.turn] >= rules.hires_per_round:
        most = counted(rules.hires_per_round, "card")
        yield f"{seat_name(state.turn)} has already hired {most}, the most for one round"
    elif (free := count(state.free_slots)) < rules.needs_free_slots[pile]:
        yield f"the {card} needs {rules.needs_free_slots[pile]} free slots, and the board has {free}"
    else:
        yield from _unless_affordable(state, f"the {card}", price_of(rules, state, pile))


def _against_card_power(notation: Notation, state: State, move: int, aimed: tuple[int, ...]) -> Iterator[str]:
    pile, slot, target, partner = parts(move)
    power = notation.rules.power[pile]
    if power == s.CALL:
        yield from _unless_free(state, target)
        if not has(state.unplayed, partner):
            yield f"{notation.cards[partner]} is in nobody's hand: it has been played"
        return
    for place in aimed:
        if has(state.free_slots, place):
            yield f"slot {place + 1} holds no family card"
        elif not has(state.family_slots, place):
            yield f"slot {place + 1} holds an influence card or a face-down card, which no power touches"
        elif has(state.protected_slots, place):
            yield f"the card in slot {place + 1} is protected by the card beside it"
    if power == s.MOVE_CARD:
        yield from _unless_free(state, partner)
        if partner == slot:
            yield f"slot {slot + 1} is taken by the {notation.piles[pile]} itself"


def _against_room_power(notation: Notation, state: State, pile: int, aimed: tuple[int, ...]) -> Iterator[str]:
    power = notation.rules.power[pile]
    if power == s.MOVE_DOOR:
        yield f"the scoring starts at room {aimed[0] + 1} already"
    for room in aimed:
        if has(state.hidden_rooms, room):
            yield f"room {room + 1} is face down, and no power touches it"
        elif is_empty(state, room):
            yield f"room {room + 1} is empty"
    if power == s.SWAP_ROOMS:
        held = "only ducats" if state.seals[aimed[0]] == s.NO_SEAL else "a seal"
        rooms = listed(room + 1 for room in aimed)
        yield f"rooms {rooms} both hold {held}; the {notation.piles[pile]} swaps a seal for ducats"


def _unless_affordable(state: State, what: str, price: int) -> Iterator[str]:
    if price > (purse := state.purses[state.turn]):
        yield f"{what} is too dear at {counted(price, 'ducat')}: {seat_name(state.turn)} has {purse or 'none'}"


def _unless_free(state: State, slot: int) -> Iterator[str]:
    if not has(state.free_slots, slot):
        yield f"slot {slot + 1} is taken"


def _unless_in_reach(notation: Notation, pile: int, slot: int, aimed: tuple[int, ...]) -> Iterator[str]:
    kind = notation.named_by(pile)[0]
    reach = (notation.rules.rooms_in_reach if kind == "room" else notation.rules.slots_in_reach)[pile, slot]
    named = [f"{kind} {place + 1}" for place in aimed]
    if len(set(aimed)) < len(aimed):
        yield f"a swap needs two {kind}s, and {named[0]} is named twice"
    if not any(has(reach, place) for place in aimed):
        subject = f"{named[0]} is not" if len(named) == 1 else f"neither {listed(named, 'nor')} is"
        near = "beside" if notation.variant.piles[pile].reach == 1 else "within reach of"
        yield (
            f"{subject} {near} the {notation.piles[pile]} in slot {slot + 1}; "
            f"{kind}s {listed(place + 1 for place in each(reach))} are"
        )
