"""What each pile of influence cards is worth."""

import math

from pandas import DataFrame

from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.analysis.intervals import Interval
from intrigo_balance.catalog.game import INFLUENCE_CARDS
from intrigo_balance.catalog.metrics import METRICS
from intrigo_balance.reporting.numbers import number, rough, with_interval
from intrigo_balance.reporting.parts import series
from intrigo_balance.reporting.render.document import Bars, Block, Bullets, Chart, Heading, Panels, Paragraph, Table
from intrigo_balance.studies.cards import COMPULSORY_LOSS, DEAD_HIRES, PILE_ALPHA, TRAP_GAIN, Cards, Trials
from intrigo_balance.studies.shares import SHARE, fair_share, share
from intrigo_balance.variant.wording import listed

_USES = {"hires": "Hires a game", "round": "Mean round", "price": "Mean price"}


def points(found: Interval) -> str:
    """`4.1 pts (3.0 to 5.2)`."""
    return with_interval(found, SHARE).replace("%", " pts")


def findings(cards: Cards) -> list[str]:
    ours = cards.ours
    if not ours.bans:
        return ["All the influence cards are out of the game."]
    called = [text for card in ours.bans if (text := _called_out(ours, card))]
    if math.isnan(ours.loss(next(iter(ours.bans))).estimate):
        said = ["No game had a winner, so going without a card can't be priced.", *called]
    else:
        said = [_most_missed(ours), *(called or ["No card is shown to be compulsory, dead or a trap."])]
    if out := [f"the {card}" for card in INFLUENCE_CARDS if card not in ours.bans]:
        said.append(f"{listed(out).capitalize()} {'are' if out[1:] else 'is'} out of the game.")
    if not math.isnan(wins := share(ours.played["ban=all"]).estimate):
        said.append(
            f"A player who never hires at all wins {rough(wins, SHARE)} of games; "
            f"a fair share is {fair_share(ours.plain):.0%}."
        )
    return said + _changes(cards)


def _most_missed(trials: Trials) -> str:
    first, *others = trials.bans
    if not trials.loss(first, PILE_ALPHA).low > 0:
        return "These games show no card that a player clearly misses."
    cost = f"a player who never hires it loses {points(trials.loss(first))} of win share"
    if not others:
        return f"The {first} is the only pile: {cost}."
    close = [f"the {card}" for card in others if not trials.lead(f"ban={card}", f"ban={first}", PILE_ALPHA).low > 0]
    if close:
        return f"The {first} seems to matter most: {cost}. These games can't tell it from {listed(close, 'or')}."
    return f"The {first} clearly matters most: {cost}."


def _called_out(trials: Trials, card: str) -> str:
    verdict = trials.verdict(card)
    if verdict == "dead":
        hires = int(trials.plain.counter("card_hires", INFLUENCE_CARDS.index(card)).sum())
        how = "it was never hired" if hires == 0 else "it was hired once" if hires == 1 else f"{hires:,} were hired"
        return f"The {card} is dead: {how} in {trials.plain.matchup.games:,} games."
    wins = rough(share(trials.played[f"ban={card}"]).estimate, SHARE)
    if verdict == "compulsory":
        return f"The {card} is compulsory: a player who never hires it wins only {wins} of games."
    if verdict == "trap":
        return f"The {card} is a trap: these bots hire it, yet one that never does wins {wins} of games."
    return ""


def _changes(cards: Cards) -> list[str]:
    changes = {card: cards.loss_change(card, PILE_ALPHA) for card in cards.ours.bans}
    if cards.baseline is None or all(math.isnan(change.estimate) for change in changes.values()):
        return []
    label, said = cards.baseline.variant.label, []
    for word, sign in (("more", 1), ("less", -1)):
        if found := [f"the {card}" for card, change in changes.items() if change.scaled(sign).low > 0]:
            said.append(f"Going without {listed(found, 'or')} costs {word} than under {label}.")
    return said or [f"No card is clearly missed more or less than under {label}."]


