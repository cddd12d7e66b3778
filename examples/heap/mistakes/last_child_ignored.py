"""When an entry sinks, does it look at a node that has only a left child?"""

import solution


class Heap(solution.Heap):
    def _sink(self, entry):
        entries, place = self._entries, 0
        while (child := 2 * place + 1) + 1 < len(entries):
            child += entries[child + 1] < entries[child]
            if entry < entries[child]:
                break
            self._put(place, entries[child])
            place = child
        self._put(place, entry)
