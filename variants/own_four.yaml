name: Own four
description: For those who hate to watch a rival waste their best card.
aims: ["seat_gap<=baseline"]  # no figure counts wasted cards, so this asks only that the game stay as fair
deck:
  keep_own: [4]  # the rest is drafted as usual
