"""After `decrease_key`, can the item's new key be lower than its parent's?"""

import solution


class Heap(solution.Heap):
    def decrease_key(self, item, key):
        self._entries[self._places[item]] = key, item
