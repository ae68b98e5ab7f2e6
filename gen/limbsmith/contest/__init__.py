"""Candidates are allocated and priced, and the best for each contract is kept."""
