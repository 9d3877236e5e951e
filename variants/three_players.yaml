name: Three players
description: The printed game on twelve rooms, for evenings when only three turn up.

players: 3
