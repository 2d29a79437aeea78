"""Compiled kernels. They trust their input; the toolkit checks it."""
