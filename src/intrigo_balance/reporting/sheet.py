"""`sheet.html`: one printed page with all that a table needs to play a variant."""

import textwrap
from collections.abc import Sequence
from importlib import resources

from intrigo_balance.analysis.by_skill import CasualTables
from intrigo_balance.analysis.intervals import Interval
from intrigo_balance.catalog.game import FAMILIES, INFLUENCE_CARDS
from intrigo_balance.reporting import overview, packing
from intrigo_balance.reporting.findings import Finding
from intrigo_balance.reporting.parts import bots_text, unsettled
from intrigo_balance.reporting.phrases import LENGTH, phrase
from intrigo_balance.reporting.render.document import Block, Bullets, Cell, Heading, Note, Paragraph, Report, Table
from intrigo_balance.reporting.render.page import to_page
from intrigo_balance.reporting.whom import Whom
from intrigo_balance.simulation.sample import Sample
from intrigo_balance.variant import Pile, Variant, describe_changes, describe_power
from intrigo_balance.variant.keys import RULES
from intrigo_balance.variant.wording import counted, listed

_EXPECTED = 3
_WAYS = ("same_area", "different_areas", "total_points", "pattern")
_ROOMY = 2_450  # letters that fit on the page in the largest type, with room to spare for wider fonts
_LONGEST_NAME, _LONGEST_DESCRIPTION = 80, 400


def sheet_page(
    sample: Sample,
    box: Variant,
    needed: Interval,
    changes: Sequence[Finding] = (),
    against: str = "",
    name: str = "",
    casual: CasualTables | None = None,
) -> str:
    """`changes` are the findings against the rules called `against`."""
    variant = sample.matchup.variant
    rules = describe_changes(variant, box)
    expected = _expected(Whom(sample, casual), changes)
    compared = f" Up and down are from {against}." if any(each in changes for each in expected) else ""
    bots = bots_text(sample.matchup.bots) + (", and as many by casual ones" if casual else "")
    played = f"From {counted(sample.matchup.games, 'game')} played by {bots}.{compared}"
    blocks: list[Block] = [
        Heading("House rules"),
        Bullets(rules) if rules else Paragraph("None: play the standard rules."),
        Heading("Set-up"),
        Bullets(_set_up(variant), numbered=True),
        Heading("How to win"),
        *_ways_to_win(variant),
        Heading("What to bring"),
        Paragraph(packing.parts(variant, box), "Parts."),
        Paragraph(packing.ducats(sample, box, needed, casual), "Ducats."),
        Paragraph(packing.minutes(sample), "Time."),
        *_price_table(variant, box),
        Heading("What to expect"),
        Bullets([each.text for each in expected]),
        Note(f"{played} People may play differently. {unsettled(sample, 'these rules')}".strip()),
    ]
    name, description = _cut(name or variant.name, _LONGEST_NAME), _cut(variant.description, _LONGEST_DESCRIPTION)
    # A page would hold text in inverse proportion to the square of its size, but short lines waste more in small type.
    letters = len(repr(blocks)) + len(description) + 8 * len(name)
    size = 10.5 * min(1, (_ROOMY / letters) ** 0.56)
    style = (resources.files(__package__) / "sheet.css").read_text(encoding="utf-8")
    return to_page(Report(name, description, blocks), {}, f"html {{ font-size: {size:.1f}pt; }}\n{style}")


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else textwrap.wrap(text, most)[0] + "…"


def _rule(variant: Variant, key: str) -> str:
    return RULES[key].sentence(variant.rule(key))


def _set_up(variant: Variant) -> list[str]:
    families, yellow, bank = FAMILIES[: variant.players], variant.neutral_cards, variant.money.bank
    deck = f"Shuffle each family's {listed(sorted(variant.deck.family_values))}"
    purses = variant.starting_purses
    money = _rule(variant, "money.starting_ducats") if any(purses) else "Players start with no ducats."
    if bank != 0 and isinstance(bank, int):
        money += f" The bank {'keeps the other' if any(purses) else 'holds'} {bank - sum(purses):,}."
    return [
        f"Each of the {variant.players} players takes a family: {listed(families)}.",
        f"Lay {variant.room_count} rooms in a ring from the door, seal rooms and coin rooms by turns.",
        f"{deck} with the yellow {listed(sorted(yellow))}." if yellow else f"{deck}. Leave out the yellow cards.",
        f"Put {counted(variant.seals_per_area, 'seal')} of each of the five areas in the bag.",
        money,
    ]


def _ways_to_win(variant: Variant) -> list[Block]:
    ways = [_rule(variant, f"victory.{way}") for way in _WAYS if variant.rule(f"victory.{way}") is not None]
    ending = [_rule(variant, "victory.finish")]
    if variant.victory.max_rounds < type(variant.victory)().max_rounds or variant.victory.at_max_rounds != "unfinished":
        ending += [_rule(variant, "victory.max_rounds"), _rule(variant, "victory.at_max_rounds")]
    return [Bullets(ways), Paragraph(" ".join(ending))]


def _price_table(variant: Variant, box: Variant) -> list[Block]:
    def row(pile: Pile) -> list[str | Cell]:
        mark = "new" if pile.name not in INFLUENCE_CARDS else "" if pile in box.piles else "changed"
        prices = " · ".join(str(price or "free") for price in pile.prices)
        return [Cell(pile.name.capitalize(), verdict=mark), prices, describe_power(pile)]

    rows = [row(pile) for pile in variant.piles if pile.prices]
    return [Heading("Cards for hire"), Table(["Card", "Prices, top first", "Power"], rows, "lll")] if rows else []


def _usual(sample: Sample) -> list[Finding]:
    endings = [overview.turn_order(sample), overview.ways(sample)] if overview.has_winners(sample) else []
    return [*endings, *overview.favourites(sample)]


def _expected(whom: Whom, changes: Sequence[Finding]) -> list[Finding]:
    """The largest changes, and then how the game goes. One for each theme, and one for all the cards."""
    by_theme: dict[str, Finding] = {}
    for each in (*(each for each in changes if each.size >= 1), *whom.figures(_usual)):
        by_theme.setdefault("cards" if each.metric.card else phrase(each.metric).theme, each)
    by_theme.setdefault(LENGTH, whom.figure(overview.length))
    return [*by_theme.values(), whom.figure(overview.money)][:_EXPECTED]
