"""How much the expert looks at. That grows with the tension: 0 while all are far from winning, and 2 once somebody is
one point short.

Early on, the pruner's first choices lose next to nothing. At the end they often miss the best move, which may be to
bait a rival or to leave a block to somebody else. `benchmarks/expert.py pruner` measures the loss.
"""

from intrigo_balance.bots.expert.distance import fewest
from intrigo_balance.bots.expert.position import Position
from intrigo_balance.native.jit import inlined
from intrigo_balance.rules.state import Rules

TENSE = 2
# By tension. A margin is in log-odds of the mover's win, below the best so far.
FOR_A_CARD = (2, 3, 6)  # the most moves that are judged, for each card in hand
FOR_A_PILE = (2, 3, 3)
MARGINS = (0.05, 0.15, 1e9)  # beyond which no further move of a kind is judged
REPLIES = (2, 4, 5)  # the most moves for which the last mover's answers are worked out
REPLY_MARGIN = 0.1


@inlined
def tension_of(rules: Rules, position: Position) -> int:
    tension = 0
    for seat in range(rules.players):
        tension = max(tension, TENSE + 1 + rules.market_can_win - fewest(position.distances[seat]))
    return min(tension, TENSE)
