"""A term: its weeks, each graded as a class, and what they come to for each student."""
