"""Fast, constant-time field code from a prime."""
