"""What to take to the table: the rules to read out, the ducats and parts to bring, and the time to allow."""

import math

from intrigo_balance.analysis.by_skill import CasualTables
from intrigo_balance.analysis.intervals import Interval
from intrigo_balance.catalog.metrics import METRICS, SECONDS
from intrigo_balance.reporting.findings import Finding
from intrigo_balance.reporting.overview import figure, value
from intrigo_balance.reporting.render.document import Block, Bullets, Heading, Note, Paragraph
from intrigo_balance.reporting.whom import Whom
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.variant import Variant, describe_changes, missing_parts
from intrigo_balance.variant.wording import counted, listed

# Tables play up to a quarter faster or slower than ours, and casual players finish up to a tenth sooner.
_QUICKEST, _SLOWEST = 0.75 * 0.9, 1.25
_RARELY = 0.01

TIME_NOTE = Note(
    f"The minutes assume {SECONDS['turns']} seconds for a turn and {SECONDS['hires']} more for a hire, and in each "
    f"round {SECONDS['player_rounds']} for each player's draft and {SECONDS['rounds']} to refill and score. That makes "
    "the standard game of four about 45 minutes, and less among experts. "
    "The range allows for tables a quarter quicker or slower, and for "
    "casual players, whose games end up to a tenth sooner. Setting up and teaching come on top."
)


def take_to_the_table(
    sample: Sample, box: Variant, needed: Interval, casual: CasualTables | None = None
) -> list[Block]:
    """`needed` are the ducats with which the bank would hardly ever run dry."""
    variant = sample.matchup.variant
    changes = describe_changes(variant, box)
    return [
        Heading("Take this to the table"),
        Bullets(changes) if changes else Paragraph("These are the standard rules, with nothing changed."),
        Paragraph(ducats(sample, box, needed, casual), "Ducats."),
        Paragraph(parts(variant, box), "Parts."),
        Paragraph(minutes(sample), "Time."),
    ]


def parts(variant: Variant, box: Variant) -> str:
    lacking = missing_parts(variant, box)
    return f"The box lacks {listed(lacking)}." if lacking else "The box has every card, room and seal."


def ducats(sample: Sample, box: Variant, needed: Interval, casual: CasualTables | None = None) -> str:
    bank, in_box = sample.matchup.variant.money.bank, box.money.bank
    doubt = "" if math.isfinite(needed.high) else " These games are too few to be sure of that."
    if not value(sample, "ducats_from_bank") > 0 and not value(sample, "bank_ran_dry") > 0:
        return "This game needs none."
    if bank == 0:
        return "The bank is empty, so this game needs none."
    if value(sample, "bank_ran_dry") > _RARELY:
        dry = Whom(sample, casual).figure(_running_dry).text
        if not isinstance(bank, int) or needed.estimate <= bank:
            return dry
        return f"{dry} To pay everyone in full in 99% of games, bring {needed.estimate:,.0f}.{doubt}"
    bring = int(needed.estimate)
    if isinstance(in_box, int) and bring > in_box:
        return f"Bring {bring:,}, {bring - in_box:,} more than the box holds: enough for 99% of games.{doubt}"
    return f"The box has enough: 99% of games need at most {bring:,}.{doubt}"


def _running_dry(sample: Sample) -> Finding:
    metric, bank = METRICS["bank_ran_dry"], sample.matchup.variant.money.bank
    return Finding(
        metric, f"The bank of {bank:,} runs dry in {figure(sample, metric)} of games, and then pays what it has."
    )


def minutes(sample: Sample) -> str:
    mean = value(sample, "minutes")
    step = 5 if mean >= 15 else 1
    low, high = (max(1, round(mean * pace / step)) * step for pace in (_QUICKEST, _SLOWEST))
    stops = ", stopping at the round limit" if value(sample, "unfinished") > 0.5 else ""
    about = counted(max(1, round(mean)), "minute")
    return f"About {about}{stops}: {low:,} for a quick table, {high:,} for a slow one."
