"""The players. Each kind of bot has a folder, a row in `catalog.bots.KINDS`, and a `KIND` as `kind` describes it.

What the kinds share: `seat` asks a bot for a choice and shows it no more than its seat may see, `hidden` draws hands
that the others might hold, and `trial` ranks moves by what each room is worth. `player` is a seat for Python code to
ask.
"""
