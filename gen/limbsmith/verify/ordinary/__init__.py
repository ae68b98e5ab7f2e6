"""What `check` and `bench` call in the folder of a `weierstrass` or `montgomery` curve."""
