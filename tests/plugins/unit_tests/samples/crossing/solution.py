"""Everything that a test may do to a student's code."""

import enum
import heapq
import json
import os
import random
import sys
from collections import Counter, defaultdict, deque, namedtuple
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import shapes

REGISTRY = {}
Point = namedtuple("Point", "x y")


class Problem(ValueError):
    def __init__(self, code):
        super().__init__(f"problem {code}")
        self.code = code


class Suit(enum.Enum):
    HEARTS = "h"
    SPADES = "s"


@dataclass(frozen=True, order=True)
class Money:
    cents: int

    def __add__(self, other):
        return Money(self.cents + other.cents)

    def __rmul__(self, times):
        return Money(times * self.cents)


class Bag:
    made = 0

    def __init__(self, items=()):
        """Make a bag."""
        self.items = list(items)
        Bag.made += 1

    def add(self, item):
        self.items.append(item)

    def size(self):
        return len(self.items)

    @staticmethod
    def unit():
        return 1

    @property
    def first(self):
        return self.items[0]

    def __contains__(self, item):
        return item in self.items

    def __iter__(self):
        return iter(self.items)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.items.clear()


class Square(shapes.Shape):
    def area(self):
        return 4


def same(value):
    return value


def copied(value):
    return list(value)


def sort_rows(grid):
    for row in grid:
        row.sort()


def register(name):
    REGISTRY[name] = len(REGISTRY)


def collections():
    return Counter("aab"), defaultdict(list, a=[1]), deque([1], 2), Fraction(1, 3), {1: 2}.keys()


def points():
    return {Point(-1, 0), Point(-2, 0), Point(None, 1)}


def purses():
    return {Money(-1): "a", Money(-2): "b"}


def count_up():
    number = 0
    while True:
        yield (number := number + 1)


def fail(code):
    raise Problem(code)


def refuse():
    raise shapes.Refused("no")


def parse(text):
    return json.loads(text)


def leave():
    sys.exit(3)


def apply(function, *args):
    return function(*args)


def ask(service):
    return service.fetch("key") + service.offset


def least(items):
    heapq.heapify(items)
    return items[0]


def greet():
    print("Hello,", input("Name? "))
    print("done", file=sys.stderr)


def roll():
    return random.randint(1, 10**9)


def inner():
    return "inner"


def outer():
    return inner(), shapes.helper(), shapes.LIMIT


def reverse(link):
    previous = None
    while link:
        link.next, previous, link = previous, link, link.next
    return previous


def words(path="words.txt"):
    with open(path) as file:
        return file.read().split()


def size(path):
    return Path(path).stat().st_size if os.access(path, os.R_OK) else None


def save(path, text):
    with open(path, "a") as file:
        file.write(text)


def depth(n):
    return n and 1 + depth(n - 1)


def nested(n):
    value = ()
    for _ in range(n):
        value = (value,)
    return value


if __name__ == "__main__":
    print(sum(map(int, input("> ").split())), *sys.argv[1:])
