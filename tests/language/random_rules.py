"""Random well-typed rules for `turn_start`, from a grammar in which each kind of value has its ways to be made."""

import re

# <kind> stands for any expression of that kind, and <kind]> for a list of such.
MADE = {
    "n": [
        "0", "1", "2", "3", "-2", "7", "bonus", "total", "round", "(<n> + <n>)", "(<n> - <n>)", "(<n> * <n>)",
        "(<n> // <n>)", "(<n> % <n>)", "(-<n>)", "abs(<n>)", "min(<n>, <n>)", "max(<n>, <n>, <n>)", "len(<n]>)",
        "len(<card]>)", "sum(<n]>)", "max(<n]>)", "min(<n]>, default=<n>)", "<n]>[<n>]", "<n]>[-1]", "(<b> + <n>)",
        "sum(<n> for $p in <player]>)", "max($r.ducats + <n> for $r in <room]> if <b>)", "(<n> and <n>)",
        "(<n> or <n>)", "<player>.ducats", "<player>.seat", "<player>.total_points", "<player>.points[<area>]",
        "<player>.hires", "<room>.number", "<room>.ducats", "<slot>.number", "<card>.value", "<card>.strength",
        "bank.ducats", "bag[<area>]", "<pile>.cards_left", "debt[<player>]", "roll(4)", "draw(numbered)",
        'ask(<player>, "How many?", <n]> + [0])', "pay(<purse>, <purse>, <n>)",
    ],
    "b": [
        "True", "False", "(<n> < <n>)", "(<n> <= <n> < <n>)", "(<n> >= <n>)", "(<n> == <n>)", "(<n> in <n]>)",
        "(<player> != <player>)", "(<player> not in <player]>)", "(<card> == <card>)", "(<n]> == <n]>)", "(not <n]>)",
        "(not <card>.owner)", "(<b> and <b>)", "(<b> or not <b>)", "(<room>.seal == <area>)", "<room>.coin_mark",
        "<room>.face_down", "<card>.face_down", "(not <slot>.card)", "(<card>.pile == <pile>)",
        "(<card>.slot == <slot>)", "any(<n> > $x for $x in <n]>)", "all([<b> for $c in <card]>])",
        '(mood == "grim")', 'ask(<player>, "Yes?")',
    ],
    "player": [
        "player", "green", "first_player", "<player>.left", "<player>.right", "player_at(<n>)", "<player]>[0]",
        "(<card>.owner or <player>)", 'ask(<player>, "Who?", <player]> + [red])',
    ],
    "room": ["door", "room_at(<n>)", "<slot>.rooms[1]", "<room]>[-1]", 'ask(<player>, "Where?", rooms)'],
    "slot": ["slot_at(<n>)", "<room>.slots[0]", "free_slots[0]", "<slot>.beside[<n> % 2]"],
    "card": ["cards[0]", "cards[<n> % len(cards)]", "player.hand[0]", "<card]>[0]", 'ask(player, "Which?", cards)'],
    "area": ["trade", "craft", "areas[<n> % 5]", "(<room>.seal or church)", "(draw(bag) or trade)"],
    "pile": ["thief", "piles[<n> % 6]"],
    "purse": ["bank", "<player>", "<room>", "nobody"],
    "n]": [
        "[]", "[<n>, <n>]", "range(<n> % 6)", "range(<n> % 9, <n> % 5, -2)", "(<n]> + <n]>)", "(<n]> * (<n> % 3))",
        "<n]>[<n>:]", "<n]>[<n>:<n>]", "[$x * <n> for $x in <n]> if <b>]", "[$x + $y for $x in <n]> for $y in <n]>]",
        "[<n]>, <n]>][<n> % 2]", "[len([$x] * 900) for $x in range(9)]",
    ],
    "player]": ["players", "leaders", "trailers", "[$p for $p in players if <b>]", "[<player>]"],
    "room]": ["rooms", "<slot>.rooms", "rooms[<n>:]"],
    "card]": ["cards", "<player>.hand", "<room>.cards", "<card>.beside", "[$c for $c in cards if not $c.pile]"],
}  # fmt: skip
LINES = [
    "total += <n>", "total = <n>", "debt[<player>] -= <n>", "mood = draw(moods)", "pay(<purse>, <purse>, <n>)",
    "<player>.points[<area>] += <n> % 3 - 1", "<card>.strength += <n> % 5 - 2", "<card>.owner = <player>",
    "<card>.face_down = <b>", "<room>.face_down = <b>", "<room>.seal = <area>", "bag[<area>] -= 1",
    "swap(<room>, <room>)", "swap(<card>, <card>)", "swap(player.hand[0], player.left.hand[-1])",
    "move(<card>, free_slots[-1])",
    "n1 = <n>", "n1, n2 = n2, <n>", "n2 *= <n>", "ns = <n]>", "ns += <n]>", "others = ns", "ns[<n>] = <n>",
    "held = <card>", "if <b>:", "for n1 in <n]>:", "for held in <card]>:",
]  # fmt: skip
NAMES = {"n": ["n1", "n2"], "n]": ["ns", "others"], "card": ["held"]}
START = "n1, n2 = 1, 2\nns = [3, 1]\nothers = [2]\nheld = cards[-1]\nif not held:\n    mood = draw(moods)\n"
END = "total += sum(ns) + sum(others) + n1 + n2 + held.strength\n"
KEYS = {
    "says": "Anything.",
    "numbers": {"bonus": 4},
    "remembers": {"total": 5, "debt[player]": 1, "mood": "calm"},
    "decks": {"numbered": [1, 2, 2], "moods": ["calm", "grim"]},
}


def expression(kind, luck, depth):
    if depth > 0 and luck.random() < 0.1:
        return filled(f"(<{kind}> if <b> else <{kind}>)", luck, depth - 1)
    ways = MADE[kind] + NAMES.get(kind, []) * 3
    return filled(luck.choice(ways if depth > 0 else [way for way in ways if "<" not in way]), luck, depth - 1)


def filled(form, luck, depth):
    return re.sub(r"<(\w+\]?)>", lambda part: expression(part[1], luck, depth), form.replace("$", f"v{depth + 1}"))


def lines(luck, count, indent="", in_loop=False):
    for _ in range(count):
        form = luck.choice([line for line in LINES if len(indent) < 8 or not line.endswith(":")])
        yield indent + filled(form, luck, luck.randint(0, 3))
        if form.endswith(":"):
            yield from lines(luck, luck.randint(1, 2), indent + "    ", in_loop or form.startswith("for"))
            if form.startswith("if"):
                otherwise = luck.choice(["break", "continue"] if in_loop else ["pass", "n2 += 1"])
                yield f"{indent}else:\n{indent}    {otherwise}"


def random_code(luck):
    return START + "".join(f"{line}\n" for line in lines(luck, luck.randint(1, 5))) + END
