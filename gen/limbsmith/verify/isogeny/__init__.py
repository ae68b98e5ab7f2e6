"""The functions of a folder of isogenies, as operations to check and to time."""
