title: A stack, and balanced brackets

# A key is a file of tests, a class, a test or one of its cases. `grader show` lists their ids.
points:
  test_stack.test_an_empty_stack_cannot_pop: 10
  test_stack.test_pops_the_newest_first: 30
  test_stack.test_accepts_balanced_text: 15
  test_stack.test_refuses_unbalanced_text: 25
  test_stack.test_deep_nesting: 20

# Students learn only whether these pass, and their kit holds nothing of them.
hidden: [test_stack.test_deep_nesting]
