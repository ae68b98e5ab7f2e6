"""Cycle counts for 32-bit ARM code, under timing models."""
