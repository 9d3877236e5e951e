"""Each wish of the cookbook, by what it does in games of random players. The records say what happened."""

import functools
from collections import Counter

import pytest
from playing import changed, matchup_of

from intrigo_balance.catalog.game import AREAS, FAMILIES, INFLUENCE_CARDS
from intrigo_balance.records import Outcome, Table
from intrigo_balance.records.memories import remembered
from intrigo_balance.rules.slots import strength_of
from intrigo_balance.rules.state import PLACING
from intrigo_balance.simulation.recording import record_game

SEATS = range(1, 5)


@functools.cache
def tables(name, count=3, **more):
    matchup = matchup_of(changed({f"house_rules.{name}": "on", **more}), "random")
    return [Table(record_game(matchup, game)) for game in range(count)]


def rounds(name, count=3, **more):
    """Those that were scored to the end."""
    return [played for table in tables(name, count, **more) for played in table.game.rounds[:-1]]


def in_turn(name, count=3):
    return [
        pair for table in tables(name, count) for pair in zip(table.game.rounds, table.game.rounds[1:], strict=False)
    ]


def rooms_of(played):
    """Each room's number, its scoring, and its two cards."""
    return [(at + 1, scored, (played.slots[at - 1], played.slots[at])) for at, scored in enumerate(played.scoring)]


def won(played, seat):
    return [scored.room for scored in played.scoring if scored.winner == seat]


def extra_ducats(played):
    """By seat, what the printed rules don't account for."""
    spent = {seat: sum(move.price or 0 for move in played.moves if move.seat == seat) for seat in SEATS}
    change = [after - before for before, after in zip(played.opening_purses, played.purses, strict=True)]
    return [change[seat - 1] + spent[seat] - sum(room.ducats for room in won(played, seat)) for seat in SEATS]


def extra_points(played):
    gained = [
        sum(after.values()) - sum(before.values())
        for before, after in zip(played.opening_points, played.points, strict=True)
    ]
    return [gained[seat - 1] - sum(room.seal in AREAS for room in won(played, seat)) for seat in SEATS]


def totals(points):
    return [sum(each.values()) for each in points]


def hires(played, card):
    return [move for move in played.moves if move.card == card]


def agree(pairs):
    """What happened is what was wished, and in some round that was something."""
    happened, wished = map(list, zip(*pairs, strict=True))
    assert happened == wished
    assert any(any(each) if isinstance(each, list | tuple) else each for each in wished)


def test_pity():
    agree(
        (extra_ducats(r), [2 * (not any(room.seal for room in won(r, seat))) for seat in SEATS]) for r in rounds("pity")
    )


def test_head_start():
    assert {tuple(totals(table.game.rounds[0].opening_points)) for table in tables("head_start")} == {(0, 0, 0, 1)}


def test_loser_chooses():
    agree(
        (totals(before.points)[after.named_by - 1], min(totals(before.points)))
        for before, after in in_turn("loser_chooses")
    )


def test_no_spite():
    offered = 0
    for decision in (
        each for table in tables("no_spite", 1) for each in table.decisions() if each.state.phase == PLACING
    ):
        fours = {slot + 1 for slot in range(16) if strength_of(decision.state.slots[slot]) == 4}
        placements = [text.split() for text in map(decision.text, decision.choices()) if text.split()[0][-1].isdigit()]
        rivals = [
            int(slot)
            for card, slot in placements
            if card[-1] == "4" and card[:-1] not in ("yellow", FAMILIES[decision.seat])
        ]
        spiteful = [slot for slot in rivals if {slot % 16 + 1, (slot - 2) % 16 + 1} & fours]
        assert len(spiteful) in (0, len(placements))
        offered += bool(fours and rivals)
    assert offered > 5


def test_mixed_seals():
    assert max(max(Counter(room.seal for room in r.rooms if room.seal).values()) for r in rounds("mixed_seals")) == 2


def test_buy_the_tie():
    bought = [
        (r, s)
        for r in rounds("buy_the_tie", 8)
        for _, s, (a, b) in rooms_of(r)
        if s.winner and a.strength == b.strength and s.room.seal
    ]
    assert bought
    assert all(extra_ducats(played)[scored.winner - 1] <= -1 for played, scored in bought)


def test_no_last_gondolier():
    free = [
        16 - slot.arrival + 1 for r in rounds("no_last_gondolier", 6) for slot in r.slots if slot.card == "gondolier"
    ]
    assert min(free) > 4


def test_smuggling_thief():
    def seals(palace):
        return Counter(room.seal for room in palace.rooms)

    played = [
        r
        for r in rounds("smuggling_thief", 12, **{"seals_per_area": 1})
        if hires(r, "thief") and not hires(r, "merchant")
    ]
    assert all(
        seals(r.opening) == seals(r.closing) and not any(room.face_down for room in r.closing.rooms) for r in played
    )
    assert any(r.opening.rooms != r.closing.rooms for r in played)


