"""Prediction games and meta-induction."""
