"""What /help says of starting Repartee."""

from bot.play.primers import PRIMERS, Primer, Sample

PRIMERS["repartee"] = Primer(
    title="Repartee",
    sample=Sample(
        "versailles", ("Margot", "Lucien", "Odile", "Gaspard", "Valmy"), "wit 6, flattery 5, conviction 4, spite 5"
    ),
    pitch="duels of wit at Versailles, played with tarot cards",
    start=("/repartee deal",),
    then="Anyone then opens with /repartee start, which offers the cards in their hand.",
)
