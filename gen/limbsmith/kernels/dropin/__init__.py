"""The driver of the drop-in unit, and the programs that it runs for each kernel."""
