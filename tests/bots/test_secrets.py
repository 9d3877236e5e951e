"""No bot sees more than a player does, and the sampler forgets nothing that the player saw."""

import itertools
import random
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from playing import EVERY_KIND, EVERYTHING, changed, sized, slow_but, stepping
from strategies import variants

from intrigo_balance.bots.hidden import Knowledge, recall, resample
from intrigo_balance.bots.player import signal_of, stop_flag
from intrigo_balance.native.record import copy_into, copy_of, new, to_bytes
from intrigo_balance.native.streams import Stream, start
from intrigo_balance.rules.draft import holder, place_of
from intrigo_balance.rules.referee import Referee
from intrigo_balance.rules.secrets import show_to
from intrigo_balance.rules.state import DEALING, DRAFTING, MARKET, PLACING, SCORING, State
from intrigo_balance.simulation.loop import play
from intrigo_balance.variant import load_variant

KEPT_AND_ALTERNATE = changed(
    {"draft": "alternate", "deck.family_values": [3, 3, 4, 4], "deck.neutral_values": [2, 2, 2, 2]}
    | {"deck.keep_own": [4], "costs.courtesan": [0] * 8}
)


@dataclass(frozen=True)
class Story:
    """A round so far. Telling it again with other secrets needs neither `show_to` nor the sampler."""

    rules: object
    before_deal: State
    seals: list
    order: list  # pack by pack, the cards in the order in which they are kept
    picks: int
    choices: list  # since the draft

    def told(self):
        """The table at its end, or None if it cannot have gone so."""
        referee, rules = Referee(self.rules, self.before_deal), self.rules
        referee.deal(self.seals, self.order)
        keeps = sorted(zip(turns_to_pick(rules, self.before_deal), self.order, strict=True))
        for choice in [card for _, card in keeps[: self.picks]] + self.choices:
            if not referee.choose(choice):
                return None
            if referee.phase == SCORING:
                referee.advance()
        return referee.state


def turns_to_pick(rules, state):
    """For each place of `Story.order`, the step of the draft and the seat that picks."""
    packs = itertools.product(range(rules.players), range(rules.pack_size))
    return [(step, holder(rules, state, pack, step)) for pack, step in packs]


def decisions(variant, bots, seed):
    """Yields the run and the story before each choice in the draft, on the board and in the market."""
    phase = None
    for run in stepping(variant.with_rules({"victory.max_rounds": 2}), bots, seed=seed):
        rules, state, deal = run.rules, run.loop.state, run.loop.deal
        if state.phase == DEALING:
            before_deal = copy_of(state)
        elif phase == DEALING:
            order = deal.cards[: rules.players * rules.pack_size].tolist()
            story = Story(rules, before_deal, deal.seals[: deal.seal_count].tolist(), order, 0, [])
        elif phase == DRAFTING:
            order = list(story.order)
            place = turns_to_pick(rules, state).index(divmod(story.picks, rules.players))
            other = order.index(run.loop.last_choice, place)
            order[place], order[other] = order[other], order[place]
            story = replace(story, order=order, picks=story.picks + 1)
        elif phase in (PLACING, MARKET):
            story = replace(story, choices=[*story.choices, run.loop.last_choice])
        if (phase := state.phase) in (DRAFTING, PLACING, MARKET):
            yield run, story


def witnessed(rules, state):
    """What the player to move has seen that a deal could change: its packs and picks, and who gave up which card."""
    steps = range(state.lap + 1 if state.phase == DRAFTING else rules.pack_size)
    places = [place_of(rules, state.turn, step) for step in steps]
    return [each.tolist() for each in (state.packs[places], state.picks[places], state.played, state.shown_to_lack)]


def lookalike(story, chance, tries=12):
    """Found by swapping cards blindly, and keeping the swaps that the player cannot tell."""
    state = story.told()
    for _ in range(tries if story.order else 0):
        order = list(story.order)
        one, two = chance.randrange(len(order)), chance.randrange(len(order))
        order[one], order[two] = order[two], order[one]
        other = replace(story, order=order).told()
        if other is not None and witnessed(story.rules, other) == witnessed(story.rules, state):
            story, state = replace(story, order=order), other
    return state


