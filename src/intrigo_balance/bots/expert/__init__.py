"""The `expert` bot: it makes its candidate moves on the rules, and asks a small network who is then likely to win.

| Module                                | Job                                                              |
|---------------------------------------|------------------------------------------------------------------|
| `inputs`, `encoding`, `room_inputs`   | A table as the network's inputs, with `setting`, `distance` and `beliefs` |
| `network`, `appraisal`                | From inputs to every seat's chance of winning                    |
| `pruning`, `judging`, `last_slots`    | Which moves are tried (see `breadth`), and which is best         |
| `looking`                             | Thinking further                                                 |
| `choice`, `advice`                    | The ways in: for the game loop, and for Python code              |
| `self_play`, `learning`, `trainer`    | Learning by temporal differences                                 |
| `train`, `mix`, `weights`, `adapting` | The shipped weights, and fitting them to one variant             |
"""

from intrigo_balance.bots.expert.adapting import TRAINING
from intrigo_balance.bots.expert.choice import choose
from intrigo_balance.bots.expert.making import new_mind
from intrigo_balance.bots.kind import Kind

KIND = Kind(choose, new_mind, TRAINING)
