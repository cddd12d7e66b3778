"""What the hook `grader_term_graded` is given."""

from grader._model.term import COUNTED, Standing, StudentTerm, TermRun, TermWeek
