"""Reads and checks the keys of one entry: of each family of curves, and of a target."""
