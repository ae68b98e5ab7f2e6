"""The protocols on Python integers: their constants, and what generated code is held to."""
