"""The report of `review`."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple

from pandas import DataFrame

from intrigo_balance.catalog.words import counted, listed
from intrigo_balance.reporting.frames import run_json
from intrigo_balance.reporting.reasons import reason
from intrigo_balance.reporting.render.document import (
    Block,
    Bullets,
    Chart,
    Heading,
    Note,
    Paragraph,
    Report,
    Table,
    Verdict,
)
from intrigo_balance.reporting.render.plots import Panels
from intrigo_balance.reporting.replay.cast import Cast
from intrigo_balance.reporting.replay.words import move_in_words
from intrigo_balance.reporting.review_charts import board_of, chances_of
from intrigo_balance.reporting.review_words import bargain_in_words, in_short, percent, when
from intrigo_balance.reporting.small_print import the_rules
from intrigo_balance.studies.judging import Judgement
from intrigo_balance.studies.levels import FEWEST_MOVES, LEVELS, likeness
from intrigo_balance.studies.review import GameReview, Mistake, PlayerReview, mean
from intrigo_balance.studies.settings import Settings
from intrigo_balance.variant import Variant

GAMES_IN_FULL = 5
_CLEAR_LUCK = 0.05  # less is not worth a word
_YARDSTICKS = LEVELS[:2]  # whose losses are shown
_COLUMNS = [
    "game", "round", "move", "seat", "played", "best", "chance_played", "chance_best", "loss",
    "mistake", "threw_away_win", "choices", *(f"loss_{name}" for name in _YARDSTICKS), "name",
    *(f"loss_{name}" for name in LEVELS[2:]),
]  # fmt: skip
_KEY = Note(
    "Losses and luck are in percentage points of the chance to win: from 30% to 26% is a loss of 4. Casual and "
    "expert are what those bots would have lost a move in that player's place. The expert is also the judge, which "
    "flatters it. Most like: of random, casual, greedy and expert, the bot whose losses are nearest, and how sure that "
    f"is. It takes {FEWEST_MOVES} moves, and a few games make it surer."
)
_BOARD_KEY = Note(
    "Each board shows the palace after the move, with what changed in bold. Rooms are square, and name who would take "
    "them if they were scored now. Slots are round. What is in (brackets) lies face down."
)
_METHOD = Paragraph(
    "The expert bot judges each move on what its player could know, and never on the others' hands or on what came "
    "later. Its chances are estimates, for a table of experts. A move is a mistake only if it throws away a win, or if "
    "another is clearly better both at first sight and on a longer look. The mean loss counts every move, however "
    "little it lost. Luck is what the seals and the cards of all rounds did to a player's chance, against the table's "
    "average."
)


def review_report(title: str, games: Mapping[int, GameReview], settings: Settings) -> Report:
    """`games` are by their numbers in the file."""
    first, several = next(iter(games.values())), len(games) > 1
    opening: list[Block] = [Verdict(_verdict_on_all(games) if several else _verdict(first))]
    opening += [_players(list(games.values())), _KEY, *_cautions(list(games.values()))]
    blocks = list(opening)
    for number, game in list(games.items())[:GAMES_IN_FULL]:
        blocks += _game(game, number if several else None)
    if len(games) > GAMES_IN_FULL:
        blocks += [Heading("The other games"), Paragraph("They count in the table above, and are not shown in full.")]
        opening.append(Note(f"The report shows {GAMES_IN_FULL} games in full. To see another, add --game N."))
    moves = sum(len(game.moves) for game in games.values())
    return Report(
        f"Review of {title}",
        f"{counted(len(games), 'game')} and {counted(moves, 'move')}, judged by the expert bot "
        f"({settings.effort} effort, seed {settings.seed})",
        [*blocks, Heading("How moves are judged", folded=True), _METHOD],
        opening if several else [*opening, *_dearest(first)],
        {
            "review.csv": DataFrame(_rows(games), columns=_COLUMNS),
            "chances.csv": _chances(games),
            "luck.csv": _luck(games),
            "levels.csv": _levels(list(games.values())),
        },
        {"run.json": run_json("review", settings, [], {"games": list(games)})},
    )


def _points(share: float, form: str = "z.1f") -> str:
    return "–" if math.isnan(share) else format(100 * share, form).replace("-", "−")


def _capital(name: str, game: GameReview) -> str:
    """A colour starts a sentence with a capital, and a name stays as it was typed."""
    return name.capitalize() if name in (player.colour for player in game.players) else name


def _verdict(game: GameReview) -> str:
    cast, last = Cast(game.players), game.moments[-1]
    if game.winners:
        first, *others = map(cast.name, game.winners)
        said = [f"{listed([_capital(first, game), *others])} won in round {last.round_number}."]
    elif game.over:
        said = [f"The game ended in round {last.round_number}, and nobody had won."]
    elif not game.is_judged:
        said = [f"The record stops in round {last.round_number}."]
    else:
        leader = max(game.seats, key=lambda player: last.chances[player.seat - 1]).seat
        chance = percent(last.chances[leader - 1])
        said = [f"The record stops in round {last.round_number}, where {cast.name(leader)} stands best, at {chance}."]
    if mistakes := [
        judged for judged in game.judgements if judged.is_mistake and judged.phase in ("placing", "market", "asking")
    ]:
        worst = max(mistakes, key=lambda judged: judged.loss)
        cost = f"took the chance from {percent(worst.chance_best)} to {percent(worst.chance_played)}"
        cost = "threw away a win" if worst.throws_win else cost
        said.append(f"The dearest mistake was {cast.name(worst.seat)}'s in {when(worst)}: it {cost}.")
    else:
        said.append("No move was a clear mistake." if game.is_judged else "No move can be called a mistake.")
    if not game.is_judged:
        return " ".join(said)
    luckiest = max(game.seats, key=lambda player: sum(player.luck.values()))
    if (luck := round(sum(luckiest.luck.values()), 2)) >= _CLEAR_LUCK:
        said.append(f"Luck favoured {cast.name(luckiest.seat)}, by {_points(luck, '.0f')} percentage points.")
    elif luckiest.luck:
        said.append("Luck favoured nobody much.")
    return " ".join(said)


def _verdict_on_all(games: Mapping[int, GameReview]) -> str:
    moves = [judged for game in games.values() for judged in game.moves]
    if not moves:
        return "These games have no moves yet."
    thrown = sum(judged.throws_win for game in games.values() for judged in game.judgements)
    bots = listed(f"{_points(mean(one.bot_losses[name] for one in moves))} for the {name} bot" for name in _YARDSTICKS)
    mistakes = sum(judged.is_mistake for judged in moves)
    return (
        f"A move lost {_points(mean(judged.loss for judged in moves))} percentage points on average, against {bots} "
        f"in the same positions. Of {counted(len(moves), 'move')}, {mistakes or 'none'} clearly went wrong. "
        f"{counted(thrown, 'win was', 'wins were').capitalize()} thrown away."
    )


def _by_person(games: Sequence[GameReview]) -> dict[str, list[tuple[GameReview, PlayerReview]]]:
    """Over several games, a player is whoever has that name, or else that colour."""
    played: dict[str, list[tuple[GameReview, PlayerReview]]] = {}
    for game in games:
        for player in game.seats:
            played.setdefault(Cast(game.players).name(player.seat), []).append((game, player))
    return played


def _moves(seats: Sequence[tuple[GameReview, PlayerReview]], if_judged: bool = False) -> list[Judgement]:
    games = ((game, player) for game, player in seats if game.is_judged or not if_judged)
    return [judged for game, player in games for judged in game.moves if judged.seat == player.seat]


def _players(games: Sequence[GameReview]) -> Table:
    rows = []
    for name, seats in _by_person(games).items():
        moves, like = _moves(seats), likeness(_moves(seats, if_judged=True))
        losses = [mean(judged.loss for judged in moves)]
        losses += [mean(judged.bot_losses[bot] for judged in moves) for bot in _YARDSTICKS]
        luck = _points(mean(sum(player.luck.values()) for _, player in seats if player.luck), "+z.0f")
        mistakes = f"{sum(player.mistakes for _, player in seats):,} of {len(moves):,}"
        level = f"{like.level}, {percent(like.sureness)}" if like else "–"
        rows.append([name, *map(_points, losses), mistakes, luck.replace("+0", "0"), level])
    luck_title = "Luck a game" if games[1:] else "Luck"
    return Table(
        ["Player", "Loss a move", *map(str.capitalize, _YARDSTICKS), "Mistakes", luck_title, "Most like"], rows
    )


def _levels(games: Sequence[GameReview]) -> DataFrame:
    moves = {name: _moves(seats, if_judged=True) for name, seats in _by_person(games).items()}
    rows = [(name, len(some), *astuple(like)) for name, some in moves.items() if (like := likeness(some))]
    return DataFrame(rows, columns=["name", "moves", "level", "sureness"])


def _cautions(games: Sequence[GameReview]) -> Iterator[Block]:
    if not all(game.is_judged for game in games):
        yield Note(
            "The expert is out of its depth under these rules. Don't trust its chances, losses or luck: only a sure "
            "win that was thrown away counts as a mistake. Try --effort thorough."
        )
    if any(game.has_unknown_hands for game in games):
        yield Note("Some cards are unknown. A move is held only against moves that its player surely had.")
    if any(game.luck_includes_draft for game in games):
        yield Note("Without the packs in the record, luck also includes how well a player drafted.")


def _dearest(game: GameReview) -> Iterator[Block]:
    cast = Cast(game.players)
    for player in game.seats:
        lines = [_in_words(game, mistake, cast) for mistake in player.worst]
        if lines := lines + [f"Also {in_short(judged, cast)}" for judged in game.other_mistakes(player)]:
            yield from (_heading(game, player, cast), Bullets(lines))


def _heading(game: GameReview, player: PlayerReview, cast: Cast, level: int = 2) -> Heading:
    return Heading(f"{_capital(cast.name(player.seat), game)}'s dearest moves", level)


def _in_words(game: GameReview, mistake: Mistake, cast: Cast) -> str:
    """The terminal has no board to explain the notation."""
    judged = mistake.judgement
    played, better = _both_moves(game, mistake, cast)
    gain = "Winning" if judged.throws_win else f"Better ({percent(judged.chance_best)})"
    return f"{when(judged).capitalize()} ({percent(judged.chance_played)}): {played}. {gain}: {better}."


def _both_moves(game: GameReview, mistake: Mistake, cast: Cast) -> tuple[str, str]:
    """The one that was played, and the better one with its reason."""
    assert mistake.played.move and mistake.better.move
    played, better = (move_in_words(move, cast, game.variant) for move in (mistake.played.move, mistake.better.move))
    return played, f"{better}. That {reason(mistake.better, mistake.played, cast)}"


def _game(game: GameReview, number: int | None) -> Iterator[Block]:
    """`number` is None for a game that has the report to itself."""
    cast, prefix, level = Cast(game.players), f"game_{number}_" if number else "", 3 if number else 2
    yield Heading(f"Game {number}", folded=True) if number else Heading("How the game went")
    if number:
        yield from (Paragraph(_verdict(game)), _players([game]))
    yield Chart(f"{prefix}chances", "Each player's chance of winning", chances_of(game, cast))
    yield Note("As an onlooker would put it, who sees no hand. The marked mistakes are those shown below.")
    if game.variant.rules() != Variant().rules():
        yield from (Heading("The rules", 3), *the_rules(game.variant, Variant(label="standard")))
    key = [_BOARD_KEY]
    for player in game.seats:
        yield _heading(game, player, cast, level)
        if not player.worst:
            yield Paragraph("No move on the board was a clear mistake.")
        for rank, mistake in enumerate(player.worst, 1):
            yield from (*_mistake(game, mistake, f"{prefix}seat_{player.seat}_move_{rank}", cast), *key)
            key = []
        if more := game.other_mistakes(player):
            yield Bullets([f"Also {in_short(judged, cast)}" for judged in more])
    if game.bargains:
        yield from (Heading("The deals", level), Bullets([bargain_in_words(each, cast) for each in game.bargains]))
        yield Note(
            "In brackets: the percentage points that each gained, against the mover's best unpaid move. A payer may "
            "have been buying off another, which the record does not keep."
        )
    if game.events:
        yield Heading("What the written rules did", level)
        for at, events in game.events.items():
            yield Paragraph(
                "; ".join(f"{each.rule}: {each.told(cast.called)}" for each in events) + ".", f"Round {at}."
            )


def _mistake(game: GameReview, mistake: Mistake, chart: str, cast: Cast) -> Iterator[Block]:
    judged, name = mistake.judgement, cast.name(mistake.judgement.seat)
    played, better = _both_moves(game, mistake, cast)
    cost = "throws away a win" if judged.throws_win else f"costs {_points(judged.loss, '.0f')} percentage points"
    yield Paragraph(
        f"{_capital(name, game)} {played}. Better: {name} {better}.",
        f"{when(judged).capitalize()} {cost}.",
    )
    hand = listed([counted(mistake.purse, "ducat"), *map(cast.cards, mistake.hand)])
    points = (
        f"{cast.in_full(seat)} had {listed(f'{number} in {area}' for area, number in held.items()) or 'none'}"
        for seat, held in enumerate(mistake.points, 1)
    )
    yield Note(f"{_capital(name, game)} held {hand}." + f" Points: {'; '.join(points)}." * any(mistake.points))
    panels = [
        (f"{word}: {cast.cards(text)} ({percent(chance)})", board_of(mistake.before, after, cast))
        for word, text, after, chance in (
            ("Played", judged.played, mistake.played, judged.chance_played),
            ("Better", judged.best, mistake.better, judged.chance_best),
        )
    ]
    yield Chart(chart, f"The board in {when(judged)}", Panels(panels))


def _rows(games: Mapping[int, GameReview]) -> list[tuple[object, ...]]:
    return [
        (
            number, one.round_number, one.number, one.seat, one.played, one.best, one.chance_played, one.chance_best,
            one.loss, int(one.is_mistake), int(one.throws_win), one.choices,
            *(one.bot_losses[name] for name in _YARDSTICKS), game.players[one.seat - 1].name,
            *(one.bot_losses[name] for name in LEVELS[2:]),
        )
        for number, game in games.items()
        for one in game.moves
    ]  # fmt: skip


def _chances(games: Mapping[int, GameReview]) -> DataFrame:
    rows = [
        (number, moment.round_number, moment.move, seat, chance)
        for number, game in games.items()
        for moment in game.moments
        for seat, chance in enumerate(moment.chances, 1)
    ]
    return DataFrame(rows, columns=["game", "round", "move", "seat", "chance"]).astype({"move": "Int64"})


def _luck(games: Mapping[int, GameReview]) -> DataFrame:
    rows = [
        (number, round_number, player.seat, luck)
        for number, game in games.items()
        for player in game.seats
        for round_number, luck in player.luck.items()
    ]
    return DataFrame(sorted(rows), columns=["game", "round", "seat", "luck"])
