"""Finding a person's names and words at a table, and taking them out."""
