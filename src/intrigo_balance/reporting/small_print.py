"""What stands round the figures of every report: who played which rules, the caveats, and how far to trust it."""

from collections.abc import Iterable, Sequence

from intrigo_balance.analysis.caveats import Caveat, caveats_on
from intrigo_balance.analysis.estimates import is_fixed
from intrigo_balance.catalog.bots import BOTS, OWN, BotSpec
from intrigo_balance.catalog.metrics import METRICS
from intrigo_balance.catalog.players import DEPEND_ON_THE_PLAYERS
from intrigo_balance.catalog.words import counted, listed
from intrigo_balance.reporting import words
from intrigo_balance.reporting.render.document import Block, Bullets, Heading, Note, Paragraph
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.studies.settings import Settings
from intrigo_balance.variant import ASSUMPTIONS, Variant, describe_changes

_PLAYERS = {"expert": "experts", "casual": "casual players"}

DEALS_NOTE = "Their deals are ducats for one move. Promises, threats and grudges are left out."
VERDICTS_NOTE = Note(
    "Same: the 90% interval of the change is all too small to notice. Each such claim is wrong at most one time in 20, "
    "and so is the claim that all of them hold. Higher or lower: the interval leaves out zero, though it is widened "
    "so that at most one report in 20 has a headline figure wrongly so, and one in 20 an aim. Otherwise unclear. "
    "Sums of ducats and hires are for the whole table. From 25% to 29% is +4 in 100. The first and the last player "
    "are those of the final round's first lap."
)


def bots_text(bots: Sequence[BotSpec]) -> str:
    names = [f"{bot.name} ({bot.text})" if bot.name else bot.text for bot in bots]
    return f"{names[0]} bots" if len(set(names)) == 1 else listed(names)


def players_text(bots: Sequence[BotSpec]) -> str:
    """To follow "among" or "a table of"."""
    if len({bot.text for bot in bots}) > 1:
        return "these bots"
    return "your bots" if bots[0].kind == OWN else _PLAYERS.get(bots[0].text, bots_text(bots))


def subtitle(settings: Settings, samples: Sequence[Sample], each: str = "variant") -> str:
    matchup = samples[0].matchup
    games = counted(matchup.games, "game") + (f" per {each}" if len(samples) > 1 else "")
    players = bots_text(matchup.bots) + ", in fixed seats" * matchup.is_fixed
    return f"{games} by {players} ({settings.effort} effort, seed {settings.seed})"


def the_rules(variant: Variant, other: Variant, more: Sequence[str] = ()) -> list[Block]:
    """What to tell players who know `other`."""
    changes = [*describe_changes(variant, other), *more]
    whose = "standard rules" if other.label == "standard" else f"rules of {other.label}"
    return [Bullets(changes) if changes else Paragraph(f"These are the {whose}, with nothing changed.")]


def cautions(settings: Settings, samples: Sequence[Sample], more: Iterable[Caveat] = ()) -> list[Block]:
    """They go near the top, and in the terminal."""
    found = [*(each for sample in samples for each in caveats_on(sample, settings.games)), *more]
    return [Paragraph(text, "Note.") for text in dict.fromkeys(map(words.caveat, found))]


def about(samples: Sequence[Sample]) -> list[Block]:
    """The closing section: who played, what the intervals cover, and which rules are assumptions."""
    bots = [bot for sample in samples for bot in sample.matchup.bots]
    kinds = dict.fromkeys(bot.text if bot.kind == "own" else bot.text.split(":")[0] for bot in bots)
    matchup = samples[0].matchup
    deals = any(sample.matchup.variant.deals != "none" for sample in samples)
    shared = " These bots all have one network, and the luck of its making is left out." * any(b.learns for b in bots)
    unsteady = [
        words.lower(metric.label)
        for name, metric in METRICS.items()
        if name in DEPEND_ON_THE_PLAYERS and not is_fixed(samples[0], metric)
    ]
    styles = (
        f" Even among experts, these depend on the players: {listed(unsteady)}. Those who think further ahead play "
        "longer games. The change that a rule makes is steadier, except in the ducats and the bank."
    )
    return [
        Heading("How far to trust this", folded=True),
        Paragraph(
            f"People did not play these games. Bots did. {DEALS_NOTE if deals else 'They made no deals.'}"
            + styles * bool(unsteady),
            "Who played.",
        ),
        Bullets([f"{kind}: {BOTS.get(kind, 'Your own bot.')}" for kind in kinds]),
        *_checks(samples[0]),
        Paragraph(
            f"The brackets are 95% intervals across {counted(matchup.group_count, 'independent group')} of games"
            f". They cover chance in the games.{shared} They do not cover the "
            "choice of bots: players with other habits can give other figures.",
            "The intervals.",
        ),
        Paragraph("No source that we could read settles these points, so the engine assumes:", "The rules."),
        Bullets([f"{name}. {text}" for name, text in ASSUMPTIONS]),
    ]


def _checks(sample: Sample) -> list[Block]:
    prepared, rules = sample.preparation, (sample.matchup.trained_on or sample.matchup.variant).label
    won = [
        f"one {each.bot.partition(':')[0]} bot won {each.wins / each.finished:.0%} of {each.finished:,} games, where "
        f"{each.fair_wins / each.finished:.0%} would be fair and over {each.pass_mark:.0%} would show the expert up"
        for each in prepared.checks
        if each.finished
    ]
    practice = "made it win more, so it has adapted" if prepared.learned else "showed no gain, so it has not adapted"
    text = f"At a table of experts under {rules}, {'; '.join(won)}. Practice under these rules {practice}."
    return [Paragraph(text, "The expert's check.")] if won else []
