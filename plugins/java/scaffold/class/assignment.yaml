# Students get this file.
title: A queue
languages: [java]
points: # By check, or by class. Without this, 100 points are shared equally.
  Fifo.order: 40
  Fifo.size: 20
  Fifo.large: 40
forbidden: [] # Such as [java.util.LinkedList], or [java.util] for a whole package.
