"""Timings. Each module's `measure()` yields rows; `python -m benchmarks [NAME ...]` prints them."""
