name: More money
description: For tables that find ducats too scarce, and want coin rooms that are worth a fight.

money:
  starting_ducats: 2
  refill: always  # ducats that nobody takes pile up
