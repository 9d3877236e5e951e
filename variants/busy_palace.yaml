# Found by this command:
#   intrigo-balance tune standard --vary money.starting_ducats=1..3 --vary money.income=0..1
#     --vary money.refill=empty,always --vary "costs.all=[1,2,4],[1,2,3],[1,1,2]"
#     --target "hires>=more_money" --target "bank_ran_dry<=0.01" --target "rounds<=baseline"
name: Busy palace
description: For tables that want the hiring of more_money without running out of ducats or playing longer.
aims: ["hires>=more_money", "bank_ran_dry<=1%", "rounds<=baseline"]

money:
  starting_ducats: 3
costs:
  all: [1, 2, 3]
