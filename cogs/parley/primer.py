"""What /help says of starting Debate Combat."""

from bot.play.primers import PRIMERS, Primer, Sample

PRIMERS["parley"] = Primer(
    title="Debate Combat",
    sample=Sample("mm", ("Juno", "Tariq", "Wren", "Solace", "Rourke"), "presence 3, persuasion 6, insight 4, will 5"),
    pitch="win a room of NPCs round to your argument, in Mutants & Masterminds",
    start=("/parley start topic:Who keeps the harbour? characters:{all}",),
    then="Whoever is up then makes their case with /parley propose.",
    needs_npc=True,
)
