schema: 1
name: pairs
title: Pairs with a given sum
points:
  program.examples: 10
  program.small: 50
  program.large: 40
limits:
  seconds: 2.0
