"""Carnap's λ-methods and Lewis's immodesty."""
