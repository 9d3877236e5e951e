name: Own four
description: For those who hate to watch a rival waste their best card, and want no other change.
aims: [minutes=baseline, "seat_gap<=baseline"]

deck:
  keep_own: [4]  # the rest is drafted as usual
