"""Runs and watches a linked program in Unicorn. verify/arm prices what ran."""
