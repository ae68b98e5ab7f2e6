"""Makes cases and judges their results, in C."""
