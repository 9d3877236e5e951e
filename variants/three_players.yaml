name: Three players
description: The printed game on twelve rooms, for evenings when only three turn up.
aims: ["seat_gap<=baseline", "minutes<=baseline"]  # as fair as for four, and no longer

players: 3
