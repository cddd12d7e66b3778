"""What runs in the two processes of a test: pytest's, from `role`, and a worker, from `service`."""
