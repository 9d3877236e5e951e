"""What a report says of the people at the table: head starts, where they sit, and who won't deal."""

from collections.abc import Sequence

from intrigo_balance.catalog.bots import BotSpec, player_name
from intrigo_balance.catalog.words import counted, listed
from intrigo_balance.reporting.numbers import rough, with_interval
from intrigo_balance.reporting.render.document import Block, Paragraph
from intrigo_balance.reporting.small_print import DEALS_NOTE
from intrigo_balance.simulation.matchup import Matchup
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.studies.neighbours import Place
from intrigo_balance.studies.shares import SHARE, fair_share, gain, share


def head_start(bot: BotSpec) -> str:
    """`3 more ducats and 1 seal`, or nothing."""
    return listed([counted(bot.extra, "more ducat")] * bool(bot.extra) + [counted(bot.seals, "seal")] * bool(bot.seals))


def head_starts(bots: Sequence[BotSpec]) -> list[str]:
    """As house rules."""
    names = ["Every player"] if len(set(bots)) == 1 else [player_name(bots, at) for at in range(len(bots))]
    told = [f"{name} starts with {head_start(bot)}." for name, bot in zip(names, bots, strict=False) if head_start(bot)]
    ducats = ["Those ducats come from outside the box: bring some counters."] * any(bot.extra for bot in bots)
    seals = "For each such seal, draw one from the bag, note the point, and put it back. Skip a point that would win."
    return [*told, *ducats, *[seals] * any(bot.seals for bot in bots)]


def seating(matchup: Matchup) -> list[str]:
    names = [player_name(matchup.bots, at) for at in range(len(matchup.bots))]
    first = f"{names[0]} starts." if matchup.is_fixed else "Draw lots for who starts."
    return [f"Sit clockwise in this order: {listed(names)}. {first}"] * matchup.is_mixed


def on_neighbours(places: tuple[Place, Place] | None) -> list[Block]:
    if not places:
        return []
    better, worse = places
    wins = [rough(share(each.sample, f"bot_{each.at + 1}_wins").estimate, SHARE) for each in places]
    other = "and" if better.sample is not worse.sample else f"but {worse.name}, who plays as well,"
    text = f"{better.name} wins {wins[0]} just after {better.after}, {other} {wins[1]} just after {worse.after}."
    return [Paragraph(text, "Where one sits matters.")]


def on_holding_out(holdout: Sample | None) -> list[Block]:
    if not holdout or not holdout.counter("finished").any():
        return []
    found = gain(holdout)
    lead = "Refusing deals costs wins." if found.high < 0 else "Refusing pays." if found.low > 0 else "No clear cost."
    text = f"The one who won't deal wins {with_interval(share(holdout), SHARE)}; {fair_share(holdout):.0%} is fair."
    return [Paragraph(f"{text} {DEALS_NOTE.replace('Their deals', 'Deals here')}", lead)]
