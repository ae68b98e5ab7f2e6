"""Fused kernels: formulas over field values, turned into calls of a few generated blocks."""
