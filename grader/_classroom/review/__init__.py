"""`grader review`: a page on this machine that writes one marker's table."""
