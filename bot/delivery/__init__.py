"""Getting committed messages to their audiences, and only to them."""
