"""Running a submission's cases. `protocol` says what a runtime is, and each folder holds one."""
