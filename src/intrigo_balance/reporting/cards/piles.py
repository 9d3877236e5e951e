"""What each pile of influence cards is worth."""

import math

from pandas import DataFrame

from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.analysis.intervals import Interval
from intrigo_balance.catalog.metrics import card_metric
from intrigo_balance.catalog.words import counted, listed
from intrigo_balance.reporting.figures import series
from intrigo_balance.reporting.numbers import number, rough, signed_with_interval, with_interval
from intrigo_balance.reporting.render.document import Block, Bullets, Cell, Chart, Heading, Paragraph, Table
from intrigo_balance.reporting.render.plots import Bars, Panels
from intrigo_balance.studies.cards import COMPULSORY_LOSS, DEAD_HIRES, TRAP_GAIN, Cards, Trials
from intrigo_balance.studies.even_prices import RARE_HIRES
from intrigo_balance.studies.shares import SHARE, fair_share, share

_FLAWS = {
    "compulsory": ("is compulsory", "are compulsory"),
    "dead": ("is dead", "are dead"),
    "rare": ("is rarely worth hiring", "are rarely worth hiring"),
    "trap": ("is a trap", "are traps"),
}
_USES = {"hires": "Hires a game", "round": "Mean round", "price": "Mean price"}


def points(found: Interval) -> str:
    """`4.1 wins in 100 (3.0 to 5.2)`."""
    return str(with_interval(found, SHARE)).replace("%", " wins in 100")


def findings(cards: Cards) -> tuple[str, list[str]]:
    """The verdict, and what else there is to say of the piles."""
    ours = cards.ours
    if not ours.bans:
        return "All the influence cards are out of the game. Only ducats, seals and play are priced here.", []
    called = [text for card in ours.bans if (text := _called_out(ours, card))]
    if math.isnan(ours.loss(next(iter(ours.bans))).estimate):
        return "No game had a winner. So going without a card can't be priced.", called
    by_verdict: dict[str, list[str]] = {}
    for card in ours.bans:
        if (word := ours.verdict(card)) in _FLAWS:
            by_verdict.setdefault(word, []).append(f"the {card}")
    flaws = "; ".join(f"{listed(names)} {_FLAWS[word][bool(names[1:])]}" for word, names in by_verdict.items())
    if cards.only:
        return " ".join(_priced(ours, card) for card in ours.bans), called + _changes(cards)
    verdict = [_most_missed(ours), f"{flaws or 'no card is shown to be compulsory, dead or a trap'}.".capitalize()]
    if not math.isnan(wins := share(ours.played["ban=all"]).estimate):
        fair = fair_share(ours.plain)
        verdict.append(f"Never hiring any card wins {rough(wins, SHARE)} of games, where {fair:.0%} would be fair.")
    if out := [f"the {pile.name}" for pile in ours.variant.piles if not pile.prices]:
        called.append(f"{listed(out).capitalize()} {'are' if out[1:] else 'is'} out of the game.")
    return " ".join(verdict), called + _changes(cards)


def _priced(trials: Trials, card: str) -> str:
    verdict = trials.verdict(card)
    word = _FLAWS[verdict][0] if verdict in _FLAWS else f"is {verdict.replace('unclear', 'hard to price')}"
    return f"The {card} {word}: going without it costs {points(trials.loss(card, trials.pile_alpha))}."


def _most_missed(trials: Trials) -> str:
    first, *others = trials.bans
    if not trials.loss(first, trials.pile_alpha).low > 0:
        if trials.verdict(first) == "unclear":
            return "These games are too few to say which card a player would miss most."
        return "These games show no card that a player clearly misses."
    wins = rough(share(trials.bans[first]).estimate, SHARE)
    cost = f"a player who never hires it wins only {wins} of games"
    if not others:
        return f"The {first} is the only pile: {cost}."
    close = [
        f"the {card}" for card in others if not trials.lead(f"ban={card}", f"ban={first}", trials.pile_alpha).low > 0
    ]
    if close:
        rivals = listed(close, "or") if len(close) <= 2 else f"any of {len(close)} others"
        return f"The {first} seems to matter most, though {rivals} may be its equal: {cost}."
    return f"The {first} clearly matters most: {cost}."


def _called_out(trials: Trials, card: str) -> str:
    verdict = trials.verdict(card)
    hires = int(trials.plain.counter("card_hires", trials.variant.card_names.index(card)).sum())
    if verdict == "dead":
        how = "it was never hired" if hires == 0 else "it was hired once" if hires == 1 else f"{hires:,} were hired"
        return f"The {card} is dead: {how} in {trials.plain.matchup.games:,} games."
    wins = rough(share(trials.played[f"ban={card}"]).estimate, SHARE)
    if verdict == "compulsory":
        return f"The {card} is compulsory: a player who never hires it wins only {wins} of games."
    if verdict == "trap":
        return f"The {card} is a trap: these bots hire it, yet one that never does wins {wins} of games."
    if not trials.is_rare(card):
        return ""
    often = f"the whole table hires it about once in {1 / trials.hires(card).estimate:.0f} games" if hires else ""
    if verdict == "useful":
        return f"The {card} is rarely hired, but counts when it is: {often}, yet going without it costs wins."
    often = often or f"it was never hired in {counted(trials.plain.matchup.games, 'game')}"
    return f"The {card} is rarely worth hiring: {often}, and going without it shows no loss."


