"""Courtly Debate: factions wear down each other's Support in simultaneous rounds."""
