"""Why a check failed. It gets final verdicts, and what it returns holds no status or score."""
