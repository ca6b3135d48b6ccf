"""Messages, controls and forms as plain data, and how they become Discord payloads."""
