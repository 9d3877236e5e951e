"""The start of a recorded round: the first player, the seals that were drawn, and the draft."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from random import Random

from intrigo_balance.catalog.words import counted, listed
from intrigo_balance.language.hooks import DRAFTED, MAY_KEEP, REFILLED, TURN_START
from intrigo_balance.language.instructions import HAND
from intrigo_balance.native.bits import count, only
from intrigo_balance.records.bargains import pay, read_payments
from intrigo_balance.records.faults import Fault
from intrigo_balance.records.fields import by_seat, items, shown, whole
from intrigo_balance.records.log import RoundLog
from intrigo_balance.records.notation import IllegalMove, Notation, seat_name
from intrigo_balance.records.objections import find_choice
from intrigo_balance.records.position import read_seal
from intrigo_balance.records.script import Script
from intrigo_balance.records.unknown_hands import UnknownHands
from intrigo_balance.rules.draft import passing
from intrigo_balance.rules.hooks import has_code
from intrigo_balance.rules.moves import BOOST, IDLE, PLACE, hire, is_hire, parts
from intrigo_balance.rules.referee import NO_CHOICE, Referee
from intrigo_balance.rules.refill import drawable, seals_to_draw
from intrigo_balance.rules.state import DRAFTING, NAMING, PLACING, State
from intrigo_balance.rules.turns import open_turn

Shares = list[list[int]]  # cards, by seat
Named = list[list[int | None]]  # as a record lists them, with None for a card that nobody remembers


def find_first_player(referee: Referee, claim: object) -> None:
    """`claim` is the round's `first`: the seat that was named, or else an optional check."""
    first = None if claim is None else whole(claim, "'first'")
    if referee.phase == NAMING:
        if first is None:
            raise Fault(f"the key 'first' is missing: {seat_name(referee.state.turn)} names the seat that starts")
        if not referee.choose(first - 1):
            raise Fault(f"'first' is {first}, but the seats are numbered 1 to {referee.rules.players}")
    elif first is not None and first != referee.state.usual_first + 1:
        raise Fault(f"'first' is {first}, but {seat_name(referee.state.usual_first)} starts this round")


def deal_and_draft(notation: Notation, referee: Referee, script: Script, log: RoundLog) -> None:
    """Leaves the table before the first of the round's moves, unless the record stops before that."""
    board, given, seals = log.board, script.given, None
    if not log.refilled:
        seals = [read_seal(notation, seal, "a seal") for seal in items(given["seals"], "'seals'")]
    steps = int(passing(referee.rules, referee.state))
    named = _named_cards(notation, given.get("picks"), "picks")
    if given.get("packs") is not None:
        if board.laid:
            raise Fault("a round that starts with cards on the board has no 'packs'")
        log.has_packs = True
        if not (log.unfinished and steps and not given.get("moves")):
            _check_whole(notation, named, "picks")
        picks = _without_own_cards(notation, _known(named), in_order=steps > 0)
        _check_whole(notation, packs := _named_cards(notation, given["packs"], "packs"), "packs")
        _draft(notation, referee, seals, _known(packs), picks, script, log)
    elif sum(map(len, _known(named))) == len(notation.deck) and not board.laid:
        _check_whole(notation, named, "picks")
        picks = _without_own_cards(notation, _known(named), in_order=steps > 0)
        _draft(notation, referee, seals, packs_for(picks, steps), picks, script, log)
    else:
        if notation.program.uses(HAND) and sum(map(len, _known(named))) < count(board.unplayed):
            raise Fault("these rules look into the hands, so 'picks' must give every card")
        log.unknown_hands = _follow_play(notation, referee.state, seals, named, script, log)
        _hand_out(notation, referee, seals, log.unknown_hands.draw(Random(0)), script, log)


