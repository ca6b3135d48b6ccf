"""The characters that /help suggests for the systems that use this sheet."""

from bot.play.primers import Sample

COURTIERS = Sample(
    "l5r", ("Haruka", "Daisuke", "Michiko", "Nobu", "Tetsuo"), "awareness 3, courtier 3, etiquette 2, status 2"
)
