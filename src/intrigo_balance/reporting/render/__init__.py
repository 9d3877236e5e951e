"""Draws and writes reports. It knows nothing of the game: `document` describes what can be shown."""
