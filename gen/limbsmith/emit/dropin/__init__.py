"""What a folder for the drop-in unit has in place of some kernels: a driver, and its programs."""
