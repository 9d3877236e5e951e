"""The report of `cards`: what each pile is worth, what else is, and on request even prices."""

from intrigo_balance.analysis.comparison import compare_pairs
from intrigo_balance.reporting.cards import piles, prices, worth
from intrigo_balance.reporting.frames import comparison_frame, summary_frame
from intrigo_balance.reporting.parts import BOTS_NOTE, about, cautions, run_json, subtitle
from intrigo_balance.reporting.render.document import Block, Bullets, Heading, Note, Report
from intrigo_balance.studies.cards import Cards
from intrigo_balance.studies.shares import fair_share
from intrigo_balance.variant import describe_changes


def cards_report(cards: Cards) -> Report:
    ours, baseline, evened = cards.ours, cards.baseline, cards.even_prices
    plain = [trials.plain for trials in cards.both]
    experiments = [sample for trials in cards.both for sample in trials.played.values()]
    repriced = [step.sample for walk in (evened.walks if evened else []) for step in walk.steps[1:]]
    # One experiment speaks for each set of rules, or a caution would come once for each of them.
    speakers = [next(iter(trials.played.values()), trials.plain) for trials in cards.both]

    opening: list[Block] = []
    if baseline and (changes := describe_changes(ours.variant, baseline.variant)):
        opening += [Heading(f"What differs from {baseline.variant.label}"), Bullets(changes)]
    opening += cautions(cards.settings, speakers + repriced)
    points = Note(
        "Pts are percentage points of the games that had a winner. "
        f"A fair share under {ours.variant.label} is {fair_share(ours.plain):.0%}."
    )
    of_piles: list[Block] = [Heading("What the cards are worth"), Bullets(piles.findings(cards))]
    of_rest: list[Block] = [Heading("What else is worth having"), Bullets(worth.findings(cards))]
    blocks = [*opening, *of_piles, *of_rest, points, *piles.section(cards), *worth.section(cards)]
    summary = [*opening, *of_piles, *piles.brief_table(ours), *of_rest]
    tables = {"summary.csv": summary_frame(plain), "cards.csv": piles.frame(cards), "worth.csv": worth.frame(cards)}
    if baseline:
        tables["comparison.csv"] = comparison_frame(compare_pairs([(ours.plain, baseline.plain)])[0])
    if evened:
        blocks += prices.section(evened)
        summary += prices.section(evened, brief=True)
        tables["even_prices.csv"] = prices.frame(evened, ours.variant.label)

    chosen = {"baseline": baseline.variant.label if baseline else None, "even_prices": evened is not None}
    return Report(
        f"What things are worth: {ours.variant.name}",
        subtitle(cards.settings, plain + experiments, "experiment"),
        [*blocks, *about(plain)],
        [*summary, points, BOTS_NOTE],
        tables,
        {"run.json": run_json("cards", cards.settings, plain + experiments + repriced, chosen)},
    )
