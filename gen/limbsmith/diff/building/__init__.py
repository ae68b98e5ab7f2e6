"""Compiles and links a subject, and names its instructions."""
