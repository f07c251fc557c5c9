"""Dialogs. Those about options are generated from what the game declares."""
