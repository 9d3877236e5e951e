"""Every kind of report on a phone, and every shipped variant's sheet on paper."""

import re

import pytest
from matplotlib.text import Text
from playing import slow_but

import intrigo_balance
from intrigo_balance import load_variant
from intrigo_balance.variant import describe_changes, shipped_variants

FEW = {"effort": "quick", "games": 48, "bots": "random"}
NAME = "<script>alert(1)</script> <b>骰子</b> $x_$ " + "Long" * 12
DESCRIPTION = '<img src=x onerror="alert(1)"> &amp; {{ 7 * 7 }}'
SHIPPED = list(shipped_variants())
NEW_CARDS = ("bishop", "bodyguard", "doge", "herald")
REPORTS = {
    "run": lambda rules: intrigo_balance.run(rules, **FEW),
    "run alone": lambda rules: intrigo_balance.run(rules, baseline=None, **FEW),
    "compare": lambda rules: intrigo_balance.compare(rules, "three_players", **FEW),
    "cards": lambda rules: intrigo_balance.cards(rules, even_prices=True, **FEW),
    "sweep": lambda rules: intrigo_balance.sweep(rules, ["money.starting_ducats=0,2,9", "costs.shift=0,3"], **FEW),
    "tune": lambda rules: intrigo_balance.tune(rules, ["money.income=0,3"], ["minutes<=30"], trials=2, **FEW),
    "ladder": lambda rules: intrigo_balance.ladder(rules, effort="quick", games=4),
}
# Every piece of text and every picture that lies outside the screen, or outside the box that should hold it.
CUT_OFF = """() => [...document.querySelectorAll("body *")].filter(each => {
    const box = each.getBoundingClientRect();
    const spills = each.clientWidth > 0 && each.scrollWidth > each.clientWidth + 1;
    return box.left < -0.5 || box.right > innerWidth + 0.5 || spills;
}).map(each => each.outerHTML.slice(0, 100))"""
SMALLEST_TYPE = """() => Math.min(...[...document.querySelectorAll("body *")].map(
    each => parseFloat(getComputedStyle(each).fontSize)))"""  # in pixels


@pytest.fixture
def rules(tmp_path):
    file = tmp_path / "a_house_rule_with_a_very_long_file_name.yaml"
    file.write_text(f"name: '{NAME}'\ndescription: '{DESCRIPTION}'\nmoney: {{income: 1, spent_to: room}}", "utf-8")
    return load_variant(file)


@pytest.fixture
def text_sizes(monkeypatch):
    """Of all text that is drawn in charts, in the pixels of their pictures."""
    sizes, draw = [], Text.draw

    def watch(text, renderer):
        if text.get_visible() and text.get_text():
            sizes.append(renderer.points_to_pixels(text.get_size()))
        draw(text, renderer)

    monkeypatch.setattr(Text, "draw", watch)
    return sizes


def assert_whole(page):
    assert page.evaluate(CUT_OFF) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.locator("script, b, img:not([src^='data:'])").count() == 0


@pytest.mark.parametrize("kind", slow_but(REPORTS, "run"))
def test_a_report_fits_a_phone(kind, phone, rules, text_sizes, tmp_path):
    folder = REPORTS[kind](rules).write(tmp_path / "report")
    phone.goto((folder / "report.html").as_uri())
    verdict = phone.locator(".verdict").bounding_box()
    assert verdict["y"] + verdict["height"] <= phone.viewport_size["height"]
    assert phone.locator("img:visible").count() == 0
    assert_whole(phone)

    phone.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert_whole(phone)
    table = phone.locator("table:not(.alone)").last
    table.evaluate("each => { document.body.style.paddingBottom = '100vh'; each.scrollIntoView(); scrollBy(0, 30); }")
    assert table.bounding_box()["y"] < -25 and abs(table.locator("thead").bounding_box()["y"]) < 2
    scales = phone.evaluate("[...document.images].map(each => each.clientWidth / each.naturalWidth)")
    assert kind == "compare" or min(scales) * min(text_sizes) >= 11  # that one has gauges, and no charts
    assert (rules.label if kind == "compare" else NAME) in phone.inner_text("h1")
    if kind.startswith("run"):
        assert DESCRIPTION in phone.inner_text("main")

    assert (folder / "sheet.html").exists() == (kind.split()[0] in ("run", "tune"))
    if (folder / "sheet.html").exists():
        phone.goto((folder / "sheet.html").as_uri())
        assert_whole(phone)
        assert "<script>alert(1)</script> <b>骰子</b>" in phone.inner_text("h1")


@pytest.mark.slow
def test_the_first_screen_of_a_phone_has_the_verdict_the_ways_to_win_and_the_money(phone, one_chart, tmp_path):
    phone.goto((intrigo_balance.run("more_money", **FEW).write(tmp_path / "report") / "report.html").as_uri())
    assert "More fights over coins?" in phone.inner_text(".verdict")
    row = phone.locator(".score tr", has_text="Moves made for coins")
    assert row.bounding_box()["y"] < 650 and row.locator("svg").bounding_box()["width"] > 60


def assert_printed(page, rules, pages=1):
    page.set_content(intrigo_balance.run(rules, **FEW).report.files["sheet.html"])
    page.emulate_media(media="print")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) <= pages, paper
    assert page.evaluate(SMALLEST_TYPE) >= 9 * 96 / 72 - 0.01
    text = page.inner_text("main")
    assert all(rule in text for rule in describe_changes(rules, load_variant("standard")))
    assert all(pile.name.capitalize() in text for pile in rules.piles if pile.prices)
    assert page.locator("section:last-child li").count() == 3


@pytest.mark.parametrize("variant", slow_but(SHIPPED, SHIPPED[0]), ids=lambda variant: variant.label)
def test_the_sheet_of_a_shipped_variant_prints_on_one_page(variant, phone):
    assert_printed(phone, variant)


@pytest.mark.slow
def test_a_sheet_with_very_many_rules_takes_more_pages_and_not_smaller_type(phone, rules):
    changes = {
        "players": 6, "deck.neutral_values": [1, 2, 3, 4, 5, 6], "draft": "right", "first_player": "trailing",
        "unclaimed": "clear", "seals_per_area": 5, "money.starting_ducats": [1, 2, 3, 4, 5, 6], "money.bank": 40,
        "money.refill": "always", "money.ducats_per_room": 2, "money.consolation": 1, "money.tie_payout": 1,
        "money.purse_limit": 9, "influence.powers": "optional", "influence.reuse": True, "victory.same_area": 5,
        "influence.hires_per_round": 2, "victory.different_areas": 4, "victory.finish": "end_of_round",
        "victory.max_rounds": 9, "victory.at_max_rounds": "most_points",
        "turn_order": "snake", "deck.keep_own": [4], "board.door_moves": 2, "board.same_seals": 2,
        "scoring.ties": "both", "scoring.neutrals": "lose", "scoring.low_beats_high": True, "money.boost_price": 1,
        "money.trailing_bonus": 1, "market.point_price": 5, "market.trade": 2, "market.can_win": True,
        "victory.total_points": 9, "victory.pattern": [3, 3], "cards.thief.power": "steal_ducats",
        **{f"cards.{card}": {"power": "claim_room", "strength": 2, "protects": True} for card in NEW_CARDS},
        **{f"costs.{card}": [2, 3] for card in NEW_CARDS},
        **{f"costs.{card}": list(range(1, 3 + n)) for n, card in enumerate(rules.card_names)},
    }  # fmt: skip
    assert_printed(phone, rules.with_rules(changes), pages=3)
