"""Rolling with Stress Dice: planning a roll, running its contest, choosing what to keep, and paying for it."""