def _hand_out(
    notation: Notation, referee: Referee, seals: list[int] | None, hands: list[int], script: Script, log: RoundLog
) -> None:
    """By a draft that is made up, and then lays the cards of a starting position."""
    board, steps = log.board, int(passing(referee.rules, referee.state))
    picks = _without_own_cards(notation, [notation.cards_in(hand) for hand in board.hands_before(hands)], False)
    with referee.without(MAY_KEEP, *[DRAFTED, TURN_START] * bool(board.laid)):
        _draft(notation, referee, seals, packs_for(picks, steps), picks, script, log)
    board.lay(referee.state, hands)
    if board.laid and has_code(referee.rules, TURN_START):
        open_turn(referee.rules, referee.state, False)
        script.follow(referee)


def packs_for(picks: Shares, steps: int) -> Shares:
    """Any hands can come of a draft, so a record may leave out the packs. These would give those hands."""
    seats = len(picks)
    return [[picks[(first + steps * step) % seats][step] for step in range(len(picks[0]))] for first in range(seats)]


def _draft(
    notation: Notation,
    referee: Referee,
    seals: list[int] | None,
    packs: Shares,
    picks: Shares,
    script: Script,
    log: RoundLog,
) -> None:
    """`seals` is None where the starting position has the rooms filled."""
    cards = [card for pack in packs for card in pack]
    if seals is None:
        with referee.without(REFILLED):
            referee.deal_cards(cards)
    elif not referee.deal(seals, cards):
        raise _against_seals(notation, referee, seals)
    log.steps += ["seals"] * (seals is not None)
    script.follow(referee)
    if referee.phase != DRAFTING:
        for seat, (hand, pack) in enumerate(zip(picks, packs, strict=True)):
            if sorted(hand) != sorted(pack):
                raise Fault(f"with no draft, {seat_name(seat)} must keep the pack, {_names(notation, pack)}")
        return
    in_turn = [card for step in itertools.zip_longest(*picks) for card in step if card is not None]
    if any(len(hand) != len(in_turn[seat :: len(picks)]) for seat, hand in enumerate(picks)):
        raise Fault("in an unfinished draft the seats pick in turn, from seat 1, and none is two picks ahead")
    log.dealt = log.snapshot(referee.state)
    log.picks, _ = referee.play([(card, NO_CHOICE) for card in in_turn])
    log.steps += ["picks"] * len(log.picks) * log.has_packs
    script.follow(referee)
    if len(log.picks) < len(in_turn):
        state, card = referee.state, notation.cards[in_turn[len(log.picks)]]
        try:
            find_choice(notation, state, card)
        except IllegalMove as error:
            raise Fault(f"pick {state.lap + 1} of {seat_name(state.turn)} is {card}, but {error}") from None


def _follow_play(
    notation: Notation, state: State, seals: list[int] | None, named: Named, script: Script, log: RoundLog
) -> UnknownHands:
    """Stops at a move that no hands allow. The engine then refuses that one, or an earlier one, with the cause."""
    board = log.board
    rules, sizes, known = notation.rules, board.hand_sizes([len(cards) for cards in named]), []
    for seat, cards in enumerate(_known(named)):
        hand = Counter(cards) | Counter(notation.cards_in(board.kept[seat]))
        if (listing := max(len(named[seat]), hand.total())) > sizes[seat]:
            kept = " with those of keep_own" * (listing > len(named[seat]))
            raise Fault(f"'picks' gives {seat_name(seat)} {counted(listing, 'card')}{kept}, not {sizes[seat]}")
        known.append(hand)
    if extra := sum(known, Counter[int]()) - Counter(notation.cards_in(board.unplayed)):
        where = "keep_own and the cards on the board" if board.laid else "the deck"
        raise Fault(f"'picks' does not fit {where}: it has {_names(notation, extra.elements())} too often")
    sets = [notation.set_of(hand.elements()) for hand in known]
    hands = UnknownHands(rules, sets, sizes, board.unplayed)
    for mover, move in _rehearse(notation, state, seals, hands.draw(Random(0)), script, log):
        if not hands.follow(mover, move):
            break
    return hands


