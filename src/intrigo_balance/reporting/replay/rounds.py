"""Tells a game round by round: the deal, the moves, the ring, the scoring, the market and the standings."""

import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from intrigo_balance.catalog.game import AREAS, FAMILIES
from intrigo_balance.catalog.words import counted, listed
from intrigo_balance.records import Outcome, ReplayedGame, ReplayedRound, Slot
from intrigo_balance.reporting.render.document import Block, Bullets, Heading, Note
from intrigo_balance.reporting.render.terminal import print_blocks
from intrigo_balance.reporting.render.text import encodable
from intrigo_balance.reporting.replay.cast import Cast
from intrigo_balance.reporting.replay.ring import draw_ring, shortened
from intrigo_balance.reporting.replay.words import ending_in_words, move_in_words, order_in_words, result_in_words
from intrigo_balance.variant import Variant, describe_changes

# White and black bring a background, or one of them would vanish on any terminal.
_STYLES = {
    "pink": "hot_pink",
    "green": "green3",
    "blue": "dodger_blue1",
    "red": "red1",
    "white": "black on bright_white",
    "black": "bright_white on black",
    "yellow": "gold3",
}
_FAMILY_WORD = re.compile(rf"\b({'|'.join(_STYLES)})[0-9]?\b")
_BEFORE_MOVES = ("round_start", "refilled", "drafted", "turn_start")
_NAME_COLUMN = 14  # at the most
_CARD_COLUMN = 18

_WIDTH = 80  # so that a game fits any terminal


def print_game(console: Console, game: ReplayedGame, title: str) -> None:
    cast, changes = Cast(game.players), describe_changes(game.variant, Variant())
    opening: list[Block] = [Heading(title, 1), Note(" ".join(_legend(game, cast)))]
    if changes:
        opening += [Heading("Rules that differ from the standard game", 3), Bullets(changes)]
    print_blocks(console, opening)
    for before, played in zip((None, *game.rounds), game.rounds, strict=False):
        for lines, style in _Round(game, played, cast).parts(before):
            _print(console, lines, style)
    _print(console, ["", *_wrapped("", ending_in_words(game, cast))], "bold")


def _legend(game: ReplayedGame, cast: Cast) -> Iterator[str]:
    seats = range(1, game.variant.players + 1)
    if cast.has_names:
        yield f"The players are {listed(map(cast.in_full, seats))}. Yellow cards belong to nobody."
    else:
        yield "Players go by the colour of their family, and yellow cards belong to nobody."
    if cast.is_recoloured:
        real = listed(map(cast.colour, seats))
        yield f"Cards have their real colours here: {real} are {listed(FAMILIES[: len(seats)])} in the record."
    yield "The ring shows the full board, clockwise from the door, with who took each room."
    yield "What is in (brackets) there lies face down."
    palaces = [palace for played in game.rounds for palace in (played.opening, played.closing)]
    cards = "".join(cast.card_in(slot) for palace in palaces for slot in palace.slots if slot)
    if "=" in cards:
        yield "A card such as blue3=4 counts as 4."
    if "*" in cards:
        yield "A card with * is protected."
    if any(played.hand_sizes != tuple(map(len, played.hands)) for played in game.rounds):
        yield "A ? is a card that the record does not reveal."


def _print(console: Console, lines: Sequence[str], style: str = "") -> None:
    text = Text(encodable("\n".join(lines), console.encoding), style)
    text.highlight_regex("[─│┌┐└┘├┤]+", "dim")
    for word in _FAMILY_WORD.finditer(text.plain):
        text.stylize(_STYLES[word[1]], *word.span())
    console.print(text, soft_wrap=True)


def _wrapped(lead: str, words: str) -> list[str]:
    """With a hanging indent, and never a break between a slot or a room and its number."""
    tied, indent = re.sub(r"(?<=slot|room) (?=[0-9])", "\xa0", words), " " * cell_len(lead)
    first, *rest = textwrap.wrap(tied, _WIDTH - 1 - len(indent)) or [""]
    return [line.replace("\xa0", " ") for line in (lead + first, *(indent + line for line in rest))]


