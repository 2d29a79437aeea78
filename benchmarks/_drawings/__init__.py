"""Model-made families of puzzles, a dozen to a module, each written before it was first scored."""
