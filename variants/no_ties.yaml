name: No ties
description: For tables that find it a let-down when two equal cards leave a room to nobody.
aims: ["rooms_tied<baseline"]

scoring:
  ties: first_placed   # the card that came first takes the room
  neutrals: lose_ties  # and a yellow card gives way to its equal
