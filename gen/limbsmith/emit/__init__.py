"""Text: assembly, headers and the generated folder."""
