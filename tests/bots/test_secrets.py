"""No bot sees more than a player does, and the sampler forgets nothing that the player saw."""

import itertools
import random
from collections import Counter

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import copied, stepping
from strategies import variants

from intrigo_balance.bots.hidden import Knowledge, recall, resample
from intrigo_balance.bots.view import view_of
from intrigo_balance.native.bits import each
from intrigo_balance.native.record import copy_into, new, to_bytes
from intrigo_balance.native.streams import Stream, start
from intrigo_balance.rules.cards import with_card, without_card
from intrigo_balance.rules.draft import holder
from intrigo_balance.rules.state import DRAFTING, PLACING
from intrigo_balance.simulation.batch import stop_flag
from intrigo_balance.simulation.loop import play
from intrigo_balance.variant import load_variant


def decisions(variant, bots, seed):
    variant = variant.with_rules({"victory.max_rounds": 2})
    return (each for each in stepping(variant, bots, seed=seed) if each.host.state.phase in (DRAFTING, PLACING))


def is_possible(rules, state):
    """Sets the hands from the packs, and says whether they fit what has been played and shown."""
    for seat in range(rules.players):
        picks = state.draft_step + (state.phase == DRAFTING and seat < state.turn)
        hand = 0
        for pack, step in itertools.product(range(rules.players), range(picks)):
            hand = with_card(rules, hand, state.packs[pack, step]) if holder(rules, pack, step) == seat else hand
        if state.played[seat] & ~hand:
            return False
        for copy in each(state.played[seat]):
            hand = without_card(rules, hand, rules.deck[copy])
        state.hands[seat] = hand
    return not (state.hands & state.shown_to_lack).any()


def own_picks(rules, state):
    steps = itertools.product(range(rules.players), range(state.draft_step))
    return [state.packs[pack, step] for pack, step in steps if holder(rules, pack, step) == state.turn]


def looks_the_same(rules, state, other):
    return view_of(rules, other, {}) == view_of(rules, state, {}) and own_picks(rules, other) == own_picks(rules, state)


def lookalike(rules, state, chance, tries=12):
    """Found by swapping cards blindly and keeping the swaps that the player cannot tell: not by the sampler."""
    for _ in range(tries):
        other = copied(state)
        one, two = ((chance.randrange(rules.players), chance.randrange(rules.pack_size)) for _ in range(2))
        other.packs[one], other.packs[two] = other.packs[two], other.packs[one]
        if is_possible(rules, other) and looks_the_same(rules, state, other):
            state = other
    return state


def sampled(rules, state, seed):
    knowledge, stream, sample = new(Knowledge), new(Stream), copied(state)
    start(stream, seed)
    recall(rules, state, state.turn, knowledge)
    resample(rules, sample, knowledge, stream)
    return sample


def next_choice(sitting, state):
    host = copied(sitting.host)
    copy_into(host.state, state)
    play(sitting.rules, sitting.values, host, np.arange(1), sitting.rows, stop_flag())
    return host.last_choice


def test_where_two_states_look_the_same_each_bot_chooses_the_same():
    told_apart = Counter()

    @settings(max_examples=30)
    @given(
        st.just(load_variant("cheap_cards")) | variants(),
        st.sampled_from(["search:budget=16", "search:budget=8:slips=0.3", "untrained", "casual", "random"]),
        st.integers(0, 999),
    )
    def check(variant, bot, seed):
        chance = random.Random(seed)
        for sitting in itertools.islice(decisions(variant, bot, seed), seed % 5, None, 5):
            state = sitting.host.state
            other = lookalike(sitting.rules, state, chance)
            told_apart[int(state.phase)] += bool((other.hands != state.hands).any())
            assert next_choice(sitting, other) == next_choice(sitting, state)

    check()
    assert min(told_apart[DRAFTING], told_apart[PLACING]) > 20


@settings(max_examples=25)
@given(st.just(load_variant("cheap_cards")) | variants(), st.integers(0, 999))
def test_a_sample_keeps_all_that_the_player_knows_and_nothing_else(variant, seed):
    for sitting in itertools.islice(decisions(variant, "random", seed), seed % 7, None, 7):
        rules, state = sitting.rules, sitting.host.state
        sample = sampled(rules, state, seed)
        hands = sample.hands.copy()
        assert is_possible(rules, sample)
        assert (sample.hands == hands).all()
        assert looks_the_same(rules, state, sample)
        assert sorted(sample.packs[: rules.players, : rules.pack_size].flat) == rules.deck[: rules.rooms].tolist()
        assert to_bytes(sampled(rules, lookalike(rules, state, random.Random(seed)), seed)) == to_bytes(sample)


def test_the_cards_of_the_first_pack_go_to_the_three_others_evenly():
    sitting = next(
        each for each in decisions(load_variant("standard"), "random", 3) if each.host.state.phase == PLACING
    )
    rules, state = sitting.rules, sitting.host.state
    orders = Counter(tuple(sampled(rules, state, seed).packs[0, 1:4]) for seed in range(300))
    assert set(orders) == set(itertools.permutations(state.packs[0, 1:4]))
    assert min(orders.values()) > 0.6 * 300 / len(orders)


def test_a_seat_that_a_courtesan_passed_over_is_not_dealt_that_card():
    equal_cards = {"draft": "none", "deck.neutral_values": [3, 3, 3, 3], "costs.all": [], "costs.courtesan": [0] * 8}
    variant, checked = load_variant("standard").with_rules(equal_cards), 0
    for seed in range(30):
        for sitting in decisions(variant, "random", seed):
            state = sitting.host.state
            if (state.shown_to_lack & state.unplayed).any():
                checked += 1
                assert not (sampled(sitting.rules, state, checked).hands & state.shown_to_lack).any()
    assert checked > 10
