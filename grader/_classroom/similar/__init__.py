"""`grader similar`: which submissions are alike, and where."""
