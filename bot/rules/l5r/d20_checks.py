"""/roll and /odds from a Mutants & Masterminds sheet, and choosing between that and an L5R one."""

from dataclasses import dataclass, replace

from bot.engine.bonuses import Bonus
from bot.engine.characters import Character, any_sheet, own_characters
from bot.engine.conflicts import go_to_private_room
from bot.engine.d20 import D20_GAME, D20Sheet
from bot.engine.moves import AsCharacter, Move
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.table import Room
from bot.engine.world import World
from bot.rules.l5r import notation
from bot.rules.l5r.audiences import RollAudience, room_of_roll
from bot.rules.l5r.modifiers import named_sheet
from bot.rules.l5r.notation import Side
from bot.rules.l5r.results import Summed, SumResult, roll_sums
from bot.rules.l5r.settings import settings
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.state import Sight
from bot.rules.l5r.sums import Sum
from bot.rules.l5r.typed_odds import Prospects, of_sums
from bot.rules.l5r.typed_plans import sheet_attempt


@dataclass(frozen=True, slots=True)
class Check:
    """One side of a d20 check. Typed dice have no `character`."""

    dice: Sum
    character: Character | None = None
    trait: str = ""
    bonuses: tuple[Bonus, ...] = ()


def _d20_sheet(world: World, character: Character) -> D20Sheet:
    sheet = any_sheet(world, character)
    if not isinstance(sheet, D20Sheet):
        raise Refusal(
            f"{character.name} has no Mutants & Masterminds sheet. "
            "Leave out target:, and give their dice, as in “vs 1d20+4”."
        )
    return sheet


def _trait_name(world: World, character: Character, side: Side) -> str:
    """The trait that a side names. Words that the parser took for L5R's, such as a switch, are part of the name."""
    notation.check_no_l5r_words(side)
    typed = " ".join([*side.words, *side.switches, *filter(None, (side.about, side.trait))])
    return _d20_sheet(world, character).trait(typed, character.name)[0]


def _sheet_check(world: World, character: Character, trait: str, side: Side, *, resisting: bool = False) -> Check:
    """A check of one trait. Resisting leaves out the GM's rewards, so that an opponent cannot force their use."""
    sheet = _d20_sheet(world, character)
    named = (bonus for bonus in sheet.bonuses if bonus.counts_for([trait]))
    bonuses = tuple(named if resisting else sheet.bonuses_for(trait))
    flat = sheet.rank(trait) + side.flat + sum(bonus.flat for bonus in bonuses)
    return Check(Sum((notation.d20_term(side.advantage),), flat), character, trait, bonuses)


class FromD20Sheet(AsCharacter):
    games = (D20_GAME,)

    dice: str
    target: int = 0
    reason: Prose = ""

    def check(self, world: World) -> None:
        self.checks(world)

    def checks(self, world: World) -> list[Check]:
        """The roller's check and, in a contest, the other side's."""
        mine, *others = notation.read(self.dice).sides
        if not mine.words:
            raise Refusal("Put the roll from your sheet first, as in “persuasion vs 1d20+4”.")
        if self.target and not (others and others[0].words):
            raise Refusal("Say what the target resists with, as in “deception vs insight”, or leave out target:.")
        roller = world.get(Character, self.actor)
        own = _sheet_check(world, roller, _trait_name(world, roller, mine), mine)
        return [own, *(self._resistance(world, roller, side) for side in others)]

    def _resistance(self, world: World, roller: Character, side: Side) -> Check:
        if side.pool:
            raise Refusal("Both sides of a contest need the same kind of dice, as in “persuasion vs 1d20+4”.")
        if side.dice:
            return Check(side.sum())
        if self.target in (0, self.actor):
            raise Refusal("Say who else resists, with target:, or give their dice, as in “persuasion vs 1d20+4”.")
        target = world.get(Character, self.target)
        # If the caller may not see the target's sheet, look the trait up on the roller's, so that no refusal leaks it.
        looked_up_on = target if world.sees_gm_secrets or target.is_played_by(world) else roller
        return _sheet_check(world, target, _trait_name(world, looked_up_on, side), side, resisting=True)


def _without_sheet(side: SumResult) -> SumResult:
    """Hide the dice and bonuses of a roll from a sheet, since they would give the sheet away. Typed dice stay."""
    return replace(side, dice=None, faces=None, bonuses=()) if side.what else side


class SheetCheck(FromD20Sheet, Move, verb="d20.roll"):
    sight: Sight = Sight.EVERYONE

    def room(self, world: World) -> Room | None:
        return room_of_roll(world, self.sight)

    def apply(self, world: World) -> None:
        if self.sight.is_open:
            go_to_private_room(world, [self.actor])
        checks = self.checks(world)
        names = [each.character.name if each.character else "" for each in checks]
        rolled = roll_sums(
            world.chance, [each.dice for each in checks], names, notation.read(self.dice).tn, self.reason
        )
        sides = tuple(
            replace(side, what=each.trait, bonuses=tuple((bonus.name, bonus.flat) for bonus in each.bonuses))
            for side, each in zip(rolled.sides, checks, strict=True)
        )
        _d20_sheet(world, world.get(Character, self.actor)).take_bonuses(checks[0].trait)
        self._tell(world, replace(rolled, sides=sides))

    def _tell(self, world: World, result: Summed) -> None:
        mine, *theirs = result.sides
        hidden = replace(result, sides=tuple(map(_without_sheet, result.sides)))
        player = replace(result, sides=(mine, *map(_without_sheet, theirs)))
        audience = RollAudience(self.sight, self.actor, self.target, self.room(world))
        audience.tell(world, table=result if settings(world).open_numbers else hidden, gm=result, player=player)


class CheckOdds(FromD20Sheet, verb="d20.odds"):
    def prospects(self, world: World) -> Prospects:
        checks = self.checks(world)
        if self.target and not (world.sees_gm_secrets or world.get(Character, self.target).is_played_by(world)):
            raise Refusal(
                "Those odds would give away the target's sheet. "
                "Leave out target:, and guess their dice: “persuasion vs 1d20+4”."
            )
        found = of_sums([each.dice for each in checks], notation.read(self.dice).tn)
        return replace(found, label=self.reason or checks[0].trait)


def _can_roll(world: World, character: Character, side: Side) -> bool:
    try:
        if character.game == D20_GAME:
            _trait_name(world, character, side)
        else:
            sheet_attempt(named_sheet(world, character.id), side, contested=False)
    except Refusal:
        return False
    return True


def for_rollers_game(world: World, l5r: AsCharacter, as_d20: type[FromD20Sheet]) -> AsCharacter:
    """The `l5r` request, or the same fields `as_d20`, whichever suits the roller's sheet.

    With no roller named, it is whichever of the caller's characters can make the roll.
    """
    d20 = as_d20(**dict(l5r))
    by_game = {L5RSheet.game: l5r, D20_GAME: d20}
    if d20.actor:
        return by_game.get(world.get(Character, d20.actor).game, l5r)
    own = own_characters(world, *by_game)
    if len({each.game for each in own}) > 1:
        side = notation.read(d20.dice).sides[0]
        own = [each for each in own if _can_roll(world, each, side)] or own[:1]
    if len({each.game for each in own}) > 1:
        offers = [(each.name, by_game[each.game].but(actor=each.id)) for each in own]
        raise Refusal("Who rolls? A command's as: option says who.", offers)
    return by_game[own[0].game] if own else l5r
