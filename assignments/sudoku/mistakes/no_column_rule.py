"""Your answers fit a game with rows and boxes only. When you mean to walk down a column, which of
the two indices changes?"""

from _rules import Game, same_box

_game = Game(lambda size, a, b: a[0] == b[0] or same_box(size, a, b))
neighbours = _game.neighbours
is_valid = _game.is_valid
candidates = _game.candidates
