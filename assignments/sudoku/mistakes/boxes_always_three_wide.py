"""Boxes are 3×3 only in a 9×9 grid. How does their side depend on the size?"""

from _rules import Game

_game = Game(lambda size, a, b: a[0] == b[0] or a[1] == b[1] or (a[0] // 3, a[1] // 3) == (b[0] // 3, b[1] // 3))
neighbours = _game.neighbours
is_valid = _game.is_valid
candidates = _game.candidates
