"""Values, routines and contracts: what kernels are made of and must do."""
