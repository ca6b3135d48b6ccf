"""What /help says of starting Courtly Debate."""

from bot.play.primers import PRIMERS, Primer
from cogs.l5r.primer import COURTIERS

PRIMERS["debate"] = Primer(
    title="Courtly Debate",
    sample=COURTIERS,
    pitch="factions wear down each other's Support before a Rokugani court",
    start=(
        "/debate start topic:Who holds the bridge?",
        "/debate faction name:North intent:We hold it members:{a}",
        "/debate faction name:South intent:We take it members:{b}",
        "/debate begin",
    ),
    then="Each faction then seals its action with /debate declare.",
)
