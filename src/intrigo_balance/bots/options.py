"""Whether a bot's options mean anything under the rules of a study."""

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
    if bot.rivals == "even" and all(variant.players == 2 for variant in variants):
        return "with two players, there is only one rival."
    if bot.careless > (turns := max(variant.room_count // variant.players for variant in variants)):
        return f"a player has only {turns} turns in a round."
    return ""
