"""The generator's version, as recorded in everything that it writes."""

VERSION = "0.1.0"
