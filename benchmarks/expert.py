"""Can the expert be trusted?  python benchmarks/expert.py exploit | honesty | candidates | gifts | settled [WEIGHTS]

exploit     A copy trains in seat 1 against three frozen experts, and then plays them.
honesty     In each tenth of predicted chance, the share that went on to win.
candidates  How often the best of all legal moves is among those that the policy head has the expert judge.
gifts       How often it takes a gift and refuses a trap, under rules that it has neither trained on nor adapted to.
settled     How far the headline figures move when the whole table searches deeper, and with the file WEIGHTS, which
            `python -m intrigo_balance.bots.expert.train --seed 1 --out WEIGHTS` makes.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

from intrigo_balance import load_variant
from intrigo_balance.analysis.estimates import jackknife
from intrigo_balance.analysis.intervals import exact_share
from intrigo_balance.bots.expert import weights
from intrigo_balance.bots.expert.advice import Adviser
from intrigo_balance.bots.expert.making import new_mind
from intrigo_balance.bots.expert.trainer import Trainer
from intrigo_balance.bots.player import BuiltInBot, bind, stop_flag, take_seat
from intrigo_balance.catalog.bot_names import parse_bot
from intrigo_balance.catalog.metrics import HEADLINE
from intrigo_balance.native.record import copy_of
from intrigo_balance.records.notation import notation_of
from intrigo_balance.records.prompts import Prompt
from intrigo_balance.rules.referee import Referee
from intrigo_balance.rules.state import ASKING, OVER, PLACING
from intrigo_balance.simulation.batch import BatchResult, BatchRun, batch_of
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.settings import Settings

STANDARD = load_variant("standard")
VARIANTS = (STANDARD, load_variant("more_money"))
EXPERT = parse_bot("expert")
WRITTEN = {
    "reversed": {"strength": "5 - usual if usual else 0"},
    "toll": {"card_placed": "if card.slot.number % 2: pay(player, bank, 1)"},
    "double": {"room_won": "if seal and room.number < 6: player.points[seal] += 1"},
}
# The moment, and what a yes does. None is among the rules of `bots.expert.random_rules`, nor in the cookbook.
GIFTS = [
    ("round_start", "pay(bank, player, 1)"),
    ("round_end", "player.points[military] += 1"),
    ("card_hired", "pay(bank, player, 2)"),
    ("room_won", "pay(player.right, player, player.right.ducats)"),
]
TRAPS = [
    ("round_start", "pay(player, bank, player.ducats)"),
    ("round_end", "player.left.points[military] += 1"),
    ("card_hired", "for area in areas: player.points[area] = 0"),
    ("room_won", "pay(player, player.right, player.ducats)"),
]


def written(name, code):
    return STANDARD.with_rules({f"house_rules.{name}": {"says": "A rule.", **code}}, label=name)


def steps(variant, games):
    """Yields the loop of experts who have not adapted, after every step."""
    run = BatchRun(batch_of(Settings(seed=1).matchup(variant), range(games)))
    run.loop.stepping = True
    for _ in run.steps(stop_flag()):
        yield run.loop


def with_interval(events, trials):
    low, high = exact_share(events, trials)
    return f"{events / trials:.1%} ({100 * low:.1f} to {100 * high:.1f})"


def exploit(training_games=30_000, games=6_000):
    mind, frozen = new_mind(STANDARD, EXPERT, None), bind(STANDARD, EXPERT, None)
    mind.sight.is_adapted = mind.sight.tells_seats = True
    trainer = Trainer(mind, 1, 48)
    take_seat(trainer.play.rivals, STANDARD, EXPERT, frozen)
    while (progress := trainer.play.games / int(training_games)) < 1:
        trainer.play_batch(notation_of(STANDARD).rules, stop_flag())
        trainer.learn(1e-4 * (1.2 - progress), 300)
    copy = weights.pack_change(weights.numbers_of(mind.weights))
    for name, learned in (("The expert", None), ("The copy", copy)):
        batch = batch_of(Settings(seed=2).matchup(STANDARD), range(int(games)))
        run = BatchRun(replace(batch, learned=(learned, None, None, None)))
        for binding in run.bindings.values():
            binding.context.sight.tells_seats = True
        list(run.steps(stop_flag()))
        print(f"{name} wins {with_interval(run.loop.counters.tally.bot_wins[0], int(games))} in seat 1")


def honesty(games=3_000):
    """Every seat's chance, as the mover sees it, at one move in five."""
    for variant in VARIANTS:
        adviser, predicted, won, in_game = Adviser(variant), [], [], []
        for step, loop in enumerate(steps(variant, int(games))):
            if loop.state.phase == PLACING and step % 5 == 0:
                in_game.append(adviser.chances(loop.state, int(loop.state.turn)))
            elif loop.state.phase == OVER and in_game:
                predicted.append(np.ravel(in_game))
                won.append(np.tile(np.arange(variant.players) == loop.state.winner, len(in_game)))
                in_game = []
        predicted, won = np.concatenate(predicted), np.concatenate(won)
        tenths = np.minimum(predicted * 10, 9).astype(int)
        print(f"\n{variant.label}\n\n| Predicted | Mean | Won | Positions |\n|---|--:|--:|--:|")
        for tenth in range(10):
            some = tenths == tenth
            figures = f"{predicted[some].mean():.1%} | {won[some].mean():.1%} | {some.sum():,}"
            print(f"| {10 * tenth} to {10 * tenth + 10}% | {figures} |")


