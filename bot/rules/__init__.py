"""One folder of pure rules for each system."""
