"""Players that look ahead. Importing the modules here imports numpy, so do it only to play."""
