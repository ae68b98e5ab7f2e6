"""Mathematics on Python integers: layouts, constants and chains."""
