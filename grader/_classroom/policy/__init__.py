"""A course's policy: due times, penalties, and the instructor's exceptions to them."""
