"""Debate Combat for Mutants & Masterminds: moving NPCs' secret support for arguments."""
