"""The game loop and its counters, and the scheduler that gets bots trained and batches played on threads or on Dask."""
