"""Instruction sets: the syntax, constraints and meaning of each instruction."""
