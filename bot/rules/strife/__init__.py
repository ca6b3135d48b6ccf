"""Strife: emotion that builds on each character and in the room."""
