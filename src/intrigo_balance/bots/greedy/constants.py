"""What self-play does not learn. `benchmarks/constants.py` chooses these head to head, and writes them here."""

# The whole table fights over a room that would win, so one move sways it less than it would sway another room.
URGENCY = 0.15
# Early in a round the best of hundreds of hires is largely the one most overrated, so waiting is worth more than it
# seems.
PATIENCE = 2.0
