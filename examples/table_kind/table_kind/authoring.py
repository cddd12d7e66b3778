"""What checks.py declares, and how its model is asked. A kit never imports this."""

from grader.provisional.authoring import Answerer, Declaration
from grader.provisional.kinds import decode, encode


class ByHand(Declaration):
    kind = "table"


class TableAnswerer(Answerer):
    parameters = ("question",)

    def answer(self, key, args):
        return encode(self.function.model(*decode(args)))
