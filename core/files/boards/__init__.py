"""The boards of fc-solve, PySolFC and Solvitaire, at the deal or in mid-game."""
