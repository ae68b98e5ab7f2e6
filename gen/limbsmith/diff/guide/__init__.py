"""Watches carries and conditions, and steers toward the ways that they have not gone."""
