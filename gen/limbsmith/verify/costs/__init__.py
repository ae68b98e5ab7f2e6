"""Flash and worst-case stack, read from linked code without running it."""
