"""Confined, metered processes, in any language. `inside` runs in them."""
