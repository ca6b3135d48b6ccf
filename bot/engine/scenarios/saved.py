"""A scene that the GM has saved, and how many a table keeps."""

from pydantic import Field

from bot.engine.records import Record
from bot.engine.scenarios.roles import Place
from bot.engine.scenarios.starter import Scenario

MOST_SAVED = 25


class SavedScene(Record, kind="saved-scene"):
    system: str
    scenario: Scenario
    places: list[Place] = Field(default_factory=list)
    # It was saved from a private room.
    is_private: bool = False
