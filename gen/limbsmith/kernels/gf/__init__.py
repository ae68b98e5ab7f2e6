"""Kernels of GF(2^m) and GF(3^m), written once over words of any form."""
