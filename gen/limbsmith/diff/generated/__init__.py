"""Generated folders as subjects."""
