"""What `check` and `bench` call in every folder: its kernels, and the runtime of its fields."""
