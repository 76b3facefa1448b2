"""The benchmark. Its command is `run`, and what it times is in cases/."""
