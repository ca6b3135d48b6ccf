"""Scenes played through the real cogs on a simulated server."""
