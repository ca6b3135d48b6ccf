"""A GM who plays one of their own NPCs as a player would, and sees no more than a player meanwhile."""

from bot.engine.characters import Auto, Character, characters_of, is_secret, owner_of
from bot.engine.conflicts import Conflict
from bot.engine.events import CALLER, GMS, Event
from bot.engine.gm.autoplay import SetAuto, require_npc
from bot.engine.handover import Give, hand_over
from bot.engine.hooks import hands_in_play
from bot.engine.moves import AsCharacter, InConflict, Move, Request, Who, make
from bot.engine.referees import Prompt, referee_of
from bot.engine.refusal import Refusal
from bot.engine.seating import Housekeeping, seat, set_practising
from bot.engine.sheet_moves import Remove, SheetRequest
from bot.engine.waiting import GM, Waiting
from bot.engine.world import World


class PracticeBegan(Event):
    name: str


class PracticeEnded(Event):
    pass


class Practise(Move, verb="gm.practise"):
    """The GM plays an NPC, or a character of their own. With nobody else seated, the NPCs then play themselves."""

    by = Who.GM
    table_wide = True
    undo_label = "the NPCs' own moves"

    character: int
    even_if_secret: bool = False

    def apply(self, world: World) -> None:
        character = world.get(Character, self.character)
        if character.owner != world.user:
            require_npc(world, character.id)
        if is_secret(world, character) and not self.even_if_secret:
            anyway = ("Play them anyway", self.but(even_if_secret=True))
            raise Refusal(f"{character.name} is secret, and playing them names them to the whole table.", [anyway])
        seat(world)
        set_practising(world, world.user, practises=True)
        if character.owner is None:
            hand_over(world, character, world.user)
        world.emit(PracticeBegan(character.name), CALLER)
        if list(world.table.seats) == [world.user] and characters_of(world, None):
            make(world, SetAuto(mode=Auto.PLAY))


class EndPractice(Housekeeping, verb="gm.end-practice"):
    """The caller keeps their character, and is shown the GM's secrets again."""

    by = Who.GM

    def check(self, world: World) -> None:
        if world.sees_gm_secrets:
            raise Refusal("You are not practising. To begin, name one of your NPCs with character:.")

    def apply(self, world: World) -> None:
        set_practising(world, world.user, practises=False)
        world.emit(PracticeEnded(), CALLER)
        world.events += [(CALLER, hand) for holder, hand in hands_in_play(world) if holder == GMS]


def require_gm_secrets(world: World) -> None:
    """Call before showing a GM something that a player could not see."""
    if world.user in world.table.practising:
        raise Refusal(
            "That would show you the GM's secrets, and you are practising.", [("Be the GM again", EndPractice())]
        )


def known_prompts(world: World, conflict: Conflict) -> list[Prompt]:
    """The prompts that the caller may know of. A GM who is practising gets a secret ruling only if every GM is."""

    def may_know(actor: int) -> bool:
        is_own = world.table.all_gms_practise if actor == GM else owner_of(world, actor) == world.user
        return is_own or world.sees_gm_secrets

    return [each for each in referee_of(conflict).awaited(world, conflict) if not each.secret or may_know(each.actor)]


def keep_gm_secrets_from(world: World, request: Request) -> None:
    """Refuse a practising GM an NPC's sheet, and any request for another's character except one that brings them in."""
    if isinstance(request, SheetRequest) and not isinstance(request, Give | Remove):
        character = world.find(Character, request.character)
        if character is not None and character.owner is None:
            require_gm_secrets(world)
    if not isinstance(request, AsCharacter) or request.by is not Who.MEMBER or world.user not in world.table.practising:
        return
    if request.actor in (0, GM) or world.get(Character, request.actor).owner == world.user:
        return
    waiting = world.find(Waiting, request.conflict) if isinstance(request, InConflict) else None
    if waiting is None or request.actor in waiting.cast:
        require_gm_secrets(world)
