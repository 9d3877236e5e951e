"""The report of `ladder`."""

import math

from pandas import DataFrame, concat

from intrigo_balance.reporting.frames import summary_frame
from intrigo_balance.reporting.numbers import rough, with_interval
from intrigo_balance.reporting.parts import BOTS_NOTE, about, cautions, label_of, run_json, series
from intrigo_balance.reporting.render.document import (
    Bars,
    Block,
    Bullets,
    Chart,
    Heading,
    Note,
    Paragraph,
    Report,
    Table,
)
from intrigo_balance.studies.ladder import LITTLE_SKILL, MUCH_SKILL, Ladder, Match
from intrigo_balance.studies.shares import SHARE, fair_share, share
from intrigo_balance.variant.wording import listed

_SKILL = {
    "much": "Skill counts for a lot under these rules",
    "some": "Skill counts under these rules",
    "little": "Beyond sound play, skill counts for little under these rules",
    "unclear": "These games are too few to say how much skill counts",
}
_KEY = Note(
    "Shares are of the games that had a winner. Search 32 is the search bot with 32 rollouts a move. Stronger or "
    "weaker: the interval, widened for the number of matches, leaves out a fair share."
)
_METHOD = Paragraph(
    "In each match, one bot plays a table of weaker ones, and every deal is played once in each seat rotation. "
    "Skill is judged by the default search against greedy bots. It counts for a lot if the whole interval has "
    f"search winning over {MUCH_SKILL:g} times as often as each rival, and for little if under {LITTLE_SKILL:g} times."
)


def ladder_report(ladder: Ladder) -> Report:
    settings, samples = ladder.settings, [match.sample for match in ladder.matches]
    yardstick = ladder.yardstick.sample
    opening: list[Block] = [*cautions(settings, [yardstick]), Heading("How much skill counts")]
    opening.append(Bullets(_findings(ladder)))
    bars = Bars(
        [f"{_name(match.one)} against {_name(match.many)}" for match in ladder.matches],
        [series(label_of(yardstick), map(share, samples))],
        "Share of games won by the one bot",
        percent=True,
        reference=fair_share(yardstick),
        reference_label="fair share",
        horizontal=True,
    )
    chart, table = Chart("ladder", "One stronger bot at a table of weaker ones", bars), _table(ladder)
    summaries = [summary_frame([match.sample]).assign(bot=match.one, against=match.many) for match in ladder.matches]
    games = sum(sample.matchup.games for sample in samples)
    return Report(
        f"The ladder of bots: {yardstick.matchup.variant.name}",
        f"{games:,} games in {len(samples)} matches ({settings.effort} effort, seed {settings.seed})",
        [*opening, Heading("The matches"), _METHOD, chart, table, _KEY, *about(samples)],
        [*opening, table, _KEY, BOTS_NOTE],
        {"summary.csv": concat(summaries, ignore_index=True), "ladder.csv": _frame(ladder)},
        {"run.json": run_json("ladder", settings, samples)},
    )


def _name(bot: str) -> str:
    return bot.replace(":budget=", " ")


def _findings(ladder: Ladder) -> list[str]:
    sample = ladder.yardstick.sample
    if math.isnan(share(sample).estimate):
        return ["No game between the stronger bots had a winner, so nothing can be said of skill."]
    said = [
        f"{_SKILL[ladder.skill]}: a player who thinks the round through wins {with_interval(share(sample), SHARE)} "
        f"of games against sound players who don't. A fair share is {fair_share(sample):.0%}."
    ]
    for match in ladder.matches:
        if (match.one, match.many) == ("greedy", "random") and not math.isnan(wins := share(match.sample).estimate):
            said.append(f"A sound player wins {rough(wins, SHARE)} of games against players who move at random.")
    steps = {
        verdict: [_name(step.one) for step in ladder.steps if ladder.verdict(step) == verdict]
        for verdict in ("stronger", "weaker", "unclear")
    }
    if steps["stronger"]:
        said.append(f"Clearly stronger than the rung below: {listed(steps['stronger'])}.")
    if steps["weaker"]:
        said.append(
            f"Clearly weaker than the rung below: {listed(steps['weaker'])}. These rules may not suit the bots."
        )
    if steps["unclear"]:
        said.append(f"These games can't tell {listed(steps['unclear'], 'or')} from the rung below; more games may.")
    return said


def _table(ladder: Ladder) -> Table:
    def row(match: Match) -> list[str]:
        wins, games = with_interval(share(match.sample), SHARE), match.sample.matchup.games
        return [_name(match.one), _name(match.many), wins, f"{games:,}", ladder.verdict(match)]

    return Table(["One bot", "Against", "Wins", "Games", "Verdict"], [row(match) for match in ladder.matches], "llrrl")


def _frame(ladder: Ladder) -> DataFrame:
    rows = []
    for match in ladder.matches:
        sample, wins = match.sample, share(match.sample)
        rows.append(
            {
                "variant": label_of(sample),
                "bot": match.one,
                "against": match.many,
                "kind": "step" if match.is_step else "leap",
                "estimate": wins.estimate,
                "low": wins.low,
                "high": wins.high,
                "fair_share": fair_share(sample),
                "verdict": ladder.verdict(match),
                "games": sample.matchup.games,
                "finished": int(sample.counter("finished").sum()),
            }
        )
    return DataFrame(rows)
