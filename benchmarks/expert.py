"""Can the expert be trusted?  python benchmarks/expert.py exploit | honesty | pruner | settled [WEIGHTS]

exploit  A copy trains against three frozen experts, and then plays them.
honesty  In each tenth of predicted chance, the share that went on to win.
pruner   How often the best of all legal moves is not among those that the bot judged.
settled  How far the headline figures move with `look`, with four times the adapting, and with the file WEIGHTS, which
         `python -m intrigo_balance.bots.expert.train --seed 1 --out WEIGHTS` makes.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

from intrigo_balance import load_variant
from intrigo_balance.analysis.estimates import jackknife
from intrigo_balance.analysis.intervals import exact_share
from intrigo_balance.bots.expert import adapting, weights
from intrigo_balance.bots.expert.advice import Adviser
from intrigo_balance.bots.expert.making import new_mind
from intrigo_balance.bots.expert.trainer import Trainer
from intrigo_balance.bots.player import bind, stop_flag
from intrigo_balance.catalog.bots import parse_bot
from intrigo_balance.catalog.metrics import HEADLINE
from intrigo_balance.rules.state import OVER, PLACING
from intrigo_balance.simulation.batch import BatchResult, BatchRun, batch_of
from intrigo_balance.simulation.loop import COIN_QUESTION_SHARE
from intrigo_balance.simulation.scheduler import Scheduler
from intrigo_balance.studies.settings import Settings

VARIANTS = ("standard", "more_money")
EXPERT = parse_bot("expert")


def adapted(variant):
    with Scheduler() as scheduler:
        return scheduler.learned(Settings().matchup(variant), 0)


def steps(variant, games):
    """Yields the table and the experts' mind after every step."""
    run = BatchRun(batch_of(Settings(seed=1).matchup(variant), range(games), adapted(variant)))
    run.loop.stepping = True
    (binding,) = run.bindings.values()
    for _ in run.steps(stop_flag()):
        yield run.loop, binding.context


def exploit(training_games=50_000, deals=2_500):
    for variant in map(load_variant, VARIANTS):
        frozen = adapted(variant)["expert"]
        trainer, rivals = Trainer(new_mind(variant, EXPERT, frozen), 1, 48), bind(variant, EXPERT, frozen)
        trainer.seat(variant, rivals)
        while (progress := trainer.play.games / training_games) < 1:
            trainer.play_lot(stop_flag())
            trainer.learn(1e-4 * (1.2 - progress), 300)
        copy = weights.pack_change(weights.numbers_of(trainer.mind.weights))
        batch = batch_of(Settings(seed=2).matchup(variant), range(deals), {})
        batch = replace(batch, learned=(copy, *[frozen] * (variant.players - 1)), rotations=variant.players)
        tally = BatchResult.unpack(batch.play(stop_flag())).tally
        low, high = exact_share(tally.bot_wins[0], tally.games)
        print(f"{variant.label}: the copy wins {tally.bot_wins[0] / tally.games:.1%} ({low:.1%} to {high:.1%})")


def honesty(games=6_000):
    """Every seat's chance, as the player who has just chosen sees it."""
    for variant in map(load_variant, VARIANTS):
        predicted, won, in_game, last = [], [], [], None
        for loop, mind in steps(variant, games):
            # In some games each move is asked for again with the coins hidden, which overwrites the verdict.
            if mind.outcomes.decision != last and loop.game % COIN_QUESTION_SHARE:
                in_game.append(mind.verdict.chances[: variant.players].copy())
            last = mind.outcomes.decision
            if loop.state.phase == OVER and in_game:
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


def pruner(games=150):
    for variant in map(load_variant, VARIANTS):
        adviser, losses, chances = Adviser(variant, adapted(variant)["expert"]), [], None
        for loop, _ in steps(variant, games):
            if chances:
                losses.append(max(chances.values()) - chances[loop.last_choice])
            chances = dict(adviser.best(loop.state, 10**6)) if loop.state.phase == PLACING else None
        print(
            f"{variant.label}: of {len(losses):,} moves, {np.mean(np.array(losses) > 0.01):.1%} lose over one point of "
            f"winning chance against the best of all legal moves; the mean loss is {100 * np.mean(losses):.2f} points"
        )


def settled(fresh_weights=None, games=12_000):
    def figures(bots="expert"):
        """All on the same deals and in as many groups, so that their differences pair up."""
        matchups = [Settings(games=games, bots=bots).matchup(load_variant(name)) for name in VARIANTS]
        matchups = [replace(each, effort=replace(each.effort, games=games, patience=10**6)) for each in matchups]
        with Scheduler() as scheduler:
            standard, more_money = scheduler.play(matchups)
        pairs = {metric: (jackknife(standard, metric), jackknife(more_money, metric)) for metric in HEADLINE}
        return {metric: (one, other, other - one) for metric, (one, other) in pairs.items()}

    usual, others = figures(), {"`look`": figures("expert:look")}
    passes = adapting.PASSES["normal"]
    adapting.PASSES["normal"] = tuple(4 * lots for lots in passes)
    others["4 × adapting"] = figures()
    adapting.PASSES["normal"] = passes
    if fresh_weights:
        weights.path = Path(fresh_weights)
        others["Fresh weights"] = figures()
    print(f"| Metric | Of | Margin | Figure | {' | '.join(others)} |\n|---|---|{'--:|' * (2 + len(others))}")
    for metric, three in usual.items():
        for place, name in enumerate((*VARIANTS, "difference")):
            moves = [other[metric][place] - three[place] for other in others.values()]
            cells = [
                f"{each.value:+.3f} ±{each.half_width():.3f}{' **!**' * (abs(each.value) >= metric.margin)}"
                for each in moves
            ]
            print(f"| `{metric.name}` | {name} | {metric.margin} | {three[place].value:.3f} | {' | '.join(cells)} |")


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (exploit, honesty, pruner, settled)}
    if len(sys.argv) < 2 or sys.argv[1] not in jobs:
        sys.exit(__doc__)
    jobs[sys.argv[1]](*sys.argv[2:])
