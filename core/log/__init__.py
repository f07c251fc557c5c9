"""The append-only log: typed events, their store in SQLite, and the bus that writes them."""