def test_favours():
    used = Counter()
    for table in tables("favours", 8):
        acts = Counter(
            event.text.split()[-3] if event.hook == "turn_start" else event.hook
            for r in table.game.rounds
            for event in r.events
            if event.is_change
        )
        assert max(acts.values(), default=0) <= 1
        used += acts
        assert [move.seat for r in table.game.rounds for move in r.moves if move.price == 0] in ([], [1])
    assert used.keys() == {"price", "taker", "to", "has"}  # a free hire, a tie, "goes to slot 3", "has strength 4"


def test_hidden_card():
    unseen = [Counter(move.seat for move in r.moves if "*" in move.text) for r in rounds("hidden_card")]
    assert {count for each in unseen for count in each.values()} == {1}


def test_wild_seals():
    agree(
        (extra_points(r), [sum(room.seal == "wild" for room in won(r, seat)) for seat in SEATS])
        for r in rounds("wild_seals")
    )


def test_doges_entrance():
    played = rounds("doges_entrance", 6)
    assert all(r.scoring_start == 1 for r in played if not hires(r, "doge"))
    agree(((r.scoring_start - hires(r, "doge")[-1].slot) % 16 in (0, 1), True) for r in played if hires(r, "doge"))


def test_banker():
    def due(r, seat):
        slots = [move.slot for move in hires(r, "banker") if move.seat == seat]
        return sum(max(r.slots[slot - 2].strength, r.slots[slot % 16].strength) for slot in slots)

    agree((extra_ducats(r), [due(r, seat) for seat in SEATS]) for r in rounds("banker", 6))


def test_yellow_mercenary():
    def brought(r):
        return next(
            move.seat for move in r.moves if move.card == "yellow2" or (move.called_from and "yellow2" in move.cards)
        )

    laid = [
        (r, slot)
        for r in rounds("yellow_mercenary")
        for slot in r.slots
        if slot.card == "yellow2" and slot.arrival < 16
    ]
    agree((slot.owner, brought(r)) for r, slot in laid)


def test_blood_money():
    struck = [
        move
        for r in rounds("blood_money", 8)
        for move in hires(r, "assassin")
        if move.cards[0][:-1] not in ("yellow", FAMILIES[move.seat - 1])
    ]
    agree((move.gains, ((FAMILIES.index(move.cards[0][:-1]) + 1, move.price),)) for move in struck)


def test_partners():
    assert all(r.points[:2] == r.points[2:] for r in rounds("partners"))
    assert {table.game.winners for table in tables("partners", 6)} == {(1, 3), (2, 4)}


def test_two_families():
    (table,) = tables("two_families", 1)
    first_move = next(each for each in table.decisions() if each.state.phase == PLACING)
    assert [bool(hand) for hand in first_move.views(1)[0].hands[:4]] == [True, False, True, False]
    assert table.game.winners in ((1, 3), (2, 4))


def test_closed_pile():
    hired = {(r.number, move.card) for r in rounds("closed_pile", 8) for move in r.moves if move.price}
    assert not any(card == INFLUENCE_CARDS[(number - 1) % 6] for number, card in hired)
    assert {card for _, card in hired} == set(INFLUENCE_CARDS)


def test_special_offer():
    for table in tables("special_offer"):
        left = {card: [1, 2, 4] for card in INFLUENCE_CARDS}
        offers = [INFLUENCE_CARDS[int(entry["luck"][0]) - 1] for entry in table.record["rounds"]]
        moves = [
            (move, offer)
            for r, offer in zip(table.game.rounds, offers, strict=True)
            for move in r.moves
            if move.card in left
        ]
        agree((move.price, left[move.card].pop(0) - (move.card == offer)) for move, offer in moves)


def test_scandal():
    def lost(r, seat):
        seals = [room.seal for room in won(r, seat) if room.seal]
        return "scandal" in seals and totals(r.opening_points)[seat - 1] + seals.index("scandal") > 0

    agree((extra_points(r), [-lost(r, seat) for seat in SEATS]) for r in rounds("scandal"))


def test_council_chamber():
    pairs = [(before, after, before.scoring[8].winner) for before, after in in_turn("council_chamber")]
    agree((after.first_player, chair or before.first_player % 4 + 1) for before, after, chair in pairs)
    assert all(sum(extra_ducats(r)) == 0 and min(extra_ducats(r)) >= -1 for r, _, _ in pairs)
    assert max(extra_ducats(r)[chair - 1] for r, _, chair in pairs if chair) > 1


