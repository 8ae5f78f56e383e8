"""Benchmarks. `pytest benchmarks` times our own jobs, and `python -m benchmarks` the peers."""
