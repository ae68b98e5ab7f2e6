"""Operands that make carries travel: patterned, or solved for. `check` and `diff` share them."""
