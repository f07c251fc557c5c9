"""Ways to sit at the table: the window and the command line."""
