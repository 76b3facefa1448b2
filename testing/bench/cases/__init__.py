"""What the benchmark can time. Each file here is loaded: see bench/case.py."""
