"""What to take to the table: the rules to read out, the ducats and parts to bring, and the time to allow."""

import math

from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.catalog.metrics import METRICS
from intrigo_balance.reporting.numbers import rough
from intrigo_balance.reporting.render.document import Block, Bullets, Heading, Paragraph
from intrigo_balance.studies.run import Run
from intrigo_balance.variant import changed_keys, describe_changes, missing_parts
from intrigo_balance.variant.wording import listed

STANDARD_MINUTES = 45


def take_to_the_table(run: Run) -> list[Block]:
    variant = run.sample.matchup.variant
    changes, lacking = describe_changes(variant, run.box), missing_parts(variant, run.box)
    return [
        Heading("Take this to the table"),
        Bullets(changes) if changes else Paragraph("These are the standard rules, with nothing changed."),
        Paragraph(_ducats(run), "Ducats."),
        Paragraph(
            f"The box lacks {listed(lacking)}." if lacking else "The box has every card, room and seal.",
            "Parts.",
        ),
        Paragraph(_minutes(run), "Time."),
    ]


def _ducats(run: Run) -> str:
    needed, bank, in_box = run.ducats_needed, run.sample.matchup.variant.money.bank, run.box.money.bank
    bring = int(needed.estimate)
    span = f"{needed.low:,.0f} to {needed.high:,.0f}" if math.isfinite(needed.high) else "too few games to be sure"
    enough = "enough for 99% of games" + ("" if needed.low == needed.high else f" ({span})")
    dry = estimate(run.sample, "bank_ran_dry").estimate
    if isinstance(bank, int) and bring > bank:
        return (
            f"The bank of {bank:,} runs dry in {rough(dry, METRICS['bank_ran_dry'])} of games, and then pays what it "
            f"has. To pay everyone in full, bring {bring:,}: that is {enough}."
        )
    if isinstance(in_box, int) and bring > in_box:
        return f"Bring {bring:,}, which is {enough}. That is {bring - in_box:,} more than the box holds."
    return f"Bring {bring:,}, which is {enough}. The box holds that many."


def _minutes(run: Run) -> str:
    """Minutes go by turns, since rounds are shorter with fewer players."""
    if not changed_keys(run.sample.matchup.variant, run.box):
        return f"We take this game to last {STANDARD_MINUTES} minutes."
    ours, theirs = estimate(run.sample, "turns"), estimate(run.standard, "turns")
    minutes = STANDARD_MINUTES * ours.estimate / theirs.estimate
    doubt = minutes * math.hypot(*((each.high - each.estimate) / each.estimate for each in (ours, theirs)))
    longer = round(minutes - STANDARD_MINUTES)
    give = f"give or take {math.ceil(doubt)}" if math.isfinite(doubt) else "from too few games to be sure"
    table = "" if run.sample.matchup.variant.players == run.box.players else f"{run.box.players}-player "
    length = f"About {minutes:.0f} minutes ({give}), taking the standard {table}game as {STANDARD_MINUTES}"
    if run.sample.counter("finished").sum() < run.sample.matchup.games / 2:
        length += " and stopping at the round limit"
    change = "no clear change"
    if abs(longer) > doubt + 0.5:
        change = f"roughly {abs(longer)} {'longer' if longer > 0 else 'shorter'}"
    baseline = run.comparison.baseline
    if baseline is None or baseline is run.standard:
        return f"{length}: {change}."
    theirs_too = STANDARD_MINUTES * estimate(baseline, "turns").estimate / theirs.estimate
    return f"{length}: {change}. The baseline takes about {theirs_too:.0f}."
