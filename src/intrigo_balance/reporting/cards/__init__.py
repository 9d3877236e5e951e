"""The report of `cards`: what each pile is worth, what else is, how the experts play, and on request even prices."""

from intrigo_balance.analysis.comparison import compare_pairs
from intrigo_balance.catalog.words import counted
from intrigo_balance.reporting.cards import piles, prices, worth
from intrigo_balance.reporting.cards.habits import Habits
from intrigo_balance.reporting.focus import focused
from intrigo_balance.reporting.frames import comparison_frame, run_json, summary_frame
from intrigo_balance.reporting.render.document import Block, Bullets, Heading, Note, Report, Verdict, fullest
from intrigo_balance.reporting.scorecard import MOST_WORDS, first_screen
from intrigo_balance.reporting.small_print import about, cautions, subtitle, the_rules
from intrigo_balance.reporting.verdict import no_verdict
from intrigo_balance.studies.cards import Cards
from intrigo_balance.studies.compare import Comparison
from intrigo_balance.studies.shares import fair_share
from intrigo_balance.variant import load_variant

_MOST_FINDINGS = 5


def cards_report(cards: Cards) -> Report:
    ours, baseline, evened = cards.ours, cards.baseline, cards.even_prices
    plain = [trials.plain for trials in cards.both]
    experiments = [sample for trials in cards.both for sample in trials.played.values()]
    repriced = [step.sample for walk in (evened.walks if evened else []) for step in walk.steps[1:]]
    # One experiment speaks for each set of rules, or a caution would come once for each of them.
    speakers = [next(iter(trials.played.values()), trials.plain) for trials in cards.both]

    verdict, of_piles = piles.findings(cards)
    habits = Habits(cards)
    told = [
        *(prices.beyond_mending(evened) if evened else []),
        *of_piles,
        *([] if cards.only else worth.findings(cards)),
    ]
    lead = [
        no_verdict(ours.plain) if ours.plain.upset else Verdict(verdict),
        *cautions(cards.settings, speakers + repriced),
    ]
    rules = [Heading("The rules"), *the_rules(ours.variant, baseline.variant if baseline else load_variant("standard"))]
    findings: list[Block] = [Heading("What things are worth"), Bullets(told[:_MOST_FINDINGS], numbered=True)]
    even = prices.section(evened, brief=True) if evened else []
    points = Note(
        "Wins in 100 are of the games that had a winner. "
        f"A fair share under {ours.variant.label} is {100 * fair_share(ours.plain):.0f} in 100."
    )
    more = told[_MOST_FINDINGS:]
    blocks = [*lead, *rules, *findings, points, *habits.section(), *piles.section(cards)]
    blocks += [Bullets(more)] if cards.only else worth.section(cards, more)
    table = [*piles.brief_table(ours), points]
    drafts = ([*lead, *table, Bullets(told[:most], numbered=True), *even] for most in range(len(told), -1, -1))
    tables = {"summary.csv": summary_frame(plain), "cards.csv": piles.frame(cards)}
    tables |= ({} if cards.only else {"worth.csv": worth.frame(cards)}) | habits.tables()
    changes = compare_pairs([(ours.plain, baseline.plain)], focus=cards.settings.focus) if baseline else []
    if baseline:
        tables["comparison.csv"] = comparison_frame(changes[0])
    if evened:
        blocks += prices.section(evened)
        tables["even_prices.csv"] = prices.frame(evened, ours.variant.label)

    played = subtitle(cards.settings, plain + experiments, "experiment")
    if cards.only:
        played = played.replace(counted(plain[0].matchup.games, "game"), counted(experiments[0].matchup.games, "game"))
    elif (fewest := min(sample.matchup.games for sample in plain + experiments)) < plain[0].matchup.games / 2:
        played += f"; {fewest:,} for those with large effects"
    chosen = {"baseline": baseline.variant.label if baseline else None, "even_prices": evened is not None}
    report = Report(
        f"What things are worth: {ours.variant.name}",
        played,
        [*blocks, *about(plain)],
        first_screen(fullest(drafts, MOST_WORDS), piles.advice(ours), habits.brief()),
        tables,
        {"run.json": run_json("cards", cards.settings, plain + experiments + repriced, {**chosen, "only": cards.only})},
    )
    return focused(report, Comparison(cards.settings, [ours.plain], baseline.plain if baseline else None, changes, []))
