"""Pictures, described as data and drawn only when they are sent."""
