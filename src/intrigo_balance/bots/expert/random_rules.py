"""Written rules to train on: the cookbook's, and random ones from a small grammar."""

import random
import re
from typing import Any

from intrigo_balance.variant.recipes import recipes

# <name> stands for any entry of that name.
_PARTS = {
    "n": ["1", "1", "2", "2", "3"],
    "area": ["trade", "craft", "church", "areas[round % 5]"],
    "who": ["player in leaders", "player in trailers", "player.ducats > <n>", "player.hires == 0", "round % 2", "True"],
    "room": ["room.number % 4 == <n>", "room.coin_mark", "room.seal == <area>", "room in rooms[:<n> * 2]"],
    "card": ["card.value == <n> + 1", "not card.owner", "card.owner == card.played_by", "card.slot.number % 3 == 0"],
    "gain": ["pay(bank, player, <n>)", "pay(player.left, player, 1)", "player.points[<area>] += roll(3) // 3"],
    "loss": ["pay(player, bank, <n>)", "pay(player, player.right, 1)", "player.points[<area>] -= roll(2) // 2"],
    "fate": ["<gain>", "<loss>"],
}  # fmt: skip
_RULES = [
    ("room_won", "if <room>: <fate>"),
    ("room_won", "if seal == <area>: player.points[seal] += 1"),
    ("room_won", "if ducats and <room>: player.points[<area>] += 1"),
    ("room_won", 'if seal and player.ducats >= 2 and ask(player, "Buy?"):\n pay(player, bank, 2)\n <gain>'),
    ("room_missed", "for player in [c.owner for c in room.cards if c.owner and tied]: <fate>"),
    ("card_placed", "if <card> and <who>: <fate>"),
    ("card_placed", 'if <card> and ask(player, "Pay?"):\n card.strength += <n> * pay(player, bank, 1)'),
    ("card_hired", "if <who>: <fate>"),
    ("turn_start", 'if len(free_slots) > 12 and ask(player, "Trade?"):\n <gain>\n <loss>'),
    ("round_end", "for player in players:\n if <who>: <fate>"),
    ("round_end", "if len(arrived) > 1: win(arrived)"),
    ("round_start", "for player in players:\n if <who>: <gain>"),
    ("board_full", "if roll(2) == 1: room_at(round * 3).face_down = True"),
    ("price", "usual + <n> - 2 if <who> else usual"),
    ("strength", "usual + <n> if <card> else usual"),
    ("strength", "usual + 1 if <room> and card.owner in trailers else usual"),
    ("taker", "nobody if <room> and usual in leaders and round > 2 else usual"),
    ("may_place", "usual and (card.value < 4 or slot.number % 3 > 0)"),
    ("may_hire", "usual and (<who> or len(free_slots) > <n>)"),
    ("may_touch", "usual and not (<card>)"),
    ("wins", "usual or player.ducats >= 5 + 2 * <n>"),
    ("wins", "usual or player.points[<area>] >= 3"),
    ("wins", "usual and player.ducats >= <n>"),
]  # fmt: skip


def written_rules(chance: random.Random) -> dict[str, Any]:
    """One or two, as changes to a variant."""
    cookbook = [name for name, recipe in recipes().items() if "house_rules" in recipe.text]
    changes: dict[str, Any] = {}
    for number in range(chance.choice((1, 1, 2))):
        if chance.random() < 0.3:
            changes[f"house_rules.{chance.choice(cookbook)}"] = "on"
            continue
        hook, code = chance.choice(_RULES)
        while "<" in re.sub("< ", "", code):
            code = re.sub(r"<(\w+)>", lambda found: chance.choice(_PARTS[found[1]]), code)
        changes |= {f"house_rules.random_{number}.says": "A rule.", f"house_rules.random_{number}.{hook}": code}
    return changes
