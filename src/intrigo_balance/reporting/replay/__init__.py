"""A replayed game in the terminal: `rounds` tells it, `ring` draws the board, `words` has the sentences."""

from intrigo_balance.reporting.replay.rounds import print_game

__all__ = ["print_game"]
