"""Tests anyone's field code against Python integers and proved kernels."""
