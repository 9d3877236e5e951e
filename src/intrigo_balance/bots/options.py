"""Whether a bot's options mean anything under the rules of a study."""

from collections import Counter
from collections.abc import Collection, Iterable

from intrigo_balance.catalog.bots import BotSpec
from intrigo_balance.catalog.hints import hint
from intrigo_balance.errors import InputError
from intrigo_balance.variant import Variant


def check_options(bots: Iterable[BotSpec], played: Collection[Variant], others: Collection[Variant] = ()) -> None:
    """An option that does nothing, as a ban on a missing card, may be meant for the `others` of the same study."""
    for bot in bots:
        if obstacle := _obstacle(bot, played, [*played, *others]):
            raise InputError(f"--bots: {bot.text}: {obstacle}")


def has_draft(variant: Variant) -> bool:
    return variant.draft != "none" and variant.room_count // variant.players - len(variant.deck.keep_own) > 1


def draft_cards(variant: Variant) -> set[str]:
    """As `spurn` names them."""
    family = Counter(variant.deck.family_values) - Counter(variant.deck.keep_own)
    cards = {f"{role}{value}" for role in ("own", "rival") for value in family}
    return cards | {f"yellow{value}" for value in variant.neutral_cards} if has_draft(variant) else set()


def _obstacle(bot: BotSpec, played: Collection[Variant], variants: Collection[Variant]) -> str:
    cards = dict.fromkeys(card for variant in variants for card in variant.card_names)
    for card in bot.ban:
        if card != "all" and card not in cards:
            return f"ban must be {' or '.join([*cards, 'all'])}.{hint(card, cards)}"
    for variant in played if bot.goal != "any" else ():
        if not variant.rule(f"victory.{bot.goal}"):
            other = " If that is the baseline, choose another with --baseline, or none." * (len(played) > 1)
            return f"nobody can win by {bot.goal} under {variant.label}.{other}"
    if bot.draft == "random" and not any(map(has_draft, variants)):
        return "these rules have no draft."
    if bot.spurn and not any(bot.spurn in draft_cards(variant) for variant in variants):
        return "no such card comes up in a draft under these rules."
    if (bot.ban or bot.hires != "freely") and not any(pile.prices for each in variants for pile in each.piles):
        return "these rules have nothing to hire."
    if "all" in bot.ban and bot.hires != "freely":
        return "it never hires, so there is no saying when."
    if bot.deals == "off" and all(variant.deals == "none" for variant in variants):
        return "these rules have no deals. To allow them, add --set-all deals=ducats."
    if bot.rivals == "even" and all(variant.players == 2 for variant in variants):
        return "with two players, there is only one rival."
    if bot.careless > (turns := max(variant.room_count // variant.players for variant in variants)):
        return f"a player has only {turns} turns in a round."
    return ""
