"""The game loop and its counters, and the scheduler that prepares the bots and has batches played, here or on Dask."""
