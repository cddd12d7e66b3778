"""What a fork server runs. It imports nothing else of the engine."""
