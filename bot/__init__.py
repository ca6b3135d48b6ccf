"""The Discord bot: the engine, the rules, and everything that carries a move to them and back."""
