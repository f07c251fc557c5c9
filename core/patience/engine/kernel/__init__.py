"""What numba compiles. It knows no game, so it is compiled once for all of them."""
