"""Turning a sheet's named bonus on or off."""

from bot.engine.bonuses import Bonus
from bot.engine.characters import Character, any_sheet
from bot.engine.events import CALLER, Notice
from bot.engine.moves import Move
from bot.engine.names import checksum, fold
from bot.engine.refusal import Refusal
from bot.engine.sheet_moves import SheetRequest, notify_player_or_gms
from bot.engine.world import World


class BonusSwitched(Notice):
    name: str
    bonus: str
    is_on: bool
    # What the button that turns it back needs.
    character: int = 0
    key: int = 0


def key_of(bonus: Bonus) -> int:
    """A checksum of the bonus's name, which fits in a control and survives reordering."""
    return checksum(fold(bonus.name))


class FlipSwitch(SheetRequest, Move, verb="character.switch"):
    """It needs no approval, since the GM has seen the bonus itself."""

    key: int
    is_on: bool

    def apply(self, world: World) -> None:
        character = world.get(Character, self.character)
        sheet = any_sheet(world, character)
        switches = [each for each in sheet.bonuses if key_of(each) == self.key and each.switched_on is not None]
        if not switches:
            raise Refusal("That switch is no longer on the sheet. /character show has those that are.")
        flipped = {"switched_on": self.is_on}
        sheet.bonuses = [each.model_copy(update=flipped) if each in switches else each for each in sheet.bonuses]
        notify_player_or_gms(world, character, BonusSwitched(character.name, switches[0].name, self.is_on))
        world.emit(BonusSwitched(character.name, switches[0].name, self.is_on, character.id, self.key), CALLER)
