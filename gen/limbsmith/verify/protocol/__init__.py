"""The functions that --protocols adds, as operations to check and to time."""
