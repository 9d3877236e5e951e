"""Even prices."""

import math

from pandas import DataFrame

from intrigo_balance.analysis.intervals import UNKNOWN
from intrigo_balance.catalog.words import counted
from intrigo_balance.reporting.figures import series
from intrigo_balance.reporting.numbers import signed_with_interval
from intrigo_balance.reporting.render.document import Block, Bullets, Cell, Chart, Heading, Note, Paragraph, Table
from intrigo_balance.reporting.render.plots import Lines
from intrigo_balance.studies.even_prices import FARTHEST_SHIFT, RARE_HIRES, EvenPrices, Step, Walk
from intrigo_balance.studies.shares import SHARE, loss

_KEY = Note(
    f"Even: the loss is within {100 * SHARE.margin:.0f} wins in 100 of the median, with its whole interval. "
    "Unclear: it can't be told from the median, but the interval is wider than that. Nearest: whole ducats step over "
    f"the median. None in range: no shift of up to {FARTHEST_SHIFT} ducats reached it, and the row shows the closest. "
    f"No price is even at which the table hires the card less than once in {1 / RARE_HIRES:.0f} games."
)
_METHOD = Paragraph(
    "One pile at a time, all its prices were moved a ducat at a time, never below 0, with the bots checked at each "
    "step, until its loss passed the median under the unchanged rules. Piles stand in for each other, so changing "
    "several at once can do something else: try the new prices with cards again."
)


def section(evened: EvenPrices, brief: bool = False) -> list[Block]:
    heading = Heading("Even prices", folded=True)
    if math.isnan(evened.median):
        why = "no game had a winner" if evened.walks else "there are no influence cards"
        return [heading, Paragraph(f"There are no prices to even out: {why}.")]
    is_any_dearer = any(max(walk.steps[0].prices) > walk.ceiling for walk in evened.walks)
    aim = Paragraph(
        f"Going without the median pile costs {100 * evened.median:z.1f} wins in 100. "
        "Of the prices tried for each pile, these came closest to that. None was raised above "
        f"{counted(evened.walks[0].ceiling, 'ducat')}, which is all that a player has to spend in an average game."
        + " A cut in a price that was higher starts from there."
        * is_any_dearer
    )
    table = Table(
        ["Card", "Shift", "Prices", "Loss beyond the median", "Outcome"], list(map(_row, evened.walks)), "lrlrl"
    )
    beyond = beyond_mending(evened)
    blocks: list[Block] = [heading, aim, table, *([Bullets(beyond)] if beyond else []), _KEY]
    return blocks if brief else [*blocks, _METHOD, *_chart(evened)]


def beyond_mending(evened: EvenPrices) -> list[str]:
    def why(walk: Walk) -> str:
        if walk.steps[0].side > 0:
            return f"it is too strong even at {counted(min(walk.steps[-1].prices), 'ducat')}"
        return f"even when free it is {'rarely hired' if walk.steps[-1].is_idle else 'missed less than the others'}"

    return [
        f"No price mends the {walk.card}: {why(walk)}. It needs another power."
        for walk in evened.walks
        if walk.needs_another_power
    ]


def _prices(step: Step) -> str:
    return " ".join(map(str, step.prices))


def _row(walk: Walk) -> list[str | Cell]:
    step = walk.nearest
    shift = f"{step.shift:+}" if step.shift else "0"
    return [
        walk.card.capitalize(),
        shift,
        _prices(step),
        signed_with_interval(step.over_median, SHARE),
        Cell(verdict="needs another power" if walk.needs_another_power else walk.outcome),
    ]


def _chart(evened: EvenPrices) -> list[Block]:
    shifts = sorted({step.shift for walk in evened.walks for step in walk.steps})
    drawn = []
    for walk in evened.walks:
        if losses := {step.shift: loss(step.sample) for step in walk.steps if walk.steps[1:]}:
            drawn.append(series(walk.card.capitalize(), (losses.get(shift, UNKNOWN) for shift in shifts)))
    lines = Lines(
        shifts, drawn, "Ducats added to each price", "Share of games lost", True, evened.median, "median pile"
    )
    return [Chart("even_prices", "What going without a pile costs at other prices", lines)] if drawn else []


def frame(evened: EvenPrices, label: str) -> DataFrame:
    columns = [
        "variant", "card", "shift", "prices", "estimate", "low", "high", "median", "gap", "gap_low", "gap_high",
        "outcome", "rare", "needs_another_power",
    ]  # fmt: skip
    rows = []
    for walk in evened.walks:
        for step in walk.steps:
            lost, gap = loss(step.sample), step.over_median
            rows.append(
                (
                    label, walk.card, step.shift, _prices(step), lost.estimate, lost.low, lost.high, evened.median,
                    gap.estimate, gap.low, gap.high, walk.outcome if step is walk.nearest else "", step.is_rare,
                    walk.needs_another_power,
                )
            )  # fmt: skip
    return DataFrame(rows, columns=columns)
