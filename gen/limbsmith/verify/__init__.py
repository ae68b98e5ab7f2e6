"""Building a generated folder, running it, and comparing and timing the results."""
