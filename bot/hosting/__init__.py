"""Running the bot as a process: its token, its logs, its signals and what it tells the host."""
