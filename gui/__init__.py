"""One window that can present any lesson."""