def test_masquerade():
    for table in tables("masquerade"):
        for played, entry in zip(table.game.rounds[:4], table.record["rounds"], strict=False):
            shift = played.number == 3
            assert [sorted(hand) for hand in played.hands] == [sorted(entry["picks"][at - shift]) for at in range(4)]


def test_family_pair():
    def pairs(r, seat):
        return sum(
            s.winner == seat and bool(s.room.seal) and all(c.owner == seat and c.card[-1].isdigit() for c in cards)
            for _, s, cards in rooms_of(r)
        )

    agree((extra_points(r), [pairs(r, seat) for seat in SEATS]) for r in rounds("family_pair"))


def test_leaders_tithe():
    for r in (played := rounds("leaders_tithe")):
        points, moved = totals(r.points), extra_ducats(r)
        leader, last = points.index(max(points)), points.index(min(points))
        is_due = points.count(max(points)) == points.count(min(points)) == 1 and r.purses[leader] - moved[leader] > 0
        assert moved == [is_due * ((at == last) - (at == leader)) for at in range(4)]
    assert any(any(extra_ducats(r)) for r in played)


def test_never_broke():
    agree(
        (after.opening_purses, tuple(purse or 1 for purse in before.purses)) for before, after in in_turn("never_broke")
    )
    assert any(0 in before.purses for before, _ in in_turn("never_broke"))


def test_wealth_tax():
    def before_tax(r):
        return [purse - extra for purse, extra in zip(r.purses, extra_ducats(r), strict=True)]

    played = rounds("wealth_tax", **{"money.ducats_per_room": 3, "money.bank": 200})
    agree((list(r.purses), [min(had, 4 + (had - 4) // 2) for had in before_tax(r)]) for r in played)
    assert any(any(extra_ducats(r)) for r in played)


def test_three_in_a_row():
    def rows(r, seat):
        return "".join("x" if s.winner == seat and (s.room.seal or s.room.ducats) else " " for s in r.scoring).count(
            "xxx"
        )

    agree((extra_points(r), [rows(r, seat) for seat in SEATS]) for r in rounds("three_in_a_row", 8))


def test_clear_win():
    for table in tables("clear_win", 8):
        *_, (_, scored, (one, other)) = (
            room for room in rooms_of(table.game.rounds[-1]) if room[1].outcome is not Outcome.NOT_SCORED
        )
        assert scored.winner == table.game.winner
        assert abs(one.strength - other.strength) >= 2
    assert any(s.outcome is Outcome.OVERRULED for r in rounds("clear_win", 8) for s in r.scoring)


def test_secret_bet():
    for table in tables("secret_bet", 2):
        pairs = []
        for r, entry in zip(table.game.rounds[:-1], table.record["rounds"], strict=False):
            bets = {
                (r.first_player + at - 1) % 4 + 1: r.scoring[int(bet.split()[1]) - 1]
                for at, bet in enumerate(entry["answers"])
            }
            pairs.append(
                (
                    extra_ducats(r),
                    [2 * (bets[s].winner == s and any((bets[s].room.seal, bets[s].room.ducats))) for s in SEATS],
                )
            )
        agree(pairs)
    first_move = next(each for each in table.decisions() if each.state.phase == PLACING)
    known = remembered(table.notation, first_move.views(1)[0])["secret_bet"]["bet"]
    assert [bet is not None for bet in known.values()] == [True, False, False, False]


def test_second_draw():
    for table in tables("second_draw"):
        entries = table.record["rounds"]
        redraws = [
            pair
            for entry in entries
            for pair in zip([a for a in entry.get("answers", ()) if a != "none"], entry.get("luck", ()), strict=True)
        ]
        assert 0 < len(redraws) <= 4
        room, seal = redraws[len(entries[0]["luck"]) - 1]
        assert table.game.rounds[0].rooms[int(room.split()[1]) - 1].seal == seal
        assert table.state.bag.sum() + sum(bool(room.seal) for room in table.palace.rooms) == 15


@pytest.mark.parametrize("is_late", [False, True])
def test_late_underdog(is_late):
    taken = []
    for r in rounds("late_underdog", 6, **{"victory.same_area": 6}):
        points = totals(r.opening_points)
        for _, scored, cards in rooms_of(r):
            owners = sorted({card.owner for card in cards if card.owner}, key=lambda seat: points[seat - 1])
            is_tied = scored.room.seal and not scored.room.face_down and cards[0].strength == cards[1].strength > 0
            if is_tied and len({points[seat - 1] for seat in owners}) == 2 and (r.number >= 6) == is_late:
                taken.append(scored.winner == (owners[0] if is_late else None))
            points[(scored.winner or 1) - 1] += bool(scored.winner and scored.room.seal)
    assert taken
    assert all(taken)
