name: Two ducats
description: The first half of more_money, for those who want a fuller purse at the start and no other change.
aims: ["ducats_at_start>baseline"]

money:
  starting_ducats: 2
