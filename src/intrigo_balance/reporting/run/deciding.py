"""How games are decided: by which move, how early, and how far by the luck of the deal."""

import math
from collections.abc import Sequence

from pandas import DataFrame

from intrigo_balance.analysis.estimates import estimate
from intrigo_balance.analysis.intervals import Interval
from intrigo_balance.catalog.metrics import Metric
from intrigo_balance.catalog.words import counted
from intrigo_balance.reporting.figures import occurs, series
from intrigo_balance.reporting.numbers import rough, with_interval
from intrigo_balance.reporting.render.document import Chart, Heading, Note, Paragraph, Table
from intrigo_balance.reporting.render.plots import Bars, Lines, Panels
from intrigo_balance.reporting.run.builder import ReportBuilder
from intrigo_balance.studies.deciding import Outlook
from intrigo_balance.studies.shares import SHARE

_MOVES = {"placement": "A card from hand", "boost": "A boosted card", "market": "The market"}
_OPEN, _RUNAWAY = 0.1, 0.5  # of the way from a fair share to certainty


def write(builder: ReportBuilder, outlook: Outlook | None) -> None:
    if builder.value("unfinished") == 1:
        return
    builder.add(Heading("How games are decided", folded=True))
    _write_moves(builder)
    if outlook is None:
        builder.add(Note("Chances by round and the luck of the deal are only known for experts who pass their check."))
    elif not math.isnan(outlook.luck_share.estimate):
        _write_chances(builder, outlook)
        _write_luck(builder, outlook)


def _write_moves(builder: ReportBuilder) -> None:
    def bars(metrics: Sequence[Metric]) -> Bars:
        moves = [each.card.capitalize() or _MOVES[each.name.rpartition("_")[2]] for each in metrics]
        return Bars(moves, builder.series(metrics), "Share of all games", percent=True, horizontal=True)

    shares = {each: estimate(builder.sample, each).estimate for each in builder.topic("deciding", "last_mover")}
    seen = sorted((each for each in shares if occurs(each, builder.samples)), key=lambda each: -shares[each])
    deciding, last_mover = ([each for each in seen if each.topic == name] for name in ("deciding", "last_mover"))
    titles = {"The move that decided the game": deciding, "Won by the last player with this move": last_mover}
    if panels := [(title, bars(metrics)) for title, metrics in titles.items() if metrics]:
        builder.add(Chart("deciding_moves", "Which move makes the winner", Panels(panels)))
    builder.table([*builder.topic("last_move"), *deciding, *last_mover])
    builder.add(
        Note(
            "The deciding move is the one after which the winner stayed on top: had the rooms been scored just "
            "before it, that player would not have won. It may be a rival's move."
        )
    )


def _write_chances(builder: ReportBuilder, outlook: Outlook) -> None:
    rounds, fair = list(outlook.rounds), outlook.fair_share
    figures: dict[tuple[str, int | None], list[Interval]] = {
        ("favourite", None): [outlook.favourite(number) for number in rounds],
        ("favourite_wins", None): [outlook.favourite_wins(number) for number in rounds],
        ("winner", None): [outlook.winner(number) for number in rounds],
    }
    seats = range(1, outlook.players + 1)
    figures |= {("seat", seat): [outlook.seat(seat, number) for number in rounds] for seat in seats}

    def lines(labels: dict[str, tuple[str, int | None]]) -> Lines:
        drawn = [series(label, figures[key]) for label, key in labels.items()]
        return Lines(rounds, drawn, "At the start of round", "Chance of winning", True, fair, "fair share")

    halfway = min(int(builder.value("rounds") / 2 + 0.5) + 1, rounds[-1])
    chance, wins, winner = (
        rough(figure(halfway).estimate, SHARE) for figure in (outlook.favourite, outlook.favourite_wins, outlook.winner)
    )
    leaders = lines({"The favourite": ("favourite", None), "The eventual winner": ("winner", None)})
    by_seat = lines({f"Seat {seat}": ("seat", seat) for seat in seats})
    builder.add(
        Heading("How early it is settled", 3),
        Paragraph(
            f"At the start of round {halfway}, the expert gives the favourite a chance of {chance}, and that player "
            f"goes on to win {wins} of the time. The eventual winner then stands at {winner}, where a fair share is "
            f"{fair:.0%}. {how_settled(outlook.winner(halfway), fair)}"
        ),
        Chart("chances", "Chances of winning by round", Panels([("Who is ahead", leaders), ("By seat", by_seat)])),
        Table(
            ["Round", "Games", "The favourite's chance", "The favourite wins", "The winner's chance"],
            [
                [str(number), f"{outlook.reached(number):,}", *(with_interval(each, SHARE) for each in row)]
                for number, *row in zip(rounds, *list(figures.values())[:3], strict=True)
            ],
        ),
        Note(
            f"From {counted(outlook.games, 'further game')} with an expert in every seat. Each round counts the games "
            "that got that far, so the late ones are the long, close games."
        ),
    )
    rows = [
        (builder.variant.label, number, whose, seat, each.estimate, each.low, each.high, outlook.reached(number))
        for (whose, seat), by_round in figures.items()
        for number, each in zip(rounds, by_round, strict=True)
    ]
    columns = ["variant", "round", "measure", "seat", "estimate", "low", "high", "games"]
    builder.tables["chances.csv"] = DataFrame(rows, columns=columns).astype({"seat": "Int64"})


def how_settled(winner: Interval, fair: float) -> str:
    """`winner` is the eventual winner's chance at half time, which runs from a fair share to certainty."""
    least, most = ((end - fair) / (1 - fair) for end in (winner.low, winner.high))
    if most < _OPEN:
        return "So, as far as the expert can see, the game is still wide open, and the last rounds settle it."
    if least > _RUNAWAY:
        return "That is a runaway: the winner is mostly known by then."
    if least > 0:
        return "So the early rounds count. In a runaway, the winner would be near 100% by then."
    return "These games are too few to say how much the early rounds count."


def _write_luck(builder: ReportBuilder, outlook: Outlook) -> None:
    luck = outlook.luck_share
    text = (
        f"The cards dealt and the seals drawn explain at least {with_interval(luck, SHARE)} of who wins. The rest is "
        "down to the moves, with all their guessing and blocking, to the seats, and to luck that the expert can't see, "
        "of which there may be much."
    )
    if not luck.low > 0:
        text = (
            "These games do not show that the cards dealt and the seals drawn have a say in who wins: as far as the "
            f"expert can see, they explain {with_interval(luck, SHARE)} of it. Luck that it can't see is not counted."
        )
    builder.add(
        Heading("The deal against the moves", 3),
        Paragraph(text),
        Note(
            "After each deal, the expert gives each player's chance as that player sees it, and holds it against other "
            "deals that could have come. The figure is how well the sum of those swings foretells a win (R²). It is a "
            "lower bound. Between equal players, what is left is not all skill: ladder measures that."
        ),
    )
    row = (builder.variant.label, luck.estimate, luck.low, luck.high, outlook.games)
    builder.tables["luck.csv"] = DataFrame([row], columns=["variant", "estimate", "low", "high", "games"])