def seen_in(rules, state):
    show_to(rules, state, state.turn, seen := new(State))
    return seen


def next_choice(run, state):
    loop = copy_of(run.loop)
    copy_into(loop.state, state)
    play(run.rules, loop, np.arange(1), run.rows, signal_of(stop_flag()))
    return loop.last_choice


@pytest.mark.parametrize("bot", slow_but([*EVERY_KIND, "casual"], "greedy", "expert"))
def test_where_two_tables_look_the_same_each_bot_chooses_the_same(bot):
    told_apart = Counter()

    @settings(max_examples=5)
    @given(variants(), st.integers(0, 999))
    @example(changed(EVERYTHING), 1)
    @example(load_variant("cheap_cards"), 2)
    @example(load_variant("standard"), 3)
    def check(variant, seed):
        chance = random.Random(seed)
        for run, story in itertools.islice(decisions(variant, bot, seed), seed % 5, None, 5):
            state, other = run.loop.state, lookalike(story, chance)
            told_apart[int(state.phase)] += bool((other.hands != state.hands).any())
            assert to_bytes(seen_in(run.rules, other)) == to_bytes(seen_in(run.rules, state))
            assert next_choice(run, other) == next_choice(run, state)

    check()
    assert min(told_apart[DRAFTING], told_apart[PLACING]) >= 8


def sampled(rules, state, seed):
    """The hands, and the picks behind them in the order of a `Story`."""
    knowledge, stream, sample = new(Knowledge), new(Stream), seen_in(rules, state)
    start(stream, seed)
    recall(rules, sample, state.turn, knowledge)
    resample(rules, sample, knowledge, stream)
    order = [int(knowledge.cards[place_of(rules, seat, step)]) for step, seat in turns_to_pick(rules, state)]
    return sample.hands, order


@settings(max_examples=sized(3, 20))
@given(variants(), st.integers(0, 999))
@example(KEPT_AND_ALTERNATE, 0)
@example(KEPT_AND_ALTERNATE, 1)
@example(changed(EVERYTHING), 2)
def test_a_sample_is_a_deal_that_the_player_could_not_tell_from_the_real_one(variant, seed):
    variant = variant.with_rules({"secret_plays": 0})  # a sample leaves a card that lies unseen in its player's hand
    turns = (each for each in decisions(variant, "random", seed) if each[0].loop.state.phase == PLACING)
    for run, story in itertools.islice(turns, seed % 4, None, 4):
        rules, state = run.rules, run.loop.state
        hands, order = sampled(rules, state, seed)
        assert sorted(order) == sorted(story.order)
        other = replace(story, order=order).told()
        assert other.hands.tolist() == hands.tolist()
        assert witnessed(rules, other) == witnessed(rules, state)


@pytest.mark.parametrize(("rules", "round_number"), [({}, 1), ({"draft": "alternate"}, 2)])
def test_the_cards_of_the_first_pack_go_to_the_three_others_evenly(rules, round_number):
    for run, story in decisions(changed(rules), "random", 3):
        state = run.loop.state
        if (state.phase, state.round_number) == (PLACING, round_number):
            passed_on = slice(4 * state.turn + 1, 4 * state.turn + 4)
            orders = Counter(tuple(sampled(run.rules, state, seed)[1][passed_on]) for seed in range(200))
            expected = set(itertools.permutations(story.order[passed_on]))
            break
    assert set(orders) == expected
    assert min(orders.values()) > 0.6 * 200 / len(orders)


def test_a_seat_that_a_courtesan_passed_over_is_not_dealt_that_card():
    equal_cards = {"draft": "none", "deck.neutral_values": [3, 3, 3, 3], "costs.all": [], "costs.courtesan": [0] * 8}
    checked = 0
    for seed in range(30):
        for run, _ in decisions(changed(equal_cards), "random", seed):
            state = run.loop.state
            if (state.shown_to_lack & state.unplayed).any():
                checked += 1
                assert not (sampled(run.rules, state, checked)[0] & state.shown_to_lack).any()
    assert checked > 10
