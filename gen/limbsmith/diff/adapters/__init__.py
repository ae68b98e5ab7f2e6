"""From flags and adapter files to a subject."""
