"""The game of Intrigo and nothing else.

A round goes: `refill` the rooms, `draft` the hands, make `moves` (placing cards and using `powers`) until no
slot is free, then `scoring` from the door. `state` holds what the rules are and how the table stands.

Seats, slots and rooms count from 0 here, and from 1 wherever a person reads them.
"""
