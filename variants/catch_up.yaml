name: Catch up
description: For tables that want to give a hand to whoever falls behind.
aims: [more_comebacks]

first_player: trailing
money:
  consolation: 1  # after a round without a seal
