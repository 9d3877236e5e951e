# Found by:
#   intrigo-balance tune standard --vary money.starting_ducats=1..3 --vary money.income=0,1 --vary money.refill=empty,always --vary 'costs.all=[1,1,2],[1,2,3],[1,2,4]' --target 'hires>=more_money' --target 'bank_ran_dry<=0.01' --target 'rounds<=baseline' --trials 40 --effort normal --seed 0 --bots greedy
# Measured on fresh seeds, with 95% intervals: 20,000 games for each set of rules, played by greedy bots (normal effort, seed 0).
#   hires>=more_money: met. Hires a game: 12.7 (12.6 to 12.8); wanted at least 12.1, going by more_money.
#   bank_ran_dry<=0.01: met, but too close to be sure. The bank runs dry: 0.9% (0.7 to 1.1); wanted at most 1.0%.
#   rounds<=baseline: met. Rounds a game: 5.08 (5.02 to 5.13); wanted at most 5.49, going by standard.
name: "Standard, tuned"
description: "Tuned for hires>=more_money, bank_ran_dry<=0.01 and rounds<=baseline."
extends: "standard"

money:
  # What each player starts with: one number, or one for each seat.
  starting_ducats: 2

costs:
  # The prices of every pile that is not named beside it.
  all: [1, 1, 2]
