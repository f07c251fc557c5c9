"""The table in the window: where cards lie, how they move, and how a game is played on it."""
