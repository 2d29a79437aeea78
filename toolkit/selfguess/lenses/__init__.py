"""The grammar of lenses.

A *source* gives each cell a small number: from its place (`places`, `symmetry`), from the colours
of partner cells (`partners`), or by looking over the whole picture (`advisers`). A *term* is a
source with a reduction, such as "modulo 3" (`reductions`). A *lens* is up to four terms, which
together give each cell a *key*. `pieces` makes a new source out of several lenses, one a region.
"""
