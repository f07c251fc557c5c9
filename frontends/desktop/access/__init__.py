"""The window for a screen reader. Only `bridge` and `translation` know AccessKit."""
