"""`status` and `update`: a written folder against what its manifest gives today."""
