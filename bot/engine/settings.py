"""Reading and changing the table settings that the systems declare."""

from dataclasses import dataclass

from pydantic import ValidationError

from bot.engine.events import CALLER, Event
from bot.engine.moves import Who
from bot.engine.names import fold, pick
from bot.engine.refusal import Refusal
from bot.engine.seating import Housekeeping
from bot.engine.systems import SYSTEMS
from bot.engine.table import Settings
from bot.engine.world import World


@dataclass(frozen=True)
class Setting:
    name: str
    system: str
    title: str
    description: str
    value: bool | int
    group: Settings


@dataclass(frozen=True)
class SettingChanged(Event):
    setting: Setting


@dataclass(frozen=True)
class SettingsListed(Event):
    settings: tuple[Setting, ...]


def settings(world: World) -> dict[str, Setting]:
    found = {}
    for system in SYSTEMS.values():
        if system.settings is not None:
            group = world.ensure(system.settings)
            for name, info in system.settings.model_fields.items():
                if name != "id":
                    value = getattr(group, name)
                    found[name] = Setting(name, system.title, info.title or name, info.description or "", value, group)
    return found


class ChangeSetting(Housekeeping, verb="table.set"):
    by = Who.GM

    name: str
    value: str

    def apply(self, world: World) -> None:
        setting = pick(fold(self.name).replace(" ", "_"), settings(world), "setting")
        try:
            world.put(setting.group.model_validate({**setting.group.model_dump(), setting.name: fold(self.value)}))
        except ValidationError as error:
            wanted = "Use on or off" if isinstance(setting.value, bool) else error.errors()[0]["msg"]
            raise Refusal(f"That is no value for {setting.name}. {wanted}.") from None
        world.emit(SettingChanged(settings(world)[setting.name]))
        world.emit(SettingsListed(tuple(settings(world).values())), CALLER)
