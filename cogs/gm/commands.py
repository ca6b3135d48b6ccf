"""The /gm commands."""

from functools import partial

from discord.app_commands import Range

from bot.engine.absence.deadlines import SetDeadline
from bot.engine.characters import id_named
from bot.engine.forecast import ShowForecast
from bot.engine.gm.autoplay import SetAuto
from bot.engine.gm.corrections import Correct
from bot.engine.gm.game_time import PassTime
from bot.engine.gm.interventions import Admit, Advance, End, Skip, Withdraw
from bot.engine.gm.move_conflict import MoveConflict
from bot.engine.gm.practice import EndPractice, Practise
from bot.engine.gm.shelving import Resume, Shelve
from bot.engine.hooks import Span
from bot.engine.name_lists import ids_named
from bot.engine.undo import Redo, Undo
from bot.play.cog import Group
from bot.play.gm_tools import ShowGmTools
from bot.play.options import AS, ROOM, SlashOption, command
from bot.play.runner import Ask
from cogs.gm import autocomplete
from cogs.gm.words import AUTO_MODES
from cogs.memory import gm_commands as memory

CONFLICT = SlashOption(
    "Needed only when several are running", complete=autocomplete.conflicts, find=autocomplete.conflict_named
)
CHARACTER = SlashOption("Who", required=True, find=id_named)


def _practise(character: str = "") -> Ask:
    return lambda world: Practise(character=id_named(world, character)) if character else EndPractice()


class GmCommands(Group, name="gm", description="The GM's tools, for every system"):
    panel = command("panel", "Who is awaited and for how long, with every tool to hand", ShowGmTools)
    forecast = command(
        "forecast", "Each side's chances and the likely cost, from what you know", ShowForecast, conflict=CONFLICT
    )
    undo = command(
        "undo",
        "Take back the last move in this room or, from the GM channel, the table's",
        Undo,
        conflict=CONFLICT.but(description="Take back the last move of this one instead"),
        room=ROOM.but(description="Take back the last move there instead"),
    )
    redo = command("redo", "Restore what was last undone", Redo)
    skip = command(
        "skip",
        "Move play on, with the harmless move for whoever is awaited",
        Skip,
        as_=AS.but(name="character", description="Default: everyone who is awaited", complete=autocomplete.awaited),
        conflict=CONFLICT,
    )
    add = command(
        "add",
        "Bring a character into a running conflict",
        Admit,
        character=CHARACTER.but(complete=autocomplete.non_participants),
        detail=SlashOption("Their Rating, faction or side, where the system needs one"),
        conflict=CONFLICT,
    )
    remove = command(
        "remove",
        "Take a character out of a running conflict",
        Withdraw,
        actor=CHARACTER.but(name="character", complete=autocomplete.participants),
        conflict=CONFLICT,
    )
    next = command("next", "End the round now", Advance, conflict=CONFLICT)
    end = command("end", "End a conflict, in any phase", End, conflict=CONFLICT)
    set_ = command(
        "set",
        "Correct any number in play",
        Correct,
        key=SlashOption(
            "Which", required=True, complete=autocomplete.numbers, name="number", find=autocomplete.number_named
        ),
        value=SlashOption("What it should be", int),
        change=SlashOption("Or how much to add, such as 2 or -2", int),
    )
    auto = command(
        "auto",
        "Let NPCs play themselves, or offer their moves for one tap",
        SetAuto,
        mode=SlashOption("Default: play", choices={mode: f"{mode}: {meaning}" for mode, meaning in AUTO_MODES.items()}),
        characters=SlashOption(
            "An NPC, or several with commas. Default: all of them",
            complete=autocomplete.npc_list,
            name="character",
            find=ids_named,
        ),
    )
    practise = command(
        "practise",
        "Play one character as a player would, without the GM's secrets",
        _practise,
        character=SlashOption(
            "Who. Blank: stop practising, and see the GM's secrets again", complete=autocomplete.practice_characters
        ),
    )
    move = command(
        "move",
        "Bring a conflict to this room, or send it to another",
        MoveConflict,
        conflict=CONFLICT,
        room=ROOM.but(description="Where it goes. Default: here"),
    )
    shelve = command(
        "shelve",
        "Pause a conflict for any time",
        Shelve,
        conflict=CONFLICT.but(complete=autocomplete.unshelved_conflicts),
    )
    resume = command(
        "resume",
        "Take up a shelved conflict again",
        Resume,
        conflict=CONFLICT.but(complete=autocomplete.shelved_conflicts),
    )
    deadline = command(
        "deadline",
        "Limit the players' time to decide in one conflict",
        SetDeadline,
        when=SlashOption(
            "24h for each decision, Friday 18:00 (UTC) for those open now, “off”, or “table” for the setting"
        ),
        conflict=CONFLICT,
    )
    scene = command(
        "scene",
        "End the scene in this room, in every system",
        partial(PassTime, span=Span.SCENE),
        room=ROOM.but(description="Default: here, or the table's channel"),
    )

    ledger = memory.ledger_command
    award = memory.award_command
    bonus = memory.bonus_command
    note = memory.note_command
    who = memory.who_command

    day = command(
        "day",
        "Start a new day in the story",
        partial(PassTime, span=Span.DAY),
        count=SlashOption("How many days pass. Default: 1", Range[int, 1, 365], name="days"),
    )
    night = command("night", "Start a new game night: one evening of play", partial(PassTime, span=Span.NIGHT))
