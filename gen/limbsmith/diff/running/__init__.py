"""Calls a subject in batches, natively or in the emulator."""
