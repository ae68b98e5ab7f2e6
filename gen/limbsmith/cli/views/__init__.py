"""Each command's result, as text for a reader and as data for --json.

The modules are named as in `commands`.
"""
