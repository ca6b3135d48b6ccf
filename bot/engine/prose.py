"""Marking the fields of a move that hold someone's own words."""

from typing import Annotated, TypeAlias

WRITTEN = "written"
# What someone wrote, as opposed to a choice or a name that they picked. /privacy finds their words by this mark.
Prose: TypeAlias = Annotated[str, WRITTEN]
