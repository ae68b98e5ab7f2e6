"""`prove`: a folder's kernels and constants, as its files now read. It needs no compiler."""
