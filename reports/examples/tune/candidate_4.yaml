# Found by:
#   intrigo-balance tune standard --vary money.starting_ducats=1..3 --vary money.income=0,1 --vary money.refill=empty,always --vary "costs.all=[1,1,2],[1,2,3],[1,2,4]" --target "hires>=more_money" --target "bank_ran_dry<=0.01" --target "rounds<=baseline" --trials 40 --effort normal --seed 0 --bots expert
# Measured on fresh seeds, with 95% intervals: 6,000 games for each set of rules, played by expert bots (normal effort, seed 0).
#   hires>=more_money: met. Hires a game: 16.7 (16.6 to 16.8); wanted at least 14.6, going by more_money.
#   bank_ran_dry<=0.01: missed. The bank runs dry: 2.0% (1.6 to 2.4); wanted at most 1.0%.
#   rounds<=baseline: missed. Rounds a game: 5.53 (5.47 to 5.59); wanted at most 5.29, going by standard.
name: "Standard, tuned (candidate 4)"
description: "Tuned for hires>=more_money, bank_ran_dry<=0.01 and rounds<=baseline, but misses bank_ran_dry<=0.01 and rounds<=baseline."
extends: "standard"

money:
  # What each player starts with: one number, or one for each seat.
  starting_ducats: 2

costs:
  # The prices of each of the six printed piles that is not named beside it.
  all: [1, 1, 2]
