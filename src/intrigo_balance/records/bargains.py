"""Payments for moves: a round's `deals` in a record, and the end of a text such as `blue3 5 for 1 from seat 2`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from intrigo_balance.catalog.words import counted
from intrigo_balance.records import fields
from intrigo_balance.records.faults import Fault
from intrigo_balance.records.notation import IllegalMove, seat_name
from intrigo_balance.rules.bargains import MOST_PAID, most_to_pay, paid_by, payment, take_payments
from intrigo_balance.rules.state import MAX_SEATS, Rules, State

_KEYS = ("move", "payer", "ducats")
_TERMS = re.compile(r" for ([1-9][0-9]?) from seat ([1-6])")
_NO_DEALS = 'these rules have no deals; to allow them, give them "deals": "ducats"'


def payers(move: int) -> tuple[tuple[int, int], ...]:
    """Seats, from 1, each with its ducats."""
    return tuple((seat + 1, ducats) for seat in range(MAX_SEATS) if (ducats := paid_by(int(move), seat)))


def terms_text(move: int) -> str:
    return "".join(f" for {ducats} from seat {seat}" for seat, ducats in payers(move))


def split_terms(text: str) -> tuple[str, int]:
    """The move's own text, and the payments."""
    terms = {int(seat) - 1: int(ducats) for ducats, seat in _TERMS.findall(text)}
    if any(ducats > MOST_PAID for ducats in terms.values()):
        raise IllegalMove(f"a deal is for at most {MOST_PAID} ducats")
    return _TERMS.sub("", text), sum(payment(seat, ducats) for seat, ducats in terms.items())


def pay(rules: Rules, state: State, payments: int) -> None:
    """Raises `IllegalMove`, with nothing done."""
    for seat, ducats in payers(payments):
        if not rules.has_bargains:
            raise IllegalMove(_NO_DEALS)
        if seat > rules.players or seat - 1 == state.turn:
            raise IllegalMove(f"only a rival of the mover can pay for a move, and {seat_name(seat - 1)} is none")
        if ducats > most_to_pay(rules, state, seat - 1):
            held = int(state.purses[seat - 1])
            raise IllegalMove(f"{seat_name(seat - 1)} has {counted(held, 'ducat')}, and cannot pay {ducats} in a deal")
    if payments:
        take_payments(rules, state, payments)


def entries_of(move: int, number: int) -> list[dict[str, int]]:
    return [dict(zip(_KEYS, (number, *payer), strict=True)) for payer in payers(move)]


def read_payments(rules: Rules, given: Any, moves: int) -> dict[int, int]:
    """By the move's place in the round, from 0. Rules without deals pass over a user's note under this key."""
    is_a_list = isinstance(given, Sequence) and any(isinstance(each, Mapping) and "payer" in each for each in given)
    found: dict[int, int] = {}
    for entry in fields.items(given, "'deals'") if given is not None and (rules.has_bargains or is_a_list) else ():
        deal = fields.given_keys(entry, "each entry of 'deals'", _KEYS)
        for key in (key for key in _KEYS if key not in deal):
            raise Fault(f"in 'deals', {fields.missing(entry, key)}")
        if not 1 <= (number := fields.whole(deal["move"], "a deal's 'move'")) <= moves:
            raise Fault(f"a deal is for move {number}, but 'moves' lists {moves}")
        payer = fields.between(deal["payer"], "a deal's 'payer'", 1, rules.players) - 1
        if paid_by(found.setdefault(number - 1, 0), payer):
            raise Fault(f"{seat_name(payer)} pays twice for move {number}; make that one deal")
        found[number - 1] += payment(payer, fields.between(deal["ducats"], "a deal's 'ducats'", 1, MOST_PAID))
    return found
