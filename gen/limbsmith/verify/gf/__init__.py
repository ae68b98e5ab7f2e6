"""What `check` and `bench` call in the folder of a binary or ternary field."""
