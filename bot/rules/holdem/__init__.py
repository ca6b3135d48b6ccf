"""Sengoku Hold'em: poker in which the bets are what happens to the loser."""
