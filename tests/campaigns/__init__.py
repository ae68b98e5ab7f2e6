"""The long runs that are programs and not tests. Each has a make target, and takes --help."""
