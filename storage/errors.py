"""What storage raises."""


class StorageError(Exception):
    """The database cannot be used. The message is one line for the host, and holds nothing from a game."""
