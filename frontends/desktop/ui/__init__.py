"""A small immediate-mode toolkit: each frame lists what to draw and what can be pressed."""
