"""Carrying a move from an interaction to the rules, to disk, and back to the player."""
