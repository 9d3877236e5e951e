"""One player for any rules. It has no trained weights yet, so no bot's name leads here.

| Module                                     | Job                                                            |
|--------------------------------------------|----------------------------------------------------------------|
| `sight`, `beliefs`, `distance`, `pulse`    | What a seat makes of a table and of its rules                  |
| `foresight`                                | What the rules would do if the round ended now                 |
| `inputs`, `encoding`, `room_inputs`, `threats`, `particulars` | A table as the network's inputs             |
| `network`, `appraisal`                     | From inputs to every seat's chance of winning                  |
| `policy`, `judging`, `looking`, `choice`   | Which moves are tried, which is best, and looking further      |
| `self_play`, `learning`, `policy_learning`, `trainer` | Learning from its own games                         |
| `train`, `mix`, `random_rules`, `weights`, `making` | The shipped weights, and a mind that uses them        |
"""
