"""The public functions, one for each command that plays games, and their results."""
