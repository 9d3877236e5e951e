"""The report of `strategy`: one page on how to win."""

from collections.abc import Sequence
from dataclasses import astuple

from pandas import DataFrame

from intrigo_balance.analysis.caveats import remedy
from intrigo_balance.catalog.words import counted
from intrigo_balance.reporting import words
from intrigo_balance.reporting.cards.habits import AIMED_AT, FEWEST_HIRES, WHOSE
from intrigo_balance.reporting.frames import run_json, summary_frame
from intrigo_balance.reporting.numbers import rough, with_interval
from intrigo_balance.reporting.render.document import (
    Block,
    Cell,
    Heading,
    Note,
    Paragraph,
    Report,
    Table,
    Verdict,
    fullest,
)
from intrigo_balance.reporting.scorecard import MOST_WORDS
from intrigo_balance.reporting.small_print import about, cautions, players_text, subtitle, the_rules
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.studies.habits import hiring
from intrigo_balance.studies.shares import SHARE, fair_share
from intrigo_balance.studies.strategy import PLAN, Advice, Experiment, Strategy
from intrigo_balance.variant import Variant

_TOPICS = {
    "draft": "What to keep",
    "rooms": "Which rooms to fight for",
    "hiring": "What to hire",
    "saving": "When to save, and when to spend",
    PLAN: "Simple plans",
}
_WORDS = {
    "draft=random": "Draft with care",
    "money=0": "Fight for coin rooms too",
    "money=3": "Put seals before ducats",
    "rivals=even": "Block whoever is ahead",
    "hires=at_once": "Save: don't hire just because you can",
    "hires=after_saving": "Don't hoard through the first two rounds",
    "hires=early": "Keep ducats for the second half of a round",
    "hires=late": "Be ready to hire early in a round",
    "goal=same_area": "always going for one area",
    "goal=different_areas": "always going for different areas",
    "goal=total_points": "always going for total points",
    "goal=pattern": "always going for the pattern",
    "ban=all": "never hiring",
}
_INSTEAD = {
    "draft=random": "keeping any card",
    "money=0": "caring nothing for ducats",
    "money=3": "valuing ducats at three times their worth",
    "rivals=even": "treating all rivals alike",
    "hires=at_once": "hiring whenever you can pay",
    "hires=after_saving": "never hiring before round 3",
    "hires=early": "never hiring then",
    "hires=late": "never hiring in the first half",
}


def strategy_report(strategy: Strategy, box: Variant) -> Report:
    plain, variant = strategy.plain, strategy.plain.matchup.variant
    ranked = sorted(strategy.experiments, key=lambda each: -each.cost.estimate)
    plans = [each for each in reversed(ranked) if each.advice.topic == PLAN]
    advice = [each for each in ranked if each.advice.topic != PLAN]
    sound = [each for each in advice if each.verdict == "costs" and not plain.upset]
    lead: list[Block] = [_verdict(plain, plans, sound), *cautions(strategy.settings, [plain])]
    key = Note(
        f"Wins in 100 that one player loses by it, at a table of {players_text(plain.matchup.bots)} who play freely. "
        f"A fair share is {100 * fair_share(plain):.0f}."
    )
    blocks = [*lead, *_table(sound, "Ignoring it costs", plain), key, *_the_rest(advice)]
    blocks += [Heading("Does a simple plan do as well?"), *_table(plans, "It costs")] if plans else []
    blocks += [Heading("The rules"), *the_rules(variant, box), *about([plain])]
    screens = ([*lead, *_table(sound[:most], "Ignoring it costs"), key] for most in range(len(sound), -1, -1))
    rows = [(_as_advice(e.advice), *astuple(e.cost), e.advice.topic, e.verdict, e.advice.option) for e in ranked]
    samples = [each.sample for each in strategy.experiments]
    return Report(
        f"How to win: {variant.name}",
        subtitle(strategy.settings, [plain, *samples], "experiment"),
        blocks,
        fullest(screens, MOST_WORDS),
        {
            "strategy.csv": DataFrame(rows, columns=["advice", "cost", "low", "high", "topic", "verdict", "option"]),
            "summary.csv": summary_frame([plain]),
        },
        {"run.json": run_json("strategy", strategy.settings, [plain, *samples])},
    )


