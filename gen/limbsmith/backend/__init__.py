"""From virtual registers to priced machine code. No mathematics lives here."""
