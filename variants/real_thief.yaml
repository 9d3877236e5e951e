name: Real thief
description: For those who think that a thief should steal, and not just hide a room.
aims: ["ducats_stolen>baseline"]

cards:
  thief:
    power: steal_ducats  # the ducats go to the hirer at once; a room with a seal is still turned face down
