"""Supersingular Montgomery curves: their primes, torsion and strategies, and the reference."""
