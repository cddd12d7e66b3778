"""Pictures of a counterexample, for an assignment's figures.py.

Each function returns a `grader.Figure`, or None where there is too much to draw legibly. Labels
may be any values, and stay text. Three marks mean the same everywhere, and differ in shape as
well as colour, so that a caption can name them:

- `boxed`: what is wrong.
- `circled`: what to look at.
- `shaded`: what was given.
"""

from grader._drawing.svg import side_by_side

from ._bars import bars, counts
from ._boards import board, grid
from ._graphs import graph
from ._trees import tree

__all__ = ["bars", "board", "counts", "graph", "grid", "side_by_side", "tree"]
