"""The grader's own catalogues, and all that needs Babel, which is large. Kits leave it out."""
