import enum
from collections import namedtuple

LIMIT = 3
Pair = namedtuple("Pair", "left right")


class Colour(enum.Enum):
    RED = 1
    BLUE = 2


class Refused(Exception):
    pass


class Link:
    def __init__(self, value, next=None):
        self.value, self.next = value, next


class Shape:
    def area(self):
        raise NotImplementedError

    def doubled(self):
        return 2 * self.area()


def helper():
    return "real"