def _rehearse(
    notation: Notation, state: State, seals: list[int] | None, hands: list[int], script: Script, log: RoundLog
) -> Iterator[tuple[int, int]]:
    """Who makes each move, found on a copy of the table on which the mover always holds just the right card."""
    referee, log = Referee(notation.rules, state), RoundLog(log.board, False, log.refilled)
    table, script = referee.state, script.copy(log)
    with suppress(Fault, IllegalMove):
        _hand_out(notation, referee, seals, hands, script, log)
        texts = items(script.given.get("moves") or (), "'moves'")
        payments = read_payments(notation.rules, script.given.get("deals"), len(texts))
        for place, text in enumerate(texts):
            pay(notation.rules, table, payments.get(place, 0))
            spellings, mover, arrivals = notation.read(PLACING, text), int(table.turn), int(table.arrivals)
            action, slot, card, _ = parts(spellings[0])
            table.hands[:] = 0
            table.hands[mover] = only(card) if action in (PLACE, BOOST) else 0
            is_made = referee.phase == PLACING and referee.play([spellings])[0]
            is_idle = is_made and is_hire(spellings[0]) and table.arrivals == arrivals + 1  # a call may bring nothing
            yield mover, hire(action, slot, IDLE, 0) if is_idle else spellings[0]
            if not is_made:
                return
            script.follow(referee)


def _against_seals(notation: Notation, referee: Referee, seals: list[int]) -> Fault:
    rules, state = referee.rules, referee.state
    for area, times in Counter(seals).items():
        if len(seals) == seals_to_draw(rules, state) and times > drawable(rules, state, area):
            cause = f"the bag holds {state.bag[area] or 'none'}"
            if times <= state.bag[area]:
                cause = f"at most {rules.same_seals} of one area may lie on the board"
            return Fault(f"'seals' lists {counted(times, f'{notation.program.seal_names[area]} seal')}, but {cause}")
    needed = seals_to_draw(rules, state)
    return Fault(f"'seals' lists {counted(len(seals), 'seal')}, but this refill draws {needed or 'none'}")


def _named_cards(notation: Notation, value: object, key: str) -> Named:
    seats = notation.variant.players
    shares = [None] * seats if value is None else by_seat(value, key, seats)
    lists = [
        () if share is None else items(share, f"'{key}' of {seat_name(seat)}") for seat, share in enumerate(shares)
    ]
    return [[None if name in (None, "?") else _card(notation, name, key) for name in names] for names in lists]


def _known(named: Named) -> Shares:
    return [[card for card in cards if card is not None] for cards in named]


def _check_whole(notation: Notation, named: Named, key: str) -> None:
    """`picks` hold the whole deck, and `packs` what is dealt of it."""
    deck, shares = notation.deck if key == "picks" else notation.dealt, _known(named)
    size = len(deck) // notation.variant.players
    for seat, share in enumerate(shares):
        if len(share) != size:
            advice = "; with unknown hands, leave 'packs' out" * (sum(map(len, shares)) < len(deck))
            raise Fault(f"'{key}' gives {seat_name(seat)} {counted(len(share), 'card')}, not {size}{advice}")
    if (found := sorted(card for share in shares for card in share)) != deck:
        extra, lacking = Counter(found) - Counter(deck), Counter(deck) - Counter(found)
        what = "the deck" if deck == notation.deck else "the deck without the cards of keep_own"
        raise Fault(
            f"'{key}' is not {what}: it has {_names(notation, extra.elements())} too often, "
            f"and lacks {_names(notation, lacking.elements())}"
        )


def _without_own_cards(notation: Notation, picks: Shares, in_order: bool) -> Shares:
    for seat, hand in enumerate(picks if notation.variant.deck.keep_own else ()):
        own = notation.cards_in(notation.rules.own_cards[seat])
        if Counter(own) - Counter(hand[: len(own)] if in_order else hand):
            raise Fault(f"'picks' of {seat_name(seat)} must start with {_names(notation, own)}, as keep_own says")
        for card in own:
            hand.remove(card)
    return picks


def _card(notation: Notation, name: object, key: str) -> int:
    if not isinstance(name, str):
        raise Fault(f"'{key}': a card is text, such as 'blue3', not {shown(name)}")
    try:
        return notation.card(name)
    except IllegalMove as error:
        raise Fault(f"'{key}': {error}") from None


def _names(notation: Notation, cards: Iterable[int]) -> str:
    return listed(notation.cards[card] for card in cards)
