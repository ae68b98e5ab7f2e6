"""The text of a file of kernels, and reading one back."""
