"""What the towers, groups and pairings of a curve must give, and the inputs worth trying."""
