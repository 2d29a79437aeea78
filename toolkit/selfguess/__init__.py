"""The self-guesser for grids."""
