"""Weierstrass and Montgomery curves for key agreement."""
