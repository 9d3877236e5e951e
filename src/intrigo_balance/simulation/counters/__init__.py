"""What is counted as games are played. No bot imports this, so a new counter compiles no bot again.

`tally` declares the counters, and `watch` is told of each step of a game and hands it on to the others.
"""
