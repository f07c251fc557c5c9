"""The solitaires that the kit declares whole, one to a module."""
