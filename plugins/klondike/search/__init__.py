"""The model of Klondike that the solver and the coach think in."""
