"""The /duel commands."""

from typing import Any, Literal

from bot.engine.gm.interventions import End
from bot.engine.moves import Request
from bot.engine.world import World
from bot.play.boards import ShowStatus
from bot.play.cog import Group, any_character
from bot.play.options import AS, ROOM, SlashOption, command
from bot.rules.strife import riders
from bot.rules.strife.duel.actions import Concede, Learn, SealRoll
from bot.rules.strife.duel.lobby import AboutADuel, Begin, NameChampion, Start
from bot.rules.strife.duel.state import Fact
from cogs.strife import autocomplete, typed_options
from cogs.strife.commands import EXTRAS, RAISES, SPEECH, VOID, ZERO_TO_TEN

TERMS = SlashOption("Default: first blood", Literal["first blood", "death"])
RIDER = SlashOption("A maneuver that your school adds to the Assessment, such as: calm 2")


class ShowDuel(AboutADuel, ShowStatus, verb="duel.status"):
    pass


class EndDuel(AboutADuel, End, verb="duel.end"):
    pass


def _seal(rider: str = "", extras: str = "", **typed: Any) -> typed_options.Lookup:
    def look_up(world: World) -> Request:
        # A refusal about a name can name others, so the one about authority comes first.
        Request.resolved(SealRoll(), world)
        flags, switches = typed_options.read_extras(extras)
        return SealRoll(riders=riders.parse(world, rider), flags=flags, switches=switches, **typed)

    return look_up


def _learn(fact: Fact) -> Learn:
    return Learn(facts=(fact,))


class DuelCommands(Group, name="duel", description="An iaijutsu duel, for L5R: Assessment, Focus and Strike"):
    start = command(
        "start",
        "GM: start a duel, now or as an appointment",
        Start,
        duellists=SlashOption("Such as: Aiko vs Goro", required=True, complete=autocomplete.side_list),
        to_the_death=TERMS.but(name="terms", find=lambda _, terms: terms == "death"),
        weeks=SlashOption("Makes it an appointment. 0 is within a day", ZERO_TO_TEN),
        place=SlashOption("Where in the story"),
        topic=SlashOption("What it is about"),
        room=ROOM,
    )
    begin = command("begin", "GM: begin a duel that was appointed", Begin, as_=AS)
    champion = command(
        "champion",
        "Name someone to fight for you, before it begins",
        NameChampion,
        champion=SlashOption("Who fights", required=True, complete=any_character, name="name"),
        as_=AS,
    )
    roll = command(
        "roll",
        "Seal this step's roll: your Assessment, Focus or Strike",
        _seal,
        raises=RAISES.but(description="On the Assessment, each tells one more thing"),
        void=VOID,
        rider=RIDER,
        extras=EXTRAS,
        speech=SPEECH,
        as_=AS,
    )
    learn = command(
        "learn",
        "Choose what your Assessment tells you",
        _learn,
        fact=SlashOption(
            "Of your opponent", Literal["void", "reflexes", "rank", "emphases", "void points"], required=True
        ),
        as_=AS,
    )
    concede = command("concede", "Give up, after the Assessment", Concede, speech=SPEECH, as_=AS)
    result = command(
        "result",
        "GM: say how it ends",
        typed_options.duel_result,
        winner=SlashOption("A duellist, a side, or nobody", required=True, complete=autocomplete.sides),
        how=SlashOption("What happens"),
        as_=AS,
    )
    status = command("status", "The terms, and how it stands", ShowDuel, as_=AS)
    end = command("end", "GM: call it off, with no winner", EndDuel, as_=AS)
