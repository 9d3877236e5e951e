name: More money
description: For tables that find ducats too scarce, and want coin rooms that are worth a fight.
aims: [more_coin_fights, "ducats_won>baseline"]

money:
  starting_ducats: 2
  refill: always  # ducats that nobody takes pile up
