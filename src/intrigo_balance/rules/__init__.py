"""The game of Intrigo and nothing else. Only this package says what is legal, what a move does, who takes a room
and how far a seat is from winning.

A round goes: the first player is found (`order`), the rooms are refilled (`refill`), hands are drafted (`draft`),
players make `moves` (placing cards and using `powers`) until no slot is free, and `scoring` hands out the `rooms`
from the door. Unless that brings a `victory`, a `market` may follow. `game` strings those phases together, and
`state` holds what the rules are and how the table stands.

Seats, slots and rooms count from 0 here, and from 1 wherever a person reads them.
"""
