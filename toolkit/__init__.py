"""The subject, as a scripting library."""
