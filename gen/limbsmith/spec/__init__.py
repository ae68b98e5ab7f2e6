"""YAML files and number expressions, read into frozen dataclasses."""
