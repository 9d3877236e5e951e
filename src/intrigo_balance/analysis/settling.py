"""Whether training had come to rest."""

from typing import Any

import numpy as np

from intrigo_balance.analysis.intervals import Jackknife
from intrigo_balance.simulation.sample import Sample

_DRIFT = 0.05  # between the last two passes
_ALPHA = 0.01


def training_doubt(sample: Sample) -> str | None:
    """Why the bots may not have learned these rules, or None."""
    return next(filter(None, map(_doubt, sample.training.values())), None)


def _doubt(passes: Any) -> str | None:
    """`passes` holds the `LastPasses` of each group."""
    if 2 * passes.still_gaining.sum() > len(passes):
        return "the bots were still getting better when their training time ran out"
    if passes.finished[:, 1].sum() < passes.games[:, 1].sum() / 2:
        return "most training games had no winner, so the bots learned from who came nearest"
    for what, count, per in (
        ("game length", passes.rounds, passes.games),
        ("hiring", passes.hires, passes.rounds),
    ):
        before, last = (Jackknife.of(np.divide, passes.games[:, 1], count[:, at], per[:, at]) for at in (0, 1))
        drift = (last - before).interval(_ALPHA)
        if abs(drift.estimate) > _DRIFT * max(last.value, before.value) and drift.low * drift.high > 0:
            return f"{what} still moved by {abs(drift.estimate) / max(last.value, before.value):.0%} in the last pass"
    return None
