"""Finds a prime for SIDH, derives its curve and bases, generates its code, and runs exchange.c.

Usage: python examples/new_prime.py FOLDER [BITS]
"""

from search_to_program import main

if __name__ == "__main__":
    main(__doc__, "sidh", 380, "exchange.c")
