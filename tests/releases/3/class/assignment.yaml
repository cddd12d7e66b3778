schema: 1
name: line
title: A queue
points:
  Queue.order: 45
  Queue.size: 25
  Queue.large: 30
