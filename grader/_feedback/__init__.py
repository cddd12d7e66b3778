"""Why a check failed. It gets settled verdicts, and what it returns holds no status or score."""
