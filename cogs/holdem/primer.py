"""What /help says of starting Sengoku Hold'em."""

from bot.play.primers import PRIMERS, Primer, Sample

PRIMERS["holdem"] = Primer(
    title="Sengoku Hold'em",
    sample=Sample("warring", ("Okiku", "Cassidy", "Genzo", "Sable", "Dutch"), "quick draw 3, liar 2"),
    pitch="poker in which the bets are what happens to the loser",
    start=("/holdem start stakes:who backs down? players:{all}",),
    then="Hands arrive by DM, and whoever is up presses See, Raise, Call or Fold.",
)
