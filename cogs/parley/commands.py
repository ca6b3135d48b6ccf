"""The /parley commands."""

from functools import partial
from typing import Literal

from discord.app_commands import Range

from bot.engine.gm.interventions import End
from bot.play.boards import ShowStatus
from bot.play.cog import Group, character_list
from bot.play.options import AS, ROOM, SlashOption, command
from bot.rules.parley import actions, briefing
from bot.rules.parley.arguments import Reword
from bot.rules.parley.free_actions import Give
from bot.rules.parley.hero_points import HeroPoint
from bot.rules.parley.lobby import Start
from bot.rules.parley.votes import Resume, Vote
from cogs.parley import autocomplete

TRAIT = SlashOption("What to roll. Blank: your usual", complete=autocomplete.traits)
SPEECH = SlashOption("What you say or do")
ARGUMENT = SlashOption("Its words or its number", required=True, complete=autocomplete.arguments)
TARGET = SlashOption("Whom", required=True, complete=autocomplete.debaters)
TAKER = TARGET.but(description="Who takes it")
NPC = SlashOption("Whose", required=True, complete=autocomplete.npcs)
OPEN_ROLL = {"trait": TRAIT, "speech": SPEECH, "as_": AS}
QUIET_ROLL = OPEN_ROLL | {"speech": SlashOption("Your plan, for the GM alone")}


class ParleyCommands(Group, name="parley", description="Debate Combat for Mutants & Masterminds"):
    start = command(
        "start",
        "GM: start a debate",
        Start,
        topic=SlashOption("What is to be decided", required=True),
        characters=SlashOption("With commas between. Blank: a Join button", complete=character_list),
        arguments=SlashOption("Any that are already on the table, with semicolons between"),
        players_vote=SlashOption("Give player characters a final vote", bool),
        room=ROOM,
    )
    propose = command(
        "propose",
        "Back an argument, or make a new one",
        actions.Propose,
        argument=ARGUMENT.but(description="In a few words, or its number"),
        **OPEN_ROLL,
    )
    refute = command("refute", "Take points from an argument", actions.Refute, argument=ARGUMENT, **OPEN_ROLL)
    study = command(
        "study", "Read someone's state of mind, and perhaps a keyword", actions.Study, target=TARGET, **OPEN_ROLL
    )
    review = command("review", "Quietly earn a bonus on your next Propose or Refute", actions.Review, **QUIET_ROLL)
    posture = command("posture", "Show off, for a bonus on your party's next rolls", actions.Posture, **OPEN_ROLL)
    hunt = command("hunt", "Quietly spy, steal or worse", actions.Hunt, **QUIET_ROLL)
    defend = command("defend", "Quietly watch for a hunter", actions.Defend, **QUIET_ROLL)
    connect = command(
        "connect",
        "Win a side over, at a cost with its enemies",
        actions.Connect,
        target=TARGET.but(description="Any NPC of that side"),
        **OPEN_ROLL,
    )
    stock = command("stock", "Take Stock: learn how many points arguments have", actions.TakeStock, **OPEN_ROLL)
    close = command("close", "Try to end the debate, even out of turn", actions.Close, **OPEN_ROLL)
    recess = command("recess", "Call a vote on a break", actions.Recess, speech=SPEECH, as_=AS)
    vote = command(
        "vote",
        "Cast a sealed vote",
        Vote,
        choice=SlashOption("On a Close or a Recess", Literal["end", "continue", "recess", "abstain"]),
        argument=SlashOption("In the final vote", complete=autocomplete.arguments),
        hero=SlashOption("If your Will save needs it", bool, name="hero_point"),
        as_=AS,
    )
    forfeit = command("forfeit", "Give someone your turn", actions.Forfeit, to=TAKER, as_=AS)
    give = command(
        "give",
        "Give a Review bonus to an ally, or a Posture bonus to an NPC",
        Give,
        to=TAKER,
        bonus=SlashOption("If you hold both", Literal["review", "posture"], find=lambda _, typed: typed.title()),
        as_=AS,
    )
    pass_ = command("pass", "Quietly do nothing", actions.Pass, as_=AS)
    hero = command("hero", "Spend a hero point on your last roll, or ready one against a Close", HeroPoint, as_=AS)
    keyword = command(
        "keyword",
        "GM: give an NPC a keyword, or remove one",
        briefing.SetKeyword,
        npc=NPC,
        word=SlashOption("A word or phrase", required=True, complete=autocomplete.keywords),
        effect=SlashOption("On a speech that holds it", Literal["positive", "negative", "remove"], required=True),
        major=SlashOption("Worth 5, not 2", bool),
    )
    lean = command(
        "lean",
        "GM: set an NPC's points for an argument, made or yet to come",
        briefing.Lean,
        npc=NPC,
        argument=ARGUMENT.but(complete=autocomplete.leanings),
        points=SlashOption("3 leaning, 5 committed, 10 zealous. Below 0: opposed", Range[int, -999, 999]),
    )
    group = command(
        "group",
        "GM: put NPCs in a group, and name its enemies",
        briefing.SetGroup,
        name=SlashOption("The group", required=True, complete=autocomplete.groups),
        members=SlashOption("NPCs who join it", complete=character_list),
        enemies=SlashOption("Other groups, or: none", complete=autocomplete.groups),
    )
    npc = command(
        "npc",
        "GM: see an NPC's secrets, or change them",
        briefing.Brief,
        npc=NPC,
        mind=SlashOption("What Study tells, or: none"),
        party=SlashOption("Their allies: a group, players, or none", complete=autocomplete.groups),
        dc=SlashOption("To move them while undecided. Usually 10", Range[int, 0, 60]),
    )
    argument = command(
        "argument",
        "GM: add, reword or merge an argument",
        Reword,
        text=ARGUMENT.but(description="The new words. Another argument's merge the two", name="wording"),
        argument=SlashOption("Which. Blank adds one", complete=autocomplete.arguments),
        as_=AS,
    )
    resume = command("resume", "GM: end a recess", Resume, as_=AS)
    status = command("status", "The order and the arguments", partial(ShowStatus, system="parley"), as_=AS)
    end = command("end", "GM: go straight to the final vote", partial(End, system="parley"), as_=AS)
