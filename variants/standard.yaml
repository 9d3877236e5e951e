# Every rule that a variant can change, as in the printed game. Your own file needs only those that differ.
# [A1] to [A9] mark assumptions: points that the available accounts of the rules leave open.
# Three have no key: only an empty hand may pass [A3]; where a courtesan's card goes, and who gives
# it [A4]; and equal cards of one family tie [A8].
name: Standard
description: The printed game, for those who want it as designed, and the yardstick for every house rule.

players: 4                   # 2 to 6; the printed game is for 3 or 4

deck:                        # the palace has a room for each card
  family_values: [2, 3, 4]   # the strengths in each player's family
  neutral_values: auto       # the yellow cards: 2, 3, 3, 4 with four players; 2, 3, 4 with three

draft: left                  # which way the packs go: left, right, or none to keep what is dealt
first_player: rotate         # rotate, fixed, or trailing for the player with the fewest points
unclaimed: stay              # what nobody took: stay on the room [A9], or clear before the refill
seals_per_area: 3            # in the bag, of each of the five areas

money:
  starting_ducats: 1         # for everyone, or by seat, as in [1, 1, 2, 2]
  refill: empty              # coin rooms get ducats when empty, or always; a pile stays together [A5]
  ducats_per_room: 1         # what a coin room gets
  income: 0                  # for every player, from round 2 on
  consolation: 0             # extra, after a round without a seal
  tie_payout: 0              # for each owner, when cards tie over ducats
  spent_to: bank             # where a price goes: bank, or room for the coin room beside the card
  purse_limit: none          # the most ducats that a player can keep
  bank: 32                   # ducats in the game, or unlimited; once short, it pays what is left [A2]

costs:                       # prices, top card first; these are assumed, so check your own box [A1]
  assassin: [1, 2, 4]        # turns a neighbouring card face down
  courtesan: [1, 2, 4]       # calls a card out of a hand
  gondolier: [1, 2, 4]       # swaps two cards
  guard: [1, 2, 4]           # moves a card away
  thief: [1, 2, 4]           # turns a room face down
  merchant: [1, 2, 4]        # swaps a seal with ducats

influence:                   # powers never reach influence cards, or anything face down [A6]
  powers: required           # a hired card must use its power [A7]; optional lets it just fill a slot
  reuse: false               # true puts hired cards back after each round
  hires_per_round: none      # a limit for each player

victory:
  same_area: 4               # points in one area that win, or none
  different_areas: 5         # areas with a point that win, or none
  finish: door_order         # stop at the winning seal, or end_of_round to score every room first
  max_rounds: 50             # keeps a simulated game from going on for ever
  at_max_rounds: unfinished  # or most_points, to name a winner all the same
