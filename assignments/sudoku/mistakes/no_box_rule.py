"""Your answers fit a game with rows and columns only. Is there a box rule, and does it ever apply?
If you find a cell's box by dividing, look at what `/` gives and what `//` gives."""

from _rules import Game

_game = Game(lambda size, a, b: a[0] == b[0] or a[1] == b[1] or (a[0] / 3, a[1] / 3) == (b[0] / 3, b[1] / 3))
neighbours = _game.neighbours
is_valid = _game.is_valid
candidates = _game.candidates
solve = _game.solve
count_solutions = _game.count_solutions
