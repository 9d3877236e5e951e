"""The places in the rulebook at which a written rule can run. A moment does things, and a question gives an answer."""

from dataclasses import dataclass

from intrigo_balance.language.types import CARD, NOTHING, NUMBER, PILE, PLAYER, ROOM, SEAL, SLOT, TRUTH, Type

USUAL = 3  # a hook's first registers hold what it knows, and this one the answer so far
GIVEN_REGISTERS = 4


@dataclass(frozen=True)
class Hook:
    number: int
    name: str
    about: str
    knows: dict[str, Type]
    answer: Type | None


HOOKS: dict[str, Hook] = {}


def _hook(name: str, about: str, answer: Type | None = None, **knows: Type) -> int:
    HOOKS[name] = Hook(len(HOOKS), name, about, knows, answer)
    return HOOKS[name].number


# fmt: off
GAME_START = _hook("game_start", "After the starting ducats. `round` is 0.")
ROUND_START = _hook("round_start", "After the first player is set and any income is paid, before the refill.")
REFILLED = _hook("refilled", "After the refill, before the deal.")
DRAFTED = _hook("drafted", "After the draft, before the first turn.")
TURN_START = _hook("turn_start", "Before each move.", player=PLAYER)
CARD_PLACED = _hook("card_placed", "After a player has placed a card from the hand.", player=PLAYER, card=CARD)
CARD_HIRED = _hook("card_hired", "After a hired card's power is used and its price is paid.",
                   player=PLAYER, pile=PILE, card=CARD, price=NUMBER)
BOARD_FULL = _hook("board_full", "Before the scoring.")
ROOM_WON = _hook("room_won", "After a player has taken what lay on a room.",
                 player=PLAYER, room=ROOM, seal=SEAL | NOTHING, ducats=NUMBER)
ROOM_MISSED = _hook("room_missed", "When the scoring reaches a room that is not empty, and nobody takes it.",
                    room=ROOM, tied=TRUTH)
ROUND_END = _hook("round_end", "After the last room, unless somebody has won at once. Before any market.")

PRICE = _hook("price", "What the top card of a pile costs this player.", NUMBER, player=PLAYER, pile=PILE)
STRENGTH = _hook("strength", "What a face-up card counts at this room.", NUMBER, card=CARD, room=ROOM)
TAKER = _hook("taker", "Who takes this room: a player, or `nobody`.", PLAYER | NOTHING, room=ROOM)
MAY_KEEP = _hook("may_keep", "Whether a card may be kept in the draft. If none of a pack may, all may.", TRUTH,
                 player=PLAYER, card=CARD)
MAY_PLACE = _hook("may_place", "Whether a card may go into a slot. If none of a hand may go anywhere, all may.", TRUTH,
                  player=PLAYER, card=CARD, slot=SLOT)
MAY_HIRE = _hook("may_hire", "Whether a card may be hired into a slot.", TRUTH, player=PLAYER, pile=PILE, slot=SLOT)
MAY_TOUCH = _hook("may_touch", "Whether a pile's power may aim at or swap a card on the board.", TRUTH,
                  player=PLAYER, pile=PILE, card=CARD)
WINS = _hook("wins", "Whether a player has won. Asked after each room, after `round_end`, and in the market.", TRUTH,
             player=PLAYER)
# fmt: on

HOOK_COUNT = len(HOOKS)
ANYWHERE = range(HOOK_COUNT)
MOMENTS = range(PRICE)
