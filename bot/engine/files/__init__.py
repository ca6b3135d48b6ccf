"""Characters and tables on their way into and out of files."""
