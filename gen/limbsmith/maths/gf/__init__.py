"""GF(2^m), GF(3^m) and the eta-T pairing: layouts, polynomials, and the references."""
