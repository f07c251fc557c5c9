"""The pyglet window. It draws any game from its scene."""
