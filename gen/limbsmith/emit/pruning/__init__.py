"""Reads the C of a folder, so that --only can take out what nothing needs."""
