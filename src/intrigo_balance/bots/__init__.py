"""What a player may see, and how the bots choose.

`standing` says who is likely to win, `outlook` turns that into what each room is worth to one bot, and `greedy`
scores moves by it. `search` plays greedy's best moves out, on hands drawn by `hidden`. `choice` is the way in.
"""
