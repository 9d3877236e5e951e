"""A report with every kind of block and chart, filled with plausible made-up figures."""

import math

import pandas as pd

from intrigo_balance.reporting.render.document import (
    Bullets,
    Cell,
    Chart,
    Code,
    Heading,
    Note,
    Paragraph,
    Report,
    Table,
)
from intrigo_balance.reporting.render.plots import Bars, Flow, HeatMap, Lines, Panels, Series

CARDS = ["Gondolier", "Assassin", "Thief", "Courtesan", "Guard", "Magistrate"]
NASTY = [
    "a | b",
    "a \\| b",
    "<script>alert(1)</script>",
    "[red]x[/red] [/]",
    "$x$ and $\\frac{$",
    "../../up",
    "=1+1",
    "**bold** _it_ `code` ~~gone~~",
    "[link](x) ![p](y)",
    "[a]: b",
    "# title #",
    "> quote",
    "- item",
    "1. item",
    "---",
    "```",
    "~~~",
    "&amp; &#60;",
    ":smile:",
    "<a@b.c>",
    '"quoted" {{ 1 }}',
    "end\\",
    "Håndverk 骰子 🎲",
]


def series(label, values, spread, muted=False):
    return Series(label, values, [v - spread for v in values], [v + spread for v in values], muted)


def pair(values, spread):
    baseline = [v * (0.8 + 0.13 * (n % 3)) for n, v in enumerate(values)]
    return [series("More money", values, spread), series("Standard", baseline, spread, muted=True)]


def ledger():
    sources = [("At the start", 8), ("Income", 5.5), ("Consolation", 1.1), ("Ties", 0.3), ("Won from rooms", 24.4)]
    hires = zip(CARDS, [9.1, 7.4, 5.0, 3.3, 0.9, 0.04], strict=True)
    return Flow(sources, [*hires, ("Over the purse limit", 0.6), ("Boosts", 0), ("Never spent", 12.96)])


def charts():
    ways = ["Four of one area", "One of each area", "Most points", "Unfinished"]
    seats = [f"Seat {n}" for n in range(1, 5)]
    purse = Lines(range(1, 9), pair([2, 2.6, 3.1, 3.3, 3.2, 3.6, 3.9, 4.4], 0.15), "Round", "Ducats a player")
    many = [series(f"Variant {n}", [5 + n * 0.3, 5.5 + n * 0.2, math.nan, 6 - n * 0.1], 0.08) for n in range(8)]
    grid = [[0.31, 0.35, 0.42, 0.47, math.nan], [0.38, 0.44, 0.51, 0.58, 0.66]]
    heat = HeatMap(list("01234"), ["empty", "always"], grid, "money.starting_ducats", "money.refill", True)
    hires = Bars(CARDS, pair([4.1, 3.2, 2.5, 1.4, 0.6, 0.05], 0.1), "Hires a game")
    worth = [series("More money", [0.08, 0.05, 0.03, 0.004, -0.012, math.nan], 0.01)]
    return [
        Chart(
            "ways",
            "How games are won",
            Bars(ways, pair([0.41, 0.52, 0.06, 0.011], 0.01), "Share of games", True),
        ),
        Chart(
            "seats",
            "Wins by seat",
            Bars(seats, pair([0.27, 0.25, 0.245, 0.235], 0.008), "Share of games", True, 0.25, "Fair share"),
        ),
        Chart(
            "worth",
            "What going without a card costs",
            Bars(CARDS, worth, "Win share lost", True, horizontal=True),
        ),
        Chart("purses", "Purses at the start of each round", purse),
        Chart(
            "many",
            "Eight variants",
            Lines(["1/2/3", "1/2/4", "2/3/4", "3/4/5"], many, "Prices", "Rounds", False, 5.6, "Standard"),
        ),
        Chart("heat", "Games won with four of a kind", heat),
        Chart(
            "panels",
            "Money at a glance",
            Panels(
                [
                    ("Purses", purse),
                    ("Hires", hires),
                    ("Four of a kind", heat),
                    ("Hires again", Bars(CARDS, hires.series, "Hires a game", horizontal=True)),
                ]
            ),
        ),
        Chart("ledger", "Where the ducats go, in an average game", ledger()),
    ]


FIGURES = Table(
    ["What", "More money", "Standard", "Verdict"],
    [
        ["Won with four of a kind", Cell("41.2%", "40.1 to 42.3"), Cell("38.4%", "37.2 to 39.6"), "higher"],
        ["Rounds a game", Cell("5.21", "5.17 to 5.25"), Cell("5.62", "5.58 to 5.66"), "lower"],
        ["Games in which the bank could not pay", Cell("9.0%", "8.1 to 9.9"), Cell("0.0%", "0.0 to 0.1"), "higher"],
    ],
    "lrrl",
)
WIDE = Table(["Variant", *CARDS], [[name, *[Cell("41.2%", "40.1 to 42.3")] * 6] for name in ("more_money", "standard")])


def report():
    opening = [
        Heading("Take to the table"),
        Paragraph("That is enough for 99% of games; the box has 32, so borrow a few coins.", "Bring 41 ducats."),
        Bullets(
            [
                "Everyone starts with 2 ducats, not 1.",
                "Coin rooms are refilled every round, even if ducats were left on them in the round before.",
            ]
        ),
        FIGURES,
        Note("Brackets hold 95% intervals. They cover chance, but not the choice of bots."),
    ]
    rest = [Heading("Winning"), Heading("By card", 3), WIDE, Code("intrigo-balance run more_money --seed 0")]
    return Report(
        "More money",
        "20,000 games against the standard rules, played by greedy bots",
        [*opening, *rest, Heading("Charts"), *charts()],
        [*opening, *rest],
        {"summary.csv": pd.DataFrame({"metric": ["rounds"], "estimate": [5.21]})},
        {"run.json": "{}\n"},
    )
