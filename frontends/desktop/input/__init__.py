"""Turns the pointer and the keys into gestures on the table."""