def _changes(cards: Cards) -> list[str]:
    changes = {card: cards.loss_change(card, cards.ours.pile_alpha) for card in cards.ours.bans}
    if cards.baseline is None or all(math.isnan(change.estimate) for change in changes.values()):
        return []
    label, said = cards.baseline.variant.label, []
    for word, sign in (("more", 1), ("less", -1)):
        if found := [f"the {card}" for card, change in changes.items() if change.scaled(sign).low > 0]:
            said.append(f"Going without {listed(found, 'or')} costs {word} than under {label}.")
    return said


def advice(trials: Trials) -> list[Block]:
    """The option to type, where a pile has no verdict."""
    unclear = [card for card in trials.bans if trials.verdict(card) == "unclear"]
    if not unclear or math.isnan(trials.loss(unclear[0]).estimate):
        return []
    cards, games = listed(f"the {card}" for card in unclear), 4 * trials.plain.matchup.games
    return [Paragraph(f"The worth of {cards} is unclear. Adding --games {games} would about halve the intervals.")]


def brief_table(trials: Trials) -> list[Block]:
    return [_table(trials, brief=True)] if trials.bans else []


def _table(trials: Trials, brief: bool = False) -> Table:
    rows: list[list[str | Cell]] = []
    for card in trials.bans:
        uses = [(estimate(trials.plain, card_metric(card, use)), card_metric(card, use)) for use in _USES]
        cells = [number(found.estimate, metric) if brief else with_interval(found, metric) for found, metric in uses]
        lost = signed_with_interval(trials.loss(card, trials.pile_alpha).scaled(-1), SHARE)
        rows.append([card.capitalize(), lost, *cells, Cell(verdict=trials.verdict(card))])
    rows += [[card.capitalize(), "", "", "", "", "out"] for card in trials.cards if card not in trials.bans]
    headings = [use.capitalize() for use in _USES] if brief else _USES.values()
    return Table(["Card", "Wins without it", *headings, "Verdict"], rows, "lrrrrl")


def section(cards: Cards) -> list[Block]:
    names = list(dict.fromkeys(card for trials in cards.both for card in trials.bans))
    if not names:
        return []

    def bars(axis: str, use: str = "") -> Bars:
        drawn = [
            series(
                trials.variant.label,
                (estimate(trials.plain, card_metric(card, use)) if use else trials.loss(card) for card in names),
                muted=trials is cards.baseline,
            )
            for trials in cards.both
        ]
        return Bars([card.capitalize() for card in names], drawn, axis, percent=not use, horizontal=True)

    panels = [
        ("What going without it costs", bars("Share of games lost by it")),
        ("How often it is hired", bars("Hires a game, whole table", "hires")),
        ("When it is hired", bars("Mean round", "round")),
        ("What is paid for it", bars("Mean price, in ducats", "price")),
    ]
    blocks: list[Block] = [
        Heading("Card by card", folded=True),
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
        Paragraph("A verdict needs the whole interval, widened for the number of piles, to lie beyond its threshold."),
        Bullets(
            [
                f"Compulsory: going without it costs more than {COMPULSORY_LOSS:.0%} of a fair share.",
                f"Trap: going without it gains more than {TRAP_GAIN:.0%} of a fair share. It fools these bots, "
                "and may not fool you.",
                f"Dead: the table hires it less than once in {1 / DEAD_HIRES:.0f} games, and no loss shows.",
                f"Rare: the same, but less than once in {1 / RARE_HIRES:.0f} games.",
                f"Optional: going without it changes less than {100 * SHARE.margin:.0f} wins in 100.",
                "Useful: none of those, and going without it clearly costs something.",
                "Unclear: these games can't tell. Out: the pile is out of the game.",
            ]
        ),
    ]


def frame(cards: Cards) -> DataFrame:
    rows = []
    for trials in cards.both:
        for card in trials.cards:
            measures = {"loss": trials.loss(card), "loss_adjusted": trials.loss(card, trials.pile_alpha)}
            if cards.baseline and trials is cards.ours:
                measures["loss_change"] = cards.loss_change(card)
            measures |= {use: estimate(trials.plain, card_metric(card, use)) for use in (*_USES, "sold_out")}
            label, verdict = trials.variant.label, trials.verdict(card)
            rows += [(label, card, name, i.estimate, i.low, i.high, verdict) for name, i in measures.items()]
    return DataFrame(rows, columns=["variant", "card", "measure", "estimate", "low", "high", "verdict"])
