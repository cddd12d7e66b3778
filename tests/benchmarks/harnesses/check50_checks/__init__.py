"""The task as check50 checks. Run it in the folder that holds submission.py."""

import check50
import check50.py
from task import CHECKS, disagreement


def check_of(check):
    def run():
        if found := disagreement(check, check50.py.import_("submission.py")):
            raise check50.Mismatch(*map(str, found))

    run.__name__ = run.__doc__ = check.replace(".", "_")
    return check50.check()(run)


globals().update({each.__name__: each for each in map(check_of, CHECKS)})
