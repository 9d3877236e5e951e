"""One player for any rules. `expert`, `search`, `greedy`, `casual` and `untrained` are settings of it: see `making`.

| Module                                                     | Job                                                |
|------------------------------------------------------------|----------------------------------------------------|
| `sight`, `beliefs`, `distance`, `pulse`                    | What a seat makes of a table and of its rules      |
| `foresight`                                                | What the rules would do if the round ended now     |
| `inputs`, `encoding`, `room_inputs`, `particulars`         | A table as the network's inputs                    |
| `threats`, `swings`                                        | Who could still turn a room, or a win              |
| `network`, `appraisal`                                     | From inputs to every seat's chance of winning      |
| `policy`, `weighing`, `proposing`, `judging`, `looking`    | Which moves are tried, and which of them is best   |
| `choice`, `advice`                                         | The ways in: for the game loop, and for Python     |
| `self_play`, `learning`, `policy_learning`, `trainer`      | Learning from its own games                        |
| `train`, `mix`, `random_rules`, `weights`, `adapting`      | The shipped weights, and fitting them to a variant |
"""

from intrigo_balance.bots.expert.choice import choose
from intrigo_balance.bots.expert.making import new_mind
from intrigo_balance.bots.kind import Kind

KIND = Kind(choose, new_mind)
