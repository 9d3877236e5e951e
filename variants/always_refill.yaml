name: Always refill
description: The second half of more_money, for those who like a growing prize on a room that nobody wins.
aims: ["largest_pile>baseline"]

money:
  refill: always
