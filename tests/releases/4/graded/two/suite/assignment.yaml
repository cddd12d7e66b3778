schema: 1
name: twice
points:
  test_twice.test_zero: 50
  test_twice.test_two: 50
limits: {}
