"""One extension for each system, and the commands that they share."""
