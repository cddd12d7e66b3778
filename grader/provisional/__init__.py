"""What task kinds, explainers and commands on a graded class use, beyond the public names.

Any of it may change in any release, so a plugin that imports it should pin its release.
"""
