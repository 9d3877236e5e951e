"""`sheet.html`: one printed page with all that a table needs to play a variant."""

import textwrap
from importlib import resources

from intrigo_balance.analysis.caveats import caveats_on
from intrigo_balance.analysis.findings import Findings, story
from intrigo_balance.analysis.intervals import Interval
from intrigo_balance.catalog.game import FAMILIES, INFLUENCE_CARDS, WAYS_TO_WIN
from intrigo_balance.catalog.words import counted, listed
from intrigo_balance.reporting import packing, people, words
from intrigo_balance.reporting.render.document import Block, Bullets, Cell, Heading, Note, Paragraph, Report, Table
from intrigo_balance.reporting.render.page import to_page
from intrigo_balance.reporting.small_print import bots_text
from intrigo_balance.variant import Pile, Variant, box_keys, describe_changes, describe_power
from intrigo_balance.variant.keys import RULES

_EXPECTED = 3
_SMALLEST, _LARGEST = 9, 10.5  # the type, in points. What does not fit in the smallest runs on to the next page.
_ROOMY = 2_450  # letters that fit on the page in the largest type, with room to spare for wider fonts
_LONGEST_NAME, _LONGEST_DESCRIPTION = 80, 400


def sheet_page(findings: Findings, box: Variant, needed: Interval, name: str = "") -> str:
    matchup = findings.ours.matchup
    variant, expected = matchup.variant, _expected(findings)
    rules = [*describe_changes(variant, box), *people.head_starts(matchup.bots)]
    notes = [f"From {counted(matchup.games, 'game')} played by {bots_text(matchup.bots)}"]
    notes[0] += f", and compared with {findings.against}." if findings.theirs else "."
    notes += ["People may play differently.", words.legend(expected), *map(words.caveat, caveats_on(findings.ours))]
    blocks: list[Block] = [
        Heading("House rules"),
        Bullets(rules) if rules else Paragraph("None: play the standard rules."),
        Heading("Set-up"),
        Bullets([*people.seating(matchup), *_set_up(variant)], numbered=True),
        Heading("How to win"),
        *_ways_to_win(variant),
        Heading("What to bring"),
        *packing.what_to_bring(findings, box, needed),
        *_price_table(variant, box),
        Heading("What to expect"),
        Bullets(expected),
        Note(" ".join(notes)),
    ]
    name, description = _cut(name or variant.name, _LONGEST_NAME), _cut(variant.description, _LONGEST_DESCRIPTION)
    # A page would hold text in inverse proportion to the square of its size, but short lines waste more in small type.
    letters = len(repr(blocks)) + len(description) + 8 * len(name)
    size = max(_SMALLEST, _LARGEST * min(1, (_ROOMY / letters) ** 0.56))
    style = (resources.files(__package__) / "sheet.css").read_text(encoding="utf-8")
    sizes = f"html {{ font-size: {size:.1f}pt; --air: {int(size > _SMALLEST)}; }}"
    return to_page(Report(name, description, blocks), {}, f"{sizes}\n{style}")


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else textwrap.wrap(text, most)[0] + "…"


def _rule(variant: Variant, key: str) -> str:
    return RULES[key].sentence(variant.rule(key))


def _set_up(variant: Variant) -> list[str]:
    families, yellow, bank = FAMILIES[: variant.players], variant.neutral_cards, variant.money.bank
    deck = f"Shuffle each family's {listed(sorted(variant.deck.family_values))}"
    new_seals = "".join(f", and {counted(count, f'{seal} seal')}" for seal, count in variant.program.seals.items())
    purses = variant.starting_purses
    money = _rule(variant, "money.starting_ducats") if any(purses) else "Players start with no ducats."
    if bank != 0 and isinstance(bank, int):
        money += f" The bank {'keeps the other' if any(purses) else 'holds'} {bank - sum(purses):,}."
    return [
        f"Each of the {variant.players} players takes a family: {listed(families)}.",
        f"Lay {variant.room_count} rooms in a ring from the door, seal rooms and coin rooms by turns.",
        f"{deck} with the yellow {listed(sorted(yellow))}." if yellow else f"{deck}. Leave out the yellow cards.",
        f"Put {counted(variant.seals_per_area, 'seal')} of each of the five areas in the bag{new_seals}.",
        money,
    ]


def _ways_to_win(variant: Variant) -> list[Block]:
    ways = [_rule(variant, f"victory.{way}") for way in WAYS_TO_WIN if variant.rule(f"victory.{way}") is not None]
    ways += [variant.says(variant.program.rules[at]) for at in variant.program.winning_rules]
    ending = [_rule(variant, "victory.finish")] if ways else []
    if variant.victory.max_rounds < type(variant.victory)().max_rounds or variant.victory.at_max_rounds != "unfinished":
        ending += [_rule(variant, "victory.max_rounds"), _rule(variant, "victory.at_max_rounds")]
    return [*([Bullets(ways)] if ways else []), Paragraph(" ".join(ending))]


def _price_table(variant: Variant, box: Variant) -> list[Block]:
    """The printed prices are not known, so those that neither a house rule nor the user's box states are assumed."""
    stated = {*dict(variant.places), *(box_keys(box.files[-1]) if box.files[1:] else ())}

    def row(pile: Pile) -> list[str | Cell]:
        mark = "new" if pile.name not in INFLUENCE_CARDS else "" if pile in box.piles else "changed"
        prices = " · ".join(str(price or "free") for price in pile.prices)
        is_assumed = pile.name in INFLUENCE_CARDS and f"costs.{pile.name}" not in stated
        return [
            Cell(pile.name.capitalize(), verdict=mark),
            Cell(prices, verdict="assumed" * is_assumed),
            describe_power(pile),
        ]

    rows = [row(pile) for pile in variant.piles if pile.prices]
    return [Heading("Cards for hire"), Table(["Card", "Prices, top first", "Power"], rows, "lll")] if rows else []


def _expected(findings: Findings) -> list[str]:
    """The largest changes, and then how the game goes."""
    told: dict[str, str] = {}
    for each in (each for each in findings.changes if each.size >= 1):
        text = f"{words.upper(words.gist_of(each))}: {words.figures(each)}."
        told.setdefault("cards" if each.metric.card else story(each.metric), text)
    usual = {"fairness": words.turn_order(findings)} if findings["unfinished"].figure.estimate < 1 else {}
    usual = {"players": words.players(findings)} if usual and findings.ours.matchup.is_mixed else usual
    usual |= {"ways": words.ways(findings), "cards": words.favourites(findings)}
    usual["length"] = f"{words.statement(findings['rounds'])}."
    return [*told.values(), *(text for name, text in usual.items() if name not in told)][:_EXPECTED]
