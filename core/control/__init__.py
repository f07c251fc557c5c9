"""The controller and its parts: all that a frontend does, apart from showing and asking."""
