"""Reading and changing the table settings that the systems declare."""

from dataclasses import dataclass
from enum import StrEnum

from pydantic import ValidationError

from bot.engine.events import CALLER, Event
from bot.engine.moves import Who
from bot.engine.names import clipped, fold, listing, pick, starts_a_word
from bot.engine.refusal import Refusal
from bot.engine.seating import Housekeeping
from bot.engine.table import Settings
from bot.engine.world import World
from bot.registry import registry


@dataclass(frozen=True)
class Setting:
    name: str
    system: str
    title: str
    description: str
    value: bool | int | StrEnum
    group: Settings

    @property
    def choices(self) -> list[str]:
        """What it may be set to. Empty for a number."""
        if isinstance(self.value, StrEnum):
            return [choice.value for choice in type(self.value)]
        return ["on", "off"] if isinstance(self.value, bool) else []

    @property
    def advice(self) -> str:
        """What to type, for someone whose value was refused."""
        if self.choices:
            return f"Choose from {listing(self.choices, 'or')}."
        bounds = self.group.model_json_schema()["properties"][self.name]
        return f"Use a whole number from {bounds['minimum']} to {bounds['maximum']}."


class SettingChanged(Event):
    setting: Setting


class SettingsListed(Event):
    settings: tuple[Setting, ...]
    # False if they are only one system's settings.
    are_all: bool = True


def settings(world: World) -> dict[str, Setting]:
    found = {}
    for name, feature in registry.settings.items():
        assert feature.settings is not None
        group, field = world.ensure(feature.settings), feature.settings.model_fields[name]
        title, description = field.title or name, field.description or ""
        found[name] = Setting(name, feature.title, title, description, getattr(group, name), group)
    return found


def _setting_named(world: World, typed: str) -> Setting:
    """Find a setting by its name, or by words that are in no other setting's name or title."""
    by_name, words, name = settings(world), fold(typed).replace("_", " "), fold(typed).replace(" ", "_")
    near = [key for key, each in by_name.items() if starts_a_word(words, fold(f"{key} {each.title}").replace("_", " "))]
    if name in by_name or not near:
        return pick(name, by_name, "setting")
    if len(near) > 1:
        raise Refusal(f"“{clipped(typed)}” could be {listing(near[:8], 'or')}. Say which.")
    return by_name[near[0]]


class ChangeSetting(Housekeeping, verb="table.set"):
    by = Who.GM

    name: str
    value: str

    def apply(self, world: World) -> None:
        setting = _setting_named(world, self.name)
        value = fold(self.value)
        if isinstance(setting.value, StrEnum):
            choices = {choice: choice for choice in setting.choices}
            value = pick(value, choices, f"value for {setting.name}", setting.advice)
        try:
            world.put(setting.group.model_validate({**setting.group.model_dump(), setting.name: value}))
        except ValidationError:
            raise Refusal(f"That is no value for {setting.name}. {setting.advice}") from None
        world.emit(SettingChanged(settings(world)[setting.name]))
        same_system = tuple(each for each in settings(world).values() if each.system == setting.system)
        world.emit(SettingsListed(same_system, are_all=False), CALLER)
