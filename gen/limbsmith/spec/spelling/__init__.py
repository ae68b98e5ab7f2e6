"""Numbers and polynomials as people write them."""
