"""A right solution. Students write these definitions in NAME_OF_MODULE.py."""


class EmptyStack(Exception):
    """Raised on taking from a stack that holds nothing."""


class Stack:
    """Gives back its items, the newest first."""

    def __init__(self):
        self._items = []

    def __len__(self):
        return len(self._items)

    def push(self, item):
        """Put an item on top."""
        self._items.append(item)

    def pop(self):
        """Take the top item off, and return it."""
        if not self._items:
            raise EmptyStack
        return self._items.pop()


def is_balanced(text):
    """Say whether each bracket in text is closed, and by one of its own kind."""
    closers = Stack()
    for character in text:
        if character in "([":
            closers.push(")" if character == "(" else "]")
        elif character in ")]" and (not closers or closers.pop() != character):
            return False
    return not closers