def candidates(games=40):
    """A move within half a point of the best counts as that."""
    for variant in (*VARIANTS, *(written(name, code) for name, code in WRITTEN.items())):
        adviser, bot, losses = Adviser(variant), BuiltInBot(variant, EXPERT, None, 0), []
        for loop in steps(variant, int(games)):
            if loop.state.phase == PLACING:
                chances = dict(adviser.best(loop.state, 10**6))
                losses.append(max(chances.values()) - chances[bot.choose(loop.state)])
        found = with_interval(int((np.array(losses) < 0.005).sum()), len(losses))
        print(f"{variant.label}: {found} of {len(losses):,} moves; the mean loss is {100 * np.mean(losses):.2f} points")


def gifts(games=60):
    """An answer counts only where it changes a purse or some points."""
    for wanted, offers in (("yes", GIFTS), ("no", TRAPS)):
        right = asked = 0
        for moment, effect in offers:
            code = f'if ask(player, "Do you?"):\n  {effect}'
            if moment.startswith("round"):
                code = "player = players[round % len(players)]\n" + code
            variant, before, answers = written("offer", {moment: code}), None, []
            for loop in steps(variant, int(games)):
                if before is not None and _matters(variant, before):
                    answers.append(Prompt(notation_of(variant), before).word(loop.last_choice) == wanted)
                before = copy_of(loop.state) if loop.state.phase == ASKING else None
            right, asked = right + sum(answers), asked + len(answers)
            print(f"{moment}, {effect}: {wanted} to {with_interval(sum(answers), len(answers))}")
        print(f"All {asked:,}: {wanted} to {with_interval(right, asked)}\n")


def _matters(variant, state):
    after = [Referee(notation_of(variant).rules, state) for _ in range(2)]
    for answer, referee in enumerate(after):
        referee.choose(answer)
    return len({each.state.purses.tobytes() + each.state.points.tobytes() for each in after}) > 1


def settled(fresh_weights=None, games=6_000):
    games = int(games)

    def figures(bots):
        """All on the same deals and in as many groups, so that their differences pair up."""
        matchups = [Settings(games=games, bots=bots).matchup(variant) for variant in VARIANTS]
        matchups = [replace(each, effort=replace(each.effort, games=games, patience=10**6)) for each in matchups]
        with Scheduler() as scheduler:
            standard, more_money = (
                scheduler.play(matchups) if weights.path == weights.SHIPPED else map(_afresh, matchups)
            )
        pairs = {metric: (jackknife(standard, metric), jackknife(more_money, metric)) for metric in HEADLINE}
        return {metric: (one, other, other - one) for metric, (one, other) in pairs.items()}

    usual, others = figures("expert"), {"`look`": figures("expert:look")}
    if fresh_weights:
        weights.path = Path(fresh_weights)
        others["Fresh weights"] = figures("expert")
    print(f"| Metric | Of | Margin | Figure | {' | '.join(others)} |\n|---|---|{'--:|' * (2 + len(others))}")
    for metric, three in usual.items():
        for place, name in enumerate((*(variant.label for variant in VARIANTS), "difference")):
            moves = [other[metric][place] - three[place] for other in others.values()]
            cells = [
                f"{each.value:+.3f} ±{each.half_width():.3f}{' **!**' * (abs(each.value) >= metric.margin)}"
                for each in moves
            ]
            print(f"| `{metric.name}` | {name} | {metric.margin} | {three[place].value:.3f} | {' | '.join(cells)} |")


def _afresh(matchup):
    """Past the cache, which knows only the shipped weights."""
    sample = Sample(matchup)
    for group in range(matchup.group_count):
        for deals in matchup.batches_of(group):
            sample.add(group, BatchResult.unpack(batch_of(matchup, deals).play(stop_flag())))
    return sample


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (exploit, honesty, candidates, gifts, settled)}
    if len(sys.argv) < 2 or sys.argv[1] not in jobs:
        sys.exit(__doc__)
    jobs[sys.argv[1]](*sys.argv[2:])
