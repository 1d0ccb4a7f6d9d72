"""Timings as ratios to baselines in the same run. Linux only: python -m tests.benchmarks."""
