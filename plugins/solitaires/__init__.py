"""The solitaires that the kit declares whole, a family to a module."""
