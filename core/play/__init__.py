"""One game: its state after each event, and the table at which it is played."""
