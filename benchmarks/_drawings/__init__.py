"""Model-made families of puzzles, a dozen to a module.

The guesser has been improved on all of them, so they now overstate how it does on the unfamiliar.
A few cannot be solved as often as the rest: in them, which cells are hidden depends on colour.
"""
