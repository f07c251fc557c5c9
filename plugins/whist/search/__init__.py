"""Players that look ahead. Importing the modules here imports numba, so do it only to play."""
