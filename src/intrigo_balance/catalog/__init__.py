"""The names that the tool knows: parts of the game, bots, metrics. Nothing here is slow to import."""
