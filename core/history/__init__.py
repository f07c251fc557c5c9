"""What the log adds up to: players, a summary of each game, and statistics. It needs no plugin."""
