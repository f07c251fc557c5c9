"""The compiled search that serves every game of the kit, by reading its `Spec` as data."""
