"""What to take to the table: the ducats and parts to bring, and the time to allow."""

import math

from intrigo_balance.analysis.findings import Findings
from intrigo_balance.analysis.intervals import Interval
from intrigo_balance.catalog.metrics import SECONDS
from intrigo_balance.catalog.words import counted, listed
from intrigo_balance.reporting import words
from intrigo_balance.reporting.render.document import Block, Note, Paragraph
from intrigo_balance.variant import Variant, missing_parts

# Tables play up to a quarter faster or slower than ours, and casual players finish about a quarter sooner than experts.
_QUICKEST, _SLOWEST = 0.75 * 0.75, 1.25
_RARELY = 0.01

TIME_NOTE = Note(
    f"The minutes assume {SECONDS['turns']} seconds for a turn and {SECONDS['hires']} more for a hire, and in each "
    f"round {SECONDS['player_rounds']} for each player's draft and {SECONDS['rounds']} to refill and score. That makes "
    "the standard game of four about 45 minutes among experts. "
    "The range allows for tables a quarter quicker or slower, and for "
    "casual players, whose games end about a quarter sooner. Setting up and teaching come on top."
)


def what_to_bring(findings: Findings, box: Variant, needed: Interval) -> list[Block]:
    """`needed` are the ducats with which the bank would hardly ever run dry."""
    parts = lacking_parts(findings.ours.matchup.variant, box) or [Paragraph("The box has them all.", "Parts.")]
    return [ducats(findings, box, needed), *parts, _minutes(findings)]


def lacking_parts(variant: Variant, box: Variant, is_named: bool = False) -> list[Block]:
    lacking, lead = missing_parts(variant, box), f"Parts for {variant.label}." if is_named else "Parts."
    return [Paragraph(f"The box lacks {listed(lacking)}.", lead)] if lacking else []


def ducats(findings: Findings, box: Variant, needed: Interval) -> Block:
    bank, in_box, dry = findings.ours.matchup.variant.money.bank, box.money.bank, findings["bank_ran_dry"]
    if bank == 0 or not (findings["ducats_from_bank"].figure.estimate > 0 or dry.figure.estimate > 0):
        return Paragraph("This game needs none.", "Ducats.")
    if not findings.spends_ducats:
        return Paragraph(
            f"Bring {bank if isinstance(bank, int) else int(needed.estimate):,}. Nobody ever spends one.", "Ducats."
        )
    enough, doubt = int(needed.estimate), "" if math.isfinite(needed.high) else " These games are too few to be sure."
    more = f", {enough - in_box:,} more than the box holds" if isinstance(in_box, int) and enough > in_box else ""
    text = f"Bring {enough:,}{more}: enough for 99% of games."
    if isinstance(bank, int) and dry.figure.estimate > _RARELY:
        short = f"runs dry in {words.both(dry)[0]} of games, and then pays what it has."
        if bank == in_box and enough > bank:
            text += f" With {bank:,}, the bank {short}"
        else:  # the size of the bank is one of the house rules
            text = f"Bring {bank:,}. That bank {short}" + f" {enough:,} would do for 99%." * (enough > bank)
    elif isinstance(bank, int) and enough < bank and not more:
        text = (
            f"Bring {min(bank, in_box) if isinstance(in_box, int) else bank:,}; 99% of games need at most {enough:,}."
        )
    return Paragraph(text + doubt, "Ducats.")


def _minutes(findings: Findings) -> Block:
    mean = findings["minutes"].figure.estimate
    step = 5 if mean >= 15 else 1
    low, high = (max(1, round(mean * pace / step)) * step for pace in (_QUICKEST, _SLOWEST))
    stops = ", stopping at the round limit" if findings["unfinished"].figure.estimate > 0.5 else ""
    about = counted(max(1, round(mean)), "minute")
    return Paragraph(f"About {about}{stops}: {low:,} for a quick table, {high:,} for a slow one.", "Time.")
