"""The whole sweep: every routine, on problems that are made from its annotations."""
