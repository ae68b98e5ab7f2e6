"""Finds what values do not show, and the instruction behind a fault."""