class _Round:
    def __init__(self, game: ReplayedGame, played: ReplayedRound, cast: Cast) -> None:
        self._game, self._played, self._cast = game, played, cast
        names = [cast.name(seat) for seat in range(1, game.variant.players + 1)]
        width = max(5, min(_NAME_COLUMN, max(map(cell_len, names))))
        self._names = {seat: set_cell_size(name, width) for seat, name in enumerate(names, 1)}

    def parts(self, before: ReplayedRound | None) -> Iterator[tuple[list[str], str]]:
        """Lines, with their style. `before` is the round before this one."""
        played, cast = self._played, self._cast
        heading = f"── Round {played.number}: {cast.name(played.first_player)} starts "
        yield ["", heading + "─" * (_WIDTH - 1 - cell_len(heading))], "bold"
        if before is None and self._game.from_position:
            yield from self._position()
        elif before is None and any(played.opening_points):
            yield [""], ""
            yield from self._standings("At the start", played.opening_purses, played.opening_points)
        yield ["", *self._opening(before), *self._told("game_start", "round_start"), *self._deal()], ""
        yield [*self._told("refilled", "drafted"), ""], ""
        if played.moves:
            yield ["Moves"], "bold"
            yield [*self._moves(), ""], ""
        yield [*draw_ring(played.closing, played.scoring, cast), *self._told("board_full", "strength"), ""], ""
        if played.scoring:
            moved = played.scoring_start != played.door
            yield [f"Scoring from {f'room {played.scoring_start}' if moved else 'the door'}"], "bold"
            yield [*self._scoring(), *self._told("round_end", "wins"), ""], ""
        if played.market:
            yield ["Market"], "bold"
            yield [*self._market(), ""], ""
        title = f"After round {played.number}" if played.finished else "So far"
        yield from self._standings(title, played.purses, played.points)

    def _position(self) -> Iterator[tuple[list[str], str]]:
        played, game = self._played, self._game
        yield ["", "The record starts from this position.", ""], ""
        yield from self._standings("At the start", played.opening_purses, played.opening_points)
        piles = [f"{name}\xa0{len(game.opening_piles[name])}" for name in game.variant.card_names]
        yield ["", *_wrapped("  Cards left in the piles: ", ", ".join(piles))], ""
        if any(played.opening.slots) or any(room.face_down for room in played.rooms):
            yield ["", *draw_ring(played.opening, (), self._cast)], ""

    def _opening(self, before: ReplayedRound | None) -> Iterator[str]:
        played, name = self._played, self._cast.name
        if played.named_by:
            yield from _wrapped("  First   ", f"{name(played.named_by)} names {name(played.first_player)}")
        if played.door != (before.door if before else 1):
            yield f"  Door    {'moves to' if before else 'is at'} room {played.door}"
        purses = enumerate(zip(before.purses, played.opening_purses, strict=True), 1) if before else ()
        is_rules_doing = any(
            event.hook in _BEFORE_MOVES and "pays" in event.text for event in played.events if not event.moves
        )
        if income := [f"{name(seat)}\xa0{new - old:,}" for seat, (old, new) in purses if new != old]:
            yield from _wrapped("  Purses  " if is_rules_doing else "  Income  ", ", ".join(income))

    def _deal(self) -> Iterator[str]:
        played = self._played
        seals = [f"{number}\xa0{room.seal}" for number, room in enumerate(played.rooms, 1) if room.seal]
        yield from _wrapped("  Seals   ", ", ".join(seals) or "none")
        piles = []
        for amount in sorted({room.ducats for room in played.rooms} - {0}):
            numbers = [number for number, room in enumerate(played.rooms, 1) if room.ducats == amount]
            piles.append(f"{amount:,} on room{'s' * (len(numbers) > 1)} {listed(numbers)}")
        yield from _wrapped("  Ducats  ", "; ".join(piles) or "none")
        yield ""
        purses = [counted(purse, "ducat") for purse in played.opening_purses]
        for seat, (purse, hand, size) in enumerate(zip(purses, played.hands, played.hand_sizes, strict=True), 1):
            cards = " ".join([*map(self._cast.cards, hand), *"?" * (size - len(hand))]) or "no cards"
            yield from _wrapped(f"  {self._names[seat]}   {purse:<{max(map(len, purses))}}  holds ", cards)

    def _moves(self) -> Iterator[str]:
        yield from self._told("turn_start", moves=0)
        for number, move in enumerate(self._played.moves, 1):
            words = move_in_words(move, self._cast, self._game.variant)
            yield from _wrapped(f"{number:>4}. {self._names[move.seat]} ", words)
            yield from self._told("price", "card_placed", "card_hired", "turn_start", moves=number)

    def _told(self, *hooks: str, moves: int | None = None, room: int | None = None) -> Iterator[str]:
        """What written rules did there."""
        for event in self._played.events:
            if event.hook in hooks and event.room == room and moves in (None, event.moves):
                yield from _wrapped(
                    f"      {event.rule}: ", event.told(self._cast.called) + ", in secret" * event.is_secret
                )

    def _scoring(self) -> Iterator[str]:
        played = self._played
        cards = [self._card(slot) for slot in played.slots]
        width, rooms = max(map(len, cards)), len(cards)
        for room in ((played.scoring_start - 1 + steps) % rooms for steps in range(rooms)):
            if played.scoring[room].outcome is Outcome.NOT_SCORED:
                yield f"  The game is won at room {room or rooms}, and no later room is scored."
                return
            beside = played.slots[room - 1], played.slots[room]
            lead = f"  room {room + 1:>2}  {cards[room - 1]:>{width}} v {cards[room]:<{width}}  "
            yield from _wrapped(lead, result_in_words(played.scoring[room], beside, self._cast, self._game.variant))
            yield from self._told("taker", "room_won", "room_missed", room=room + 1)

    def _card(self, slot: Slot) -> str:
        """A hired card that has strength also has a family."""
        counts_for = slot.owner if slot.strength and slot.card in self._game.variant.card_names else None
        family = f"{self._cast.colour(counts_for)} " if counts_for else ""
        return family + shortened(self._cast.card_in(slot), _CARD_COLUMN - len(family))

    def _market(self) -> Iterator[str]:
        for choice in self._played.market:
            yield from _wrapped(f"  {self._names[choice.seat]} ", order_in_words(choice, self._game.variant))

    def _standings(
        self, title: str, purses: Sequence[int], table: Sequence[Mapping[str, int]]
    ) -> Iterator[tuple[list[str], str]]:
        columns, rows = ("ducats", *AREAS, "points"), []
        seats = {seat: f"  {'seat ' * (not self._cast.has_names)}{seat} {name}  " for seat, name in self._names.items()}
        width = max(len(title), cell_len(seats[1]))
        yield [title.ljust(width) + "".join(f"  {column}" for column in columns)], "bold"
        for seat, (purse, points) in enumerate(zip(purses, table, strict=True), 1):
            figures = (purse, *(points.get(area, "-") for area in AREAS), sum(points.values()))
            cells = (f"{figure:>{len(column) + 2}}" for figure, column in zip(figures, columns, strict=True))
            rows.append(set_cell_size(seats[seat], width) + "".join(cells))
        yield rows, ""
