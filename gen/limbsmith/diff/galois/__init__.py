"""Subjects in GF(2^m) and GF(3^m): their encodings, cases, reference and hints."""
