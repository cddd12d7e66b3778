"""What runs in the process that starts commands, and in a Python program's own."""
