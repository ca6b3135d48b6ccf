"""What /help says of starting Strife."""

from bot.play.primers import PRIMERS, Primer
from cogs.l5r.primer import COURTIERS

PRIMERS["strife"] = Primer(
    title="Strife",
    sample=COURTIERS,
    pitch="courtiers needle each other until someone's composure breaks",
    start=("/strife start sides:{a} vs {b}",),
    then="Everyone then takes a turn in any order, such as /strife incite.",
)
