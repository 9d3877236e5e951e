"""The `greedy` bot: the move that most improves the board for it, less what the move uses up.

`standing` says who is likely to win, `outlook` and `endings` turn that into the stakes by which `bots.trial` ranks
moves, and `last_slot` plays out those that end the round. `choice` is the way in. `training` learns the `values` behind
all that, and without it this is the `untrained` bot.
"""

from intrigo_balance.bots.greedy.choice import choose
from intrigo_balance.bots.greedy.mind import new_mind
from intrigo_balance.bots.greedy.training import TRAINING
from intrigo_balance.bots.kind import Kind

KIND = Kind(choose, new_mind, TRAINING)
