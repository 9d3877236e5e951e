"""Even prices."""

import math

from pandas import DataFrame

from intrigo_balance.analysis.intervals import UNKNOWN
from intrigo_balance.reporting.cards.piles import points
from intrigo_balance.reporting.parts import series
from intrigo_balance.reporting.render.document import Block, Chart, Heading, Lines, Note, Paragraph, Table
from intrigo_balance.studies.even_prices import FARTHEST_SHIFT, EvenPrices, Step, Walk
from intrigo_balance.studies.shares import SHARE, loss

_KEY = Note(
    f"Even: the loss is within {100 * SHARE.margin:.0f} pts of the median, with its whole interval. Unclear: it "
    "can't be told from the median, but the interval is wider than that. Nearest: whole ducats step over the "
    f"median. None in range: no shift of up to {FARTHEST_SHIFT} ducats reached it, and the row shows the closest."
)
_METHOD = Paragraph(
    "One pile at a time, all its prices were moved a ducat at a time, never below 0, with new bots trained at each "
    "step, until its loss passed the median under the unchanged rules. Piles stand in for each other, so changing "
    "several at once can do something else: try the new prices with cards again."
)


def section(evened: EvenPrices, brief: bool = False) -> list[Block]:
    heading = Heading("Even prices")
    if math.isnan(evened.median):
        why = "no game had a winner" if evened.walks else "there are no influence cards"
        return [heading, Paragraph(f"There are no prices to even out: {why}.")]
    aim = Paragraph(
        f"Going without the median pile costs {100 * evened.median:z.1f} pts. "
        "Of the prices tried for each pile, these came closest to that."
    )
    table = Table(["Card", "Shift", "Prices", "Lost without it", "Outcome"], list(map(_row, evened.walks)), "lrlrl")
    return [heading, aim, table, _KEY] if brief else [heading, aim, table, _KEY, _METHOD, *_chart(evened)]


def _prices(step: Step) -> str:
    return " ".join(map(str, step.prices))


def _row(walk: Walk) -> list[str]:
    step = walk.nearest
    shift = f"{step.shift:+}" if step.shift else "0"
    return [walk.card.capitalize(), shift, _prices(step), points(loss(step.sample)), walk.outcome]


def _chart(evened: EvenPrices) -> list[Block]:
    shifts = sorted({step.shift for walk in evened.walks for step in walk.steps})
    drawn = []
    for walk in evened.walks:
        if losses := {step.shift: loss(step.sample) for step in walk.steps if walk.steps[1:]}:
            drawn.append(series(walk.card.capitalize(), (losses.get(shift, UNKNOWN) for shift in shifts)))
    lines = Lines(shifts, drawn, "Ducats added to each price", "Win share lost", True, evened.median, "median pile")
    return [Chart("even_prices", "What going without a pile costs at other prices", lines)] if drawn else []


def frame(evened: EvenPrices, label: str) -> DataFrame:
    columns = [
        "variant", "card", "shift", "prices", "estimate", "low", "high", "median", "gap", "gap_low", "gap_high",
        "outcome",
    ]  # fmt: skip
    rows = []
    for walk in evened.walks:
        for step in walk.steps:
            lost, gap = loss(step.sample), step.over_median
            rows.append(
                (
                    label, walk.card, step.shift, _prices(step), lost.estimate, lost.low, lost.high, evened.median,
                    gap.estimate, gap.low, gap.high, walk.outcome if step is walk.nearest else "",
                )
            )  # fmt: skip
    return DataFrame(rows, columns=columns)
