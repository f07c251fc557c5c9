"""Work that takes thought, and the processes that do it."""
