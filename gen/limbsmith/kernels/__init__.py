"""Kernel algorithms. They choose the order of operations, and never a register."""
