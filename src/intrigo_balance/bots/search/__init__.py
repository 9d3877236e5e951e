"""The `search` bot: greedy's best moves, each played to the end of the round on the same sampled hands."""

from intrigo_balance.bots.greedy.mind import prepare_mind, prepare_outlook
from intrigo_balance.bots.greedy.training import TRAINING
from intrigo_balance.bots.kind import Kind
from intrigo_balance.bots.search.constants import HUNCH
from intrigo_balance.bots.search.rollouts import Mind, choose
from intrigo_balance.catalog.bots import BotSpec, parse_bot
from intrigo_balance.native.record import new
from intrigo_balance.variant import Variant


def new_mind(variant: Variant, spec: BotSpec, learned: bytes | None) -> Mind:
    mind = new(Mind)
    mind.budget, mind.hunch = spec.budget, HUNCH
    prepare_mind(mind.greedy, variant, spec, learned)
    for seat in range(variant.players):  # it cannot know its rivals' styles, so it takes them for plain greedy
        prepare_outlook(mind.rivals[seat], seat, parse_bot("greedy"))
    return mind


KIND = Kind(choose, new_mind, TRAINING)
