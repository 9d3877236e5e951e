name: Fan cards
description: For tables that know the six influence cards by heart, and would like four more to try.
aims: ["bishop_hires>baseline", "bodyguard_hires>baseline", "doge_hires>baseline", "herald_hires>baseline"]

cards:
  bishop:                  # gives a card his blessing
    power: change_strength
    amount: 2
  bodyguard:               # fights for the hirer, and keeps powers off his neighbours
    strength: 2
    protects: true
  doge:                    # seizes a room, but only while the palace is half empty
    power: claim_room
    needs_free_slots: 8
  herald:                  # announces where the scoring starts
    power: move_door
    reach: anywhere

costs:
  bishop: [1, 2, 3]
  bodyguard: [1, 2, 3]
  doge: [3, 4]
  herald: [1, 2]
