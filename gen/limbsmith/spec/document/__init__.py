"""A YAML file or JSON data as a tree of text, in which each value knows its place."""
