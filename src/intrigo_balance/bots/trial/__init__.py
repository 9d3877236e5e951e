"""Ranking moves by what they do to the rooms. `greedy` plays by this ranking, and `expert` prunes with it.

The bot says what each seal and ducat is worth to it, by who takes it: the stakes. A room is then worth its stakes times
the chances of taking it (`takes`), and a move scores the change over all rooms, less what it uses up. `judged` finds
that score for any move, by making it on a copy. `fast` and `uses` find the same score from only the rooms that a move
touches, for the rules that `coverage` lists. `ranking` is the way in.
"""
