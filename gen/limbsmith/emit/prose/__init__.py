"""What a folder holds, in words."""
