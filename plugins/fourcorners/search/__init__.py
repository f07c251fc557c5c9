"""The model of Four Corners that the solver and the coach think in."""
