name: Catch up
description: For tables that want to give a hand to whoever falls behind.

first_player: trailing
money:
  consolation: 1  # after a round without a seal
