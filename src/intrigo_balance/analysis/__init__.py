"""From counts to estimates, intervals and verdicts. Nothing here plays a game."""
