"""Records that belong to a person, and that go with them to another table."""

from abc import abstractmethod

from bot.engine.records import PermanentRecord
from bot.engine.world import World
from bot.registry import registry


class Personal(PermanentRecord):
    """A record stored under its owner's id. List it in a feature's `character_records`.

    A file names no users, so it is exported with its owner's characters, and held under a character's id until claimed.
    """

    @abstractmethod
    def give_to(self, world: World, user: int) -> None:
        """Merge this record into what that user already has."""


def personal_records() -> dict[str, type[Personal]]:
    models = (model for feature in registry.features.values() for model in feature.character_records)
    return {model.kind: model for model in models if issubclass(model, Personal)}


def claim_records(world: World, character: int, user: int) -> None:
    """Give a character's new player whatever came with it in a file."""
    for model in personal_records().values():
        if unclaimed := world.find(model, character):
            world.delete(unclaimed)
            unclaimed.give_to(world, user)
