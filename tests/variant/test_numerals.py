"""One reader of numbers, for files and options."""

import pytest

from intrigo_balance import numerals
from intrigo_balance.catalog.bot_names import parse_bot
from intrigo_balance.errors import InputError
from intrigo_balance.studies.settings import Settings
from intrigo_balance.variant import load_variant


@pytest.mark.parametrize(
    "text", ["10000", "10,000", "10_000", "10\xa0000", "10’000", "10K", "0.01m", "1e4", "10,000.0"]
)
def test_whole_numbers(text):
    assert (numerals.whole(text), numerals.whole(f"\u2013{text}")) == (10_000, -10_000)


@pytest.mark.parametrize("text", ["10.000", "1,5", "1,00", "1.5", "1.2345k", "", "200%", "nan", "1e999", "9" * 5_000])
def test_what_is_no_whole_number(text):
    assert numerals.whole(text) is None


def test_fractions():
    assert {numerals.fraction(text) for text in ("0.125", "0,125", ".125", "12.5%", "12,5 %", "125e-3")} == {0.125}
    assert {numerals.fraction(text) for text in ("1,250", "inf", "half")} == {None}


def test_bots_options_are_read_alike():
    bot = parse_bot("search:budget=1k:slips=20%:goal=same\u2013area")
    assert (bot.budget, bot.slips, bot.goal) == (1_000, 0.2, "same_area")


def test_too_many_games_are_refused_before_any_is_played(cli):
    answer = cli("run", "more_money", "--games", "1e9")
    assert (answer.status, "from 1 to 10,000,000, not" in answer.err) == (2, True)
    with pytest.raises(InputError, match=r"--games can be at most [\d,]+ with these bots"):
        Settings(games=10**7, bots="expert:look=100").matchup(load_variant("standard"))
