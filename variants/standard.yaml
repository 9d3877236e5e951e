# Every rule that a variant can change, as in the printed game. Your own file needs only those that differ.
# [A1] to [A9] mark assumptions: points that the available accounts of the rules leave open.
# Two have no key: only an empty hand may pass [A3]; and where a courtesan's card goes, and who gives it [A4].
name: Standard
description: The printed game, for those who want it as designed, and the yardstick for every house rule.

players: 4                   # 2 to 6; the printed game is for 3 or 4
teams: none                  # seats that win together, such as [[1, 3], [2, 4]]

deck:                        # the palace has a room for each card
  family_values: [2, 3, 4]   # the strengths in each player's family
  neutral_values: auto       # the yellow cards: 2, 3, 3, 4 with four players; 2, 3, 4 with three
  keep_own: []               # own cards that each player starts a round with, such as [4]

draft: left                  # which way the packs go: left, right, alternate, or none to keep what is dealt
turn_order: clockwise        # or snake, for there and back
secret_plays: 0              # how often in a round a player may place a card unseen
deals: none                  # or ducats, so that a rival may pay the mover for a move
first_player: rotate         # rotate, fixed, or by the fewest points: trailing, trailing_last, trailing_chooses
unclaimed: stay              # what nobody took: stay on the room [A9], or clear before the refill
seals_per_area: 3            # in the bag, of each of the five areas

board:
  door_moves: 0              # rooms clockwise, before each new round
  same_seals: none           # the most seals of one area on the board

scoring:
  ties: nobody               # who takes a tied room: nobody [A8], both, first_placed, richer or trailing
  neutrals: block            # what a yellow card does: block, lose_ties or lose
  low_beats_high: false      # true lets the deck's lowest card beat its highest

money:
  starting_ducats: 1         # for everyone, or by seat, as in [1, 1, 2, 2]
  refill: empty              # coin rooms get ducats when empty, or always; a pile stays together [A5]
  ducats_per_room: 1         # what a coin room gets
  income: 0                  # for every player, from round 2 on
  consolation: 0             # extra, after a round without a seal
  tie_payout: 0              # for each owner, when cards tie over ducats
  trailing_bonus: 0          # extra, for those with the fewest points
  boost_price: none          # the price of 1 more strength for a card, once a round
  spent_to: bank             # where a price goes: bank, or room for the coin room beside the card
  purse_limit: none          # the most ducats that a player can keep
  bank: 32                   # ducats in the game, or unlimited; once short, it pays what is left [A2]

cards:                       # any other name adds a card, whose prices go under costs
  assassin: {power: turn_down}    # turns a neighbouring card face down
  courtesan: {power: call}        # calls a card out of a hand
  gondolier: {power: swap_cards}  # swaps two cards
  guard: {power: move_card}       # moves a card away
  thief: {power: hide_room}       # turns a room face down
  merchant: {power: swap_rooms}   # swaps a seal with ducats
  all:                       # each card may also be given these by itself
    reach: 1                 # slots and rooms on each side, or anywhere
    strength: 0              # above 0, it is scored as a card of the hirer's family
    protects: false          # true keeps the cards beside it safe from powers
    needs_free_slots: 1      # it can be hired only while so many are free
    paid_to: usual           # or victim, to pay the owner of the card aimed at

costs:                       # prices, top card first; these are assumed, so check your own box [A1]
  assassin: [1, 2, 4]
  courtesan: [1, 2, 4]
  gondolier: [1, 2, 4]
  guard: [1, 2, 4]
  thief: [1, 2, 4]
  merchant: [1, 2, 4]

influence:                   # powers never reach influence cards, or anything face down [A6]
  powers: required           # a hired card must use its power [A7]; optional lets it just fill a slot
  reuse: false               # true puts hired cards back after each round
  hires_per_round: none      # a limit for each player

market:                      # after each scoring, if there is a price or a trade
  point_price: none          # ducats for a point in any area
  trade: none                # points in one area to give for a point in another
  can_win: false             # true lets the winning point come from the market

victory:
  same_area: 4               # points in one area that win, or none
  different_areas: 5         # areas with a point that win, or none
  total_points: none         # points over all areas that win
  pattern: none              # points that win, each in an area of its own, such as [2, 2, 2]
  finish: door_order         # stop at the winning seal, or end_of_round to score every room first
  max_rounds: 50             # keeps a simulated game from going on for ever
  at_max_rounds: unfinished  # or most_points, to name a winner all the same
