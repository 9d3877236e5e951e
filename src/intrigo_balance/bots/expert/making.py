"""Making an expert's mind from its options and its weights."""

import numpy as np

from intrigo_balance.bots.expert import weights
from intrigo_balance.bots.expert.distance import ALL_WAYS
from intrigo_balance.bots.expert.mind import Mind
from intrigo_balance.bots.expert.setting import prepare_setting
from intrigo_balance.bots.trial.coverage import declare_coverage
from intrigo_balance.bots.trial.takes import FREE_CLASS, SLOT_CLASSES, STRENGTHS
from intrigo_balance.catalog.bots import BotSpec
from intrigo_balance.catalog.game import WAYS_TO_WIN
from intrigo_balance.native.record import Floats, clear, new
from intrigo_balance.records.notation import notation_of
from intrigo_balance.variant import Variant

PRINTED_STRENGTHS = (2, 3, 4, 4)  # by rank


def new_mind(variant: Variant, spec: BotSpec, learned: bytes | None) -> Mind:
    mind = new(Mind)
    weights.numbers_of(mind.weights)[:] = weights.with_change(learned)
    set_rules(mind, variant, weights.shipped().takes)
    set_options(mind, spec)
    return mind


def set_options(mind: Mind, spec: BotSpec) -> None:
    mind.ways = ALL_WAYS if spec.goal == "any" else 1 << WAYS_TO_WIN.index(spec.goal)
    mind.slips, mind.look = spec.slips, spec.look


def set_rules(mind: Mind, variant: Variant, takes: Floats) -> None:
    setting = mind.encoder.setting
    prepare_setting(setting, variant, notation_of(variant).rules)
    clear(mind.encoder.memo)
    mind.moves_door = any(pile.power == "move_door" and pile.prices for pile in variant.piles)
    declare_coverage(mind.board, variant)
    mind.board.is_prepared = False
    # The pruner reads any deck as the printed one, by the rank of each strength.
    classes = np.arange(SLOT_CLASSES)
    printed = np.array(PRINTED_STRENGTHS)[setting.ranks[0, classes % STRENGTHS]] + classes // STRENGTHS * STRENGTHS
    printed[[0, FREE_CLASS]] = 0, FREE_CLASS
    mind.board.takes = takes[:, :, printed][:, :, :, printed]
