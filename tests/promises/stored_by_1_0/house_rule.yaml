# Every key and shorthand of release 1.0, none at its standard value.
name: Everything changed
description: Stored by release 1.0.
extends: more_money
players: 3
deck:
  family_values: [1, 3, 5]
  neutral_values: [2, 4, 4]
draft: right
first_player: trailing
unclaimed: clear
seals_per_area: 4
money:
  starting_ducats: [1, 2, 3]
  ducats_per_room: 2
  income: 1
  consolation: 1
  tie_payout: 1
  spent_to: room
  purse_limit: 6
  bank: unlimited
costs:
  all: [2, 3]
  shift: -1
  thief: []
  guard: 3
influence:
  powers: optional
  reuse: true
  hires_per_round: 2
victory:
  same_area: 3
  different_areas: none
  finish: end_of_round
  max_rounds: 8
  at_max_rounds: most_points
