"""Each system from nothing to its first move, as commands that can be typed as they stand."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.characters import Character
from bot.ui.markup import code


@dataclass(frozen=True)
class Sample:
    """Players take names from the front, and NPCs from the back."""

    names: tuple[str, ...]
    stats: str


@dataclass(frozen=True)
class Primer:
    """In `start`, {a} and {b} stand for two opponents, and {all} for everyone. `then` is the first move."""

    title: str
    game: str
    pitch: str
    start: tuple[str, ...]
    then: str
    needs_npc: bool = False

    def start_commands(self, cast: Sequence[Character]) -> list[str]:
        sample = SAMPLES[self.game]
        players = [character.name for character in cast if character.owner is not None]
        npcs = [character.name for character in cast if character.owner is None]
        names = [*players[:5], *npcs[: 1 if players else 2]]
        names = names if len(names) > 1 else [sample.names[0], sample.names[-1]]
        return [code(line.format(a=names[0], b=names[-1], all=", ".join(names))) for line in self.start]


SAMPLES = {
    "warring": Sample(("Okiku", "Cassidy", "Genzo", "Sable", "Dutch"), "quick draw 3, liar 2"),
    "l5r": Sample(("Haruka", "Daisuke", "Michiko", "Nobu", "Tetsuo"), "awareness 3, courtier 3, etiquette 2, status 2"),
    "versailles": Sample(("Margot", "Lucien", "Odile", "Gaspard", "Valmy"), "wit 6, flattery 5, conviction 4, spite 5"),
    "mm": Sample(("Juno", "Tariq", "Wren", "Solace", "Rourke"), "presence 3, persuasion 6, insight 4, will 5"),
}
PRIMERS = {
    "holdem": Primer(
        "Sengoku Hold'em",
        "warring",
        "poker in which the bets are what happens to the loser",
        ("/holdem start stakes:who backs down? players:{all}",),
        "Hands arrive by DM, and whoever is up presses See, Raise, Call or Fold.",
    ),
    "debate": Primer(
        "Courtly Debate",
        "l5r",
        "factions wear down each other's Support before a Rokugani court",
        (
            "/debate start topic:Who holds the bridge?",
            "/debate faction name:North intent:We hold it members:{a}",
            "/debate faction name:South intent:We take it members:{b}",
            "/debate begin",
        ),
        "Each faction then seals its action with /debate declare.",
    ),
    "strife": Primer(
        "Strife",
        "l5r",
        "courtiers needle each other until someone's composure breaks",
        ("/strife start sides:{a} vs {b}",),
        "Everyone then takes a turn in any order, such as /strife incite.",
    ),
    "repartee": Primer(
        "Repartee",
        "versailles",
        "duels of wit at Versailles, played with tarot cards",
        ("/repartee deal",),
        "Anyone then opens with /repartee start, which offers the cards in their hand.",
    ),
    "parley": Primer(
        "Debate Combat",
        "mm",
        "win a room of NPCs round to your argument, in Mutants & Masterminds",
        ("/parley start topic:Who keeps the harbour? characters:{all}",),
        "Whoever is up then makes their case with /parley propose.",
        needs_npc=True,
    ),
}


def create_command(game: str, *, npc: bool = False, taken: Sequence[str] = ()) -> str:
    """Its sample name is one that is still free, so the command works as it stands."""
    sample = SAMPLES[game]
    name = next((name for name in sample.names[:: -1 if npc else 1] if name not in taken), "NAME")
    return code(f"/character create game:{game} name:{name} stats:{sample.stats}")
