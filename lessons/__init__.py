"""The course: each lesson is prose, state and pictures, with no window in it."""
