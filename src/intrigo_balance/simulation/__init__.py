"""The game loop and its counters, batches of games on threads or on Dask, and training by self-play."""
