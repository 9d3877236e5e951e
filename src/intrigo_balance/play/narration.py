"""What happens at the table, in the sentences of `replay`. The user's own seat is spoken to as "you"."""

import re
from collections.abc import Sequence

from intrigo_balance.catalog.game import FAMILIES, NEUTRAL_FAMILY, WAYS_TO_WIN
from intrigo_balance.catalog.words import counted, listed
from intrigo_balance.records import Player
from intrigo_balance.records.events import Event
from intrigo_balance.reporting.replay.cast import Cast
from intrigo_balance.variant import Variant

_CARD = re.compile(rf"\b({'|'.join([*FAMILIES, NEUTRAL_FAMILY])})(?=[0-9])")
_AFTER_YOU = re.compile(
    r"((?:^|\b(?:you|and|who) )"
    r"(?:pass(?=e)|place|boost|hire|buy|trade|name|take|find|get|hand|win|start|answer|pay))e?s\b"
)
_YOU = {"is": "are", "has": "have"}
_ON_THE_PAGE = {
    "'held'": "“Cards still held”",
    "'cards' fills every slot; leave at least the last move for 'moves'": "at least one slot must be free",
    "'cards'": "the board",
    "add 'by'": "choose “hired by” for it",
    "'turn'": "“Next to move”",
    "'first'": "“First player”",
    "'round'": "“Round”",
    "'door'": "“Door at room”",
    "'scoring_start'": "“Scoring starts at”",
    "'points'": "the points",
    "so 'picks' must give every card": "so start before the refill, and do not set out the rooms",
    "so leave 'seals' out": "but this game has had its refill entered",
    "'picks' gives": "that gives",
    "'picks' does not fit the deck: it has": "they have",
    "'colours' gives two seats the same one": "two seats have the same colour",
    **{f", by {way}": "" for way in WAYS_TO_WIN},
}


class Narrator(Cast):
    """Seats count from 1."""

    def __init__(self, players: Sequence[Player], you: int | None = None) -> None:
        super().__init__(players)
        self.you, self.colours = you, [player.colour for player in players]

    def name(self, seat: int) -> str:
        return super().name(seat) if self._players[seat - 1].name else self.in_full(seat)

    def in_full(self, seat: int) -> str:
        if self._players[seat - 1].name:
            return super().in_full(seat)
        return "you" if seat == self.you else self.colour(seat).capitalize()

    def cards(self, text: str) -> str:
        return _CARD.sub(r"\1 ", super().cards(text))

    def told(self, act: Event) -> str:
        """What a written rule did. A question's own words are left as they are."""
        words = act.told(self.called)
        if not self.you or not act.text.startswith(f"[{FAMILIES[self.you - 1]}] "):
            return words
        words = re.sub(r"^(you (?:now )?)(\w+s)\b", lambda found: found[1] + _YOU.get(found[2], found[2][:-1]), words)
        return words.replace('", and answers ', '", and answer ')

    def objection(self, cause: str) -> str:
        """One of `records.objections`, as a sentence."""
        cause = re.sub(r"\bseat ([0-9]) \(\w+\)", lambda found: self.name(int(found[1])), cause)
        cause = re.sub(r"^[\w, ]+(?= forbids it)", lambda rules: f"“{title_of(rules[0])}”", cause)
        return cause[0].upper() + cause.replace("you has ", "you have ")[1:].rstrip(".") + "."

    def sentence(self, words: str) -> str:
        """Makes the verbs agree with "you". A game with a "you" has no names that this could spoil."""
        if not self.you:
            return words
        clauses = (as_advice(clause) if re.search(r"\byou\b", clause) else clause for clause in words.split(";"))
        return re.sub("^you", "You", ";".join(clauses).replace("you's", "your"))


def title_of(rule: str) -> str:
    return rule.replace("_", " ").strip().capitalize()


def as_advice(words: str) -> str:
    """`places blue 3 and boosts it` becomes `place blue 3 and boost it`."""
    return _AFTER_YOU.sub(r"\1", words)


def in_page_words(message: str, colours: Sequence[str]) -> str:
    """A message from `records`, which names a record's keys and calls seat 1 pink, for one who sees only the page."""
    message = re.sub(r"^(this game, )?(position: |round \d+: )?", "", message)
    for written, shown in _ON_THE_PAGE.items():
        message = message.replace(written, shown)
    real = dict(zip(FAMILIES, colours, strict=False))
    return _CARD.sub(r"\1 ", re.sub(r"\b[a-z]+(?=[0-9)])", lambda word: real.get(word[0], word[0]), message))


def ways_to_win(variant: Variant) -> dict[str, str]:
    """Those that are on, by condition."""
    victory = variant.victory
    ways = {
        "same_area": victory.same_area and f"{counted(victory.same_area, 'point')} in one area",
        "different_areas": victory.different_areas and f"a point in each of {counted(victory.different_areas, 'area')}",
        "total_points": victory.total_points and f"{counted(victory.total_points, 'point')} in all",
        "pattern": victory.pattern and f"{listed(victory.pattern)} points in areas of their own",
    }
    return {way: words for way, words in ways.items() if isinstance(words, str)}
