"""The players. Each has a folder with a `KIND`, as `kind` describes it; `catalog.bots.KINDS` gives them their names.

What they share: `seat` asks a bot for a choice and shows it no more than its seat may see, and `hidden` draws hands
that the others might hold. `player` is a seat for Python code to ask.
"""
