name: Snake
description: For tables that like to plan two moves in a row, and want whoever opens a round to close it too.
aims: [fairer_seats]

turn_order: snake  # 1 2 3 4, then 4 3 2 1, and so on
