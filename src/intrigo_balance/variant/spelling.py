"""Which key a typed key means, and what to say when it means none."""

import functools
import re
import unicodedata
from collections.abc import Iterable

from intrigo_balance.catalog.game import INFLUENCE_CARDS
from intrigo_balance.catalog.hints import bare, closest, did_you_mean
from intrigo_balance.catalog.words import listed, shortened
from intrigo_balance.language import HOOKS
from intrigo_balance.variant.cards import name_problem
from intrigo_balance.variant.faults import Unreadable
from intrigo_balance.variant.keys import ALL, HEADINGS, KINDS, SECTIONS, TRAITS, card_of, is_section, keys_under
from intrigo_balance.variant.recipes import wished_for
from intrigo_balance.variant.written import HOUSE_RULES, is_table, written_key

_KNOWN = {bare(key): key for key in (*HEADINGS, *SECTIONS, *KINDS)}
_BY_LAST_PART = {key.rpartition(".")[2]: key for key in _KNOWN.values()}
_HOMES = {bare(last_part): key for last_part, key in _BY_LAST_PART.items()}
_TRAITS = {bare(trait): trait for trait in TRAITS}
_PRICE_WORDS = ("cost", "costs", "price", "prices")


@functools.lru_cache(maxsize=1024)  # each record in a file spells the same keys again
def known_key(typed: str) -> str:
    """The rule, shorthand, section or heading that `typed` spells. Raises `Unreadable`."""
    if key := _KNOWN.get(bare(typed)):
        return key
    top, *rest = typed.split(".")
    if bare(top) == bare(HOUSE_RULES):
        return written_key(*rest)
    if bare(top) == "cards" and len(rest) in (1, 2):
        card = f"cards.{_card_name('cards', rest[0])}"
        return f"{card}.{_trait(card, rest[1])}" if rest[1:] else card
    if bare(top) == "costs" and len(rest) == 1:
        return f"costs.{_card_name('costs', rest[0])}"
    section, _, name = typed.rpartition(".")
    if bare(top) == "cards":
        raise Unreadable(f"unknown key; '{section}' takes a value, not further keys")
    if bare(name) in _TRAITS and rest[1:]:
        raise Unreadable(wrong_place(name, card=rest[0]))
    if not wrong_place(name) and (recipe := wished_for(name)):
        advice = f"write '{recipe.name}: on' under '{HOUSE_RULES}'"
        raise Unreadable(f'is no key, but the cookbook has a rule for it: "{recipe.wish}" To play it, {advice}')
    if name in HOOKS or name in ("says", "remembers", "numbers"):
        raise Unreadable(f"is in the wrong place; it belongs under a rule's name, as {HOUSE_RULES}.my_rule.{name}")
    raise Unreadable(wrong_place(name) or f"unknown key{_advice(typed, _KNOWN.get(bare(section), ''), name)}")


def rule_key(typed: str) -> str:
    """As `known_key`, where only a rule or a shorthand will do."""
    key = known_key(typed)
    if key == "cards":
        raise Unreadable("is a section; name one of its rules, such as cards.thief.power or cards.all.reach")
    if key == HOUSE_RULES or is_table(key):
        raise Unreadable(
            f"is a section; name a rule or its number, as in {HOUSE_RULES}.pity or {HOUSE_RULES}.pity.numbers.alms"
        )
    if is_section(key):
        raise Unreadable(misplaced(key) or f"is a section; name one of its rules: {listed(keys_under(key), 'or')}")
    if key in HEADINGS:
        raise Unreadable("is not a rule, and can be given only in a variant file")
    return key


def wrong_place(name: str, card: str = "thief") -> str:
    """Where the key whose last part is `name` belongs, or nothing if there is none."""
    if trait := _TRAITS.get(bare(name)):
        return f"is in the wrong place; it belongs under a card, as cards.{card}.{trait}, or under cards.all"
    if not (key := _HOMES.get(bare(name))):
        return ""
    home = key.rpartition(".")[0]
    where = f"under '{home}', as {key}" if home else "at the top level, not indented"
    if name in INFLUENCE_CARDS:
        where += ", for its prices, or under 'cards' for what it does"
    return f"is in the wrong place; it belongs {where}"


def misplaced(key: str) -> str:
    """`costs.refill` could be a new card, but with a value that fits no card it is rather a rule in the wrong place."""
    card = card_of(key)
    return wrong_place(card) if card not in INFLUENCE_CARDS and key.count(".") == 1 and not name_problem(card) else ""


def near_miss(name: str, cards: Iterable[str] = INFLUENCE_CARDS) -> str | None:
    """The card that `name` surely is a slip for. It is strict, since 'chief' and 'bodyguard' are good names."""
    return closest(name, (card for card in cards if card != name and card[0] == name[0]), cutoff=0.8)


def _card_name(section: str, typed: str) -> str:
    if bare(typed) in (*INFLUENCE_CARDS, ALL):
        return bare(typed)
    name = unicodedata.normalize("NFKC", typed).strip().lower()
    if problem := name_problem(name):
        # Without its accents, digits and spaces, the name may be a printed card's, or a good one for a new card.
        letters = re.sub("[^a-z]", "", unicodedata.normalize("NFKD", name))
        guess = "" if name_problem(letters) else near_miss(letters) or letters
        raise Unreadable(
            (letters != name and wrong_place(name)) or problem + did_you_mean(guess and f"{section}.{shortened(guess)}")
        )
    return name


def _trait(card: str, typed: str) -> str:
    if trait := _TRAITS.get(bare(typed)):
        return trait
    if bare(typed) in _PRICE_WORDS:
        raise Unreadable(f"is in the wrong place; prices belong under 'costs', as costs.{card.partition('.')[2]}")
    if guess := closest(typed, TRAITS):
        raise Unreadable(f"unknown key{did_you_mean(f'{card}.{guess}')}")
    raise Unreadable(f"{wrong_place(typed) or 'unknown key'}; the keys of a card are {listed(TRAITS)}")


def _advice(typed: str, section: str, name: str) -> str:
    nearby = {key.rpartition(".")[2]: key for key in keys_under(section)}
    for candidates in (nearby, _BY_LAST_PART):
        if guess := closest(name, candidates):
            return did_you_mean(candidates[guess])
    if not section and (guess := closest(typed, KINDS)):
        return did_you_mean(guess)
    if not nearby:
        return f"; '{section}' takes a value, not further keys"
    return f"; the keys {f'under {section!r}' if section else 'at the top level'} are {listed(nearby)}"
