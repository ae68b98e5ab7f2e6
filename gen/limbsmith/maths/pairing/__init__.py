"""BN and BLS12 curves: their search and derivation, the plans of the runtime, and the reference."""
