"""Finds a BN curve, generates its code, and runs bilinear.c on it.

Usage: python examples/new_curve.py FOLDER [BITS]
"""

from search_to_program import main

if __name__ == "__main__":
    main(__doc__, "bn", 382, "bilinear.c")
