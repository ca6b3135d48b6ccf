"""Repartee, from Versailles by Peter Cobcroft: the sides of a conversation are tarot cards."""
