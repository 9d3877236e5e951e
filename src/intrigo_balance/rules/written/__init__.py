"""The interpreter of written rules, which `rules.hooks` calls.

`interpreter` steps through the bytecode that `loading` lays out. `reading` has what a rule can read, `doing` what a
moment can do, and `waiting` its questions to players, dice and decks. `memory` keeps what rules remember, and their
secrets. `things` turns the engine's numbers into the language's values, and back.
"""
