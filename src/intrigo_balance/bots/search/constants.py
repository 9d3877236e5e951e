"""`benchmarks/constants.py` chooses this head to head, and writes it here."""

# How much greedy's own score of a move counts beside the rollouts, each of which gives a chance of winning.
HUNCH = 0.1
