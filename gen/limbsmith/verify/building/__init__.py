"""Compiles and links a folder, with the user's compiler or one that is found."""