def brief_table(trials: Trials) -> list[Block]:
    return [_table(trials, brief=True)] if trials.bans else []


def _table(trials: Trials, brief: bool = False) -> Table:
    rows = []
    for card in trials.bans:
        uses = [(estimate(trials.plain, f"{card}_{use}"), METRICS[f"{card}_{use}"]) for use in _USES]
        cells = [number(found.estimate, metric) if brief else with_interval(found, metric) for found, metric in uses]
        rows.append([card.capitalize(), points(trials.loss(card)), *cells, trials.verdict(card)])
    rows += [[card.capitalize(), "", "", "", "", "out"] for card in INFLUENCE_CARDS if card not in trials.bans]
    headings = [use.capitalize() for use in _USES] if brief else _USES.values()
    return Table(["Card", "Lost without it", *headings, "Verdict"], rows, "lrrrrl")


def section(cards: Cards) -> list[Block]:
    names = list(dict.fromkeys(card for trials in cards.both for card in trials.bans))
    if not names:
        return []

    def bars(axis: str, use: str = "") -> Bars:
        drawn = [
            series(
                trials.variant.label,
                (estimate(trials.plain, f"{card}_{use}") if use else trials.loss(card) for card in names),
                muted=trials is cards.baseline,
            )
            for trials in cards.both
        ]
        return Bars([card.capitalize() for card in names], drawn, axis, percent=not use, horizontal=True)

    panels = [
        ("What going without it costs", bars("Win share lost")),
        ("How often it is hired", bars("Hires a game, by the whole table", "hires")),
        ("When it is hired", bars("Mean round", "round")),
        ("What is paid for it", bars("Mean price, in ducats", "price")),
    ]
    blocks: list[Block] = [
        Heading("Card by card"),
        Paragraph(
            "For each card, one player never hires it while the others play as usual, and every deal is played in "
            "each seat rotation. What that player falls short of a fair share is the card's worth at its prices. "
            "Hires, rounds and prices come from games with no such ban."
        ),
        Chart("cards", "What each influence card is worth", Panels(panels)),
    ]
    for trials in cards.both:
        blocks += [Heading(f"Under {trials.variant.label}", 3), _table(trials)]
    return blocks + _thresholds()


def _thresholds() -> list[Block]:
    return [
        Heading("The verdicts", 3),
        Paragraph("A verdict needs the whole interval, widened for six piles, to lie beyond its threshold."),
        Bullets(
            [
                f"Compulsory: going without it costs more than {COMPULSORY_LOSS:.0%} of a fair share.",
                f"Trap: going without it gains more than {TRAP_GAIN:.0%} of a fair share. It fools these bots, "
                "and may not fool you.",
                f"Dead: the table hires it less than once in {1 / DEAD_HIRES:.0f} games, and no loss shows.",
                f"Optional: going without it changes the win share by less than {100 * SHARE.margin:.0f} pts.",
                "Useful: none of those, and going without it clearly costs something.",
                "Unclear: these games can't tell. Out: the pile is out of the game.",
            ]
        ),
    ]


def frame(cards: Cards) -> DataFrame:
    rows = []
    for trials in cards.both:
        for card in INFLUENCE_CARDS:
            measures = {"loss": trials.loss(card), "loss_adjusted": trials.loss(card, PILE_ALPHA)}
            if cards.baseline and trials is cards.ours:
                measures["loss_change"] = cards.loss_change(card)
            measures |= {use: estimate(trials.plain, f"{card}_{use}") for use in (*_USES, "sold_out")}
            label, verdict = trials.variant.label, trials.verdict(card)
            rows += [(label, card, name, i.estimate, i.low, i.high, verdict) for name, i in measures.items()]
    return DataFrame(rows, columns=["variant", "card", "measure", "estimate", "low", "high", "verdict"])
