title: A generic deque
languages: [java]
forbidden: [java.util]
points:
  Deque.ends: 30
  Deque.strings: 10
  Deque.iterators: 25
  Deque.misuse: 10
  Deque.large: 25