def _named(advice: Advice) -> str:
    if advice.topic == PLAN and advice.about:
        return f"hiring only the {advice.about}"
    if advice.topic == "draft" and advice.about:
        return f"Keep {WHOSE[advice.about[:-1]].replace('their', 'your')} {advice.about[-1]} when you can"
    return f"Hire the {advice.about}" if advice.about else _WORDS[advice.option]


def _as_advice(advice: Advice) -> str:
    return f"Avoid {_named(advice)}" if advice.topic == PLAN else _named(advice)


def _cost(experiment: Experiment) -> str:
    return counted(round(100 * abs(experiment.cost.estimate)), "win") + " in 100"


def _verdict(plain: Sample, plans: Sequence[Experiment], sound: Sequence[Experiment]) -> Verdict:
    """`plans` come best first."""
    if plain.upset:
        text = f"The bots play {plain.matchup.variant.label} too badly to say how to win."
        return Verdict(text, f"Run it with {remedy(plain)}.")
    good, unclear = ([e for e in plans if e.verdict in some] for some in (("as good", "gains"), ("unclear",)))
    most = "These games show no advice that clearly pays."
    if sound:
        most = f"What counts most: {words.lower(_named(sound[0].advice))}. Ignoring that costs {_cost(sound[0])}."
    if good:
        how, named = "better than" if good[0].verdict == "gains" else "about as well as", _named(good[0].advice)
        more = f" {counted(len(good), 'plan')} do at least about as well." * (len(good) > 1)
        return Verdict(f"A simple plan does {how} free play: {named}.{more}", most)
    if unclear:
        low, high = (f"{100 * each:z.0f}" for each in (unclear[0].cost.low, unclear[0].cost.high))
        doubt = f"These games can't tell whether {_named(unclear[0].advice)} does as well as free play"
        return Verdict(f"{doubt}: it costs {low} to {high} wins in 100.", most)
    if not plans:
        return Verdict(most)
    best = f"The best, {_named(plans[0].advice)}, costs {_cost(plans[0])}."
    return Verdict(f"No simple plan that was tried does as well as free play. {best}", most)


def _table(experiments: Sequence[Experiment], title: str, plain: Sample | None = None) -> list[Block]:
    """With `plain`, it also says how each card is used, and what the player who ignored the advice did."""
    rows, headings = list[list[Cell]](), dict[int, str]()
    for topic, heading in _TOPICS.items():
        some = [each for each in experiments if each.advice.topic == topic]
        headings |= {len(rows): heading} if some and topic != PLAN else {}
        for each in some:
            cost, verdict = with_interval(each.cost, SHARE), each.verdict * (topic == PLAN and each.verdict != "costs")
            use = _use(plain, each.advice.about) if plain and topic == "hiring" else ""
            use += f", instead of {instead}" if plain and (instead := _INSTEAD.get(each.advice.option)) else ""
            figure = Cell(cost.text.removesuffix("%"), cost.interval, verdict)
            rows.append([Cell(words.upper(_named(each.advice)) + use), figure])
    return [Table(["", title], rows, "lr", headings)] if rows else []


def _use(plain: Sample, card: str) -> str:
    if not (use := next((each for each in hiring(plain) if each.card == card and each.hires >= FEWEST_HIRES), None)):
        return ""
    aim = next(iter(use.aims))
    target = "" if aim == "nothing" else f", most often at {AIMED_AT[aim].replace('their', 'your')}"
    return f"{target}. {rough(use.second_half.estimate, SHARE)} of its hires come in the second half of a round."


def _the_rest(advice: Sequence[Experiment]) -> list[Block]:
    leads = {"gains": "The bots do better to ignore:", "as good": "It matters little:", "unclear": "Not shown to pay:"}
    told = {lead: [words.lower(_named(e.advice)) for e in advice if e.verdict == kind] for kind, lead in leads.items()}
    return [Paragraph(f"{'; '.join(some)}.", lead) for lead, some in told.items() if some]
