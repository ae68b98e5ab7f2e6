"""Proves the kernels of GF(2^m), and the structure of those of GF(3^m)."""
