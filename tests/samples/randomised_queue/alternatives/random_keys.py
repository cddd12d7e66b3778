import heapq
import secrets


class RandomisedQueue(list):
    def enqueue(self, item):
        heapq.heappush(self, (secrets.randbits(60), item))

    def dequeue(self):
        return heapq.heappop(self)[1]
