"""Small edits to a student's code, one of which may repair it.

An edit's rank says how seldom it undoes the real slip, and not just covers it up.
"""
