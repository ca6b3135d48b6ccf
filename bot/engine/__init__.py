"""What every system shares: tables, characters, moves, events and undo. Pure."""
