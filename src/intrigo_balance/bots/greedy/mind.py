"""Making a greedy bot from its options and what it has learned."""

from dataclasses import replace

from intrigo_balance.bots.greedy.guess import guess
from intrigo_balance.bots.greedy.state import ANY_WAY, Mind, Outlook
from intrigo_balance.bots.greedy.values import unpack_values
from intrigo_balance.bots.trial.coverage import declare_coverage
from intrigo_balance.catalog.bots import BotSpec
from intrigo_balance.catalog.game import WAYS_TO_WIN
from intrigo_balance.native.record import copy_into, new
from intrigo_balance.records.notation import notation_of
from intrigo_balance.variant import Variant, variant_from_rules

_PRINTED = variant_from_rules({}).piles


def new_mind(variant: Variant, spec: BotSpec, learned: bytes | None) -> Mind:
    mind = new(Mind)
    prepare_mind(mind, variant, spec, learned)
    return mind


def prepare_mind(mind: Mind, variant: Variant, spec: BotSpec, learned: bytes | None) -> None:
    copy_into(mind.values, guess(notation_of(variant).rules) if learned is None else unpack_values(learned))
    mind.board.takes = mind.values.takes
    declare_coverage(mind.board, variant)
    mind.board.prunable_piles = _printed_piles(variant)
    for seat in range(variant.players):
        prepare_outlook(mind.outlooks[seat], seat, spec)


def _printed_piles(variant: Variant) -> int:
    """Those that do what the box says, at any price. Nobody has measured what pruning would lose with others."""
    if variant.money.spent_to != "bank" or variant.scoring.ties == "richer":
        return 0
    printed = enumerate(zip(variant.piles, _PRINTED, strict=False))
    return sum(1 << number for number, (pile, usual) in printed if replace(pile, prices=usual.prices) == usual)


def prepare_outlook(outlook: Outlook, seat: int, spec: BotSpec) -> None:
    outlook.seat = seat
    outlook.style.goal = ANY_WAY if spec.goal == "any" else WAYS_TO_WIN.index(spec.goal)
    outlook.style.money = spec.money
    outlook.style.slips = spec.slips
    outlook.style.even_rivals = spec.rivals == "even"
