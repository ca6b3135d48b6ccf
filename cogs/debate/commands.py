"""The /debate commands."""

from functools import partial
from typing import Any, Literal

from discord.app_commands import Range

from bot.engine.gm.interventions import End
from bot.engine.moves import Move
from bot.engine.names import listing, split_list
from bot.engine.refusal import Refusal
from bot.play.boards import ShowStatus
from bot.play.cog import Group, any_character, character_list, own_character
from bot.play.options import AS, ROOM, SlashOption, command
from bot.rules.debate.actions import Declare, Repeat
from bot.rules.debate.assisting import Assist, Speak
from bot.rules.debate.conceding import AnswerOffer, Concede, Counter
from bot.rules.debate.dice_choices import SetOrders
from bot.rules.debate.ending import RecordTerms
from bot.rules.debate.feature_moves import USE_NAMES, Use
from bot.rules.debate.lobby import Begin, Join, Leave, Start, StateFaction
from bot.rules.debate.referee import Forecast
from bot.rules.debate.rulings import Award, Resolve, SetTn
from cogs.debate import autocomplete

TN = Range[int, 5, 200]
ORDER = Literal["always", "never", "ask"]
ACTION = Literal["speech", "intimidate", "precedent", "outmaneuver", "technique", "custom", "pass"]
REPLACE = SlashOption("Replace what someone else has sealed, without being asked", bool)
SWITCHES = SlashOption("For this roll, such as Rumourmonger", complete=autocomplete.switches)
INTENT = SlashOption("What it wants from the court")
ROLL_OPTIONS = ("target", "against", "raises", "void", "skill", "trait", "emphasis", "options", "tn")


def _declare(**typed: Any) -> Move:
    if typed["action"] == "technique" and ("trait" in typed or "emphasis" in typed):
        raise Refusal("A technique has a Trait and an emphasis of its own. Leave yours out.")
    if typed["action"] == "pass" and any(typed.get(option) for option in ROLL_OPTIONS):
        raise Refusal("A pass has no roll and no target. Give only a speech or, in a Strife scene, a stance.")
    return Declare(**typed)


def _use(name: str, **typed: Any) -> Move:
    use = Use(name=name, **typed)
    if unused := [f"{option}:" for option in typed if option not in use.options_taken()]:
        raise Refusal(f"“{USE_NAMES[use.what]}” has no use for {listing(unused, 'or')} here. Try again without.")
    return use


def _concede(terms: str = "", answer: str = "") -> Move:
    if answer in ("accept", "refuse"):
        if terms:
            raise Refusal(f"To {answer} the offer as it stands, leave out terms:. To set your own, use answer:counter.")
        return AnswerOffer(accepts=answer == "accept")
    return Counter(terms=terms) if answer else Concede(terms=terms)


def _end(winner: str = "") -> Move:
    return Award(winner=winner) if winner else End(system="debate")


class DebateCommands(Group, name="debate", description="Courtly Debate: factions wear down each other's Support"):
    start = command(
        "start",
        "GM: open a debate, for factions to join",
        Start,
        topic=SlashOption("Such as: Who hosts Winter Court?", required=True),
        review=SlashOption("Wait for you to check the TNs each round", bool),
        room=ROOM,
    )
    faction = command(
        "faction",
        "GM: add a faction, or change one",
        StateFaction,
        name=SlashOption("A new name adds a faction", required=True, complete=autocomplete.factions),
        intent=INTENT,
        members=SlashOption("Characters to add, with commas", complete=character_list),
        raises=SlashOption("Compulsory Raises on speech and precedent", Range[int, 0, 10]),
        popularity=SlashOption("Taken off all its TNs, in secret", Range[int, -50, 50]),
        lead=SlashOption("Whose Support it uses. Default: the best", complete=any_character),
        as_=AS,
    )
    join = command(
        "join",
        "Speak for a faction, or found one",
        Join,
        faction=SlashOption("A new name, with an intent, founds one", required=True, complete=autocomplete.factions),
        name=SlashOption("Default: your own", complete=own_character, name="character"),
        intent=INTENT,
    )
    leave = command("leave", "Stop speaking for your faction", Leave, as_=AS)
    begin = command("begin", "GM: fix each faction's Support and start the first round", Begin, as_=AS)
    declare = command(
        "declare",
        "Seal your faction's action for this round, or change it",
        _declare,
        action=SlashOption("What you do", ACTION, required=True),
        target=SlashOption(
            "A faction or a person. With two factions it can be left out", complete=autocomplete.targets
        ),
        raises=SlashOption("Each adds 5 to the TN, and no damage", int),
        void=SlashOption("Spend a Void Point for +1k1", bool),
        speech=SlashOption("What you say, sealed until the roll"),
        stance=SlashOption("In a Strife scene", complete=autocomplete.stances),
        rider=SlashOption("In a Strife scene: maneuvers bought with Raises", complete=autocomplete.riders),
        against=SlashOption(
            "The faction that takes the damage, if the target is not in it", complete=autocomplete.factions
        ),
        technique=SlashOption("Which, if you have several", complete=autocomplete.techniques),
        skill=SlashOption("For a custom action", complete=autocomplete.skills),
        trait=SlashOption("For a custom action, or Strength to intimidate", complete=autocomplete.traits),
        emphasis=SlashOption("The one that applies", complete=autocomplete.emphases),
        options=SWITCHES.but(name="switches", find=lambda _, typed: split_list(typed)),
        tn=SlashOption("GM: the TN, before Raises and popularity", TN),
        replace=REPLACE,
        as_=AS,
    )
    again = command("again", "Declare the same as last round", Repeat, replace=REPLACE, as_=AS)
    speak = command(
        "speak",
        "Say something to the court now, with no roll",
        Speak,
        speech=SlashOption("Blank: your prepared speech"),
        as_=AS,
    )
    assist = command(
        "assist",
        "Add your Skill + Trait to your faction's rolls, if the table allows it",
        Assist,
        on=SlashOption("False stops", bool),
        as_=AS,
    )
    tn = command(
        "tn",
        "GM: set the TN of a declared action",
        SetTn,
        name=SlashOption("Whose action", required=True, complete=autocomplete.factions, name="faction"),
        tn=SlashOption("Before Raises and popularity", TN, required=True),
        as_=AS,
    )
    resolve = command("resolve", "GM: roll the round now. A faction that has not declared passes", Resolve, as_=AS)
    feature = command(
        "feature",
        "Use an Ambassador feature or a free technique, or flip a switch",
        _use,
        name=SlashOption("Which", required=True, complete=autocomplete.features),
        on=SlashOption("For a switch. Default: flip it", bool),
        choice=SlashOption("Unseen Ally's feature, or Bayushi 4's Trait", complete=autocomplete.choices),
        target=SlashOption("The person, where it needs one", complete=any_character),
        speech=SlashOption("The secret, for Secrets"),
        as_=AS,
    )
    orders = command(
        "orders",
        "Your standing orders for rerolls and reactions",
        SetOrders,
        rerolls=SlashOption("Of a failure", ORDER),
        reactions=SlashOption("Those that are free", ORDER),
        void_reactions=SlashOption("Those that cost a Void Point", ORDER),
        void_defence=SlashOption("Spend a Void Point to resist a contested roll", ORDER),
        as_=AS,
    )
    concede = command(
        "concede",
        "Offer to concede, or answer an offer",
        _concede,
        terms=SlashOption("What you ask or grant"),
        answer=SlashOption("To an offer that is open", Literal["accept", "counter", "refuse"]),
        as_=AS,
    )
    forecast = command("forecast", "GM: each faction's chance of winning, and its likely concession", Forecast, as_=AS)
    record = command(
        "record",
        "GM: record the last debate's terms, or give its winners more Glory",
        RecordTerms,
        terms=SlashOption("The concession or the compromise"),
        glory=SlashOption("Points for each winner. Ten are a rank", Range[int, 0, 100]),
    )
    status = command(
        "status",
        "The factions, their intents and Support, and who has declared",
        partial(ShowStatus, system="debate"),
        as_=AS,
    )
    end = command(
        "end",
        "GM: call it off, or give it to one faction",
        _end,
        winner=SlashOption("It concedes by the Support lost so far. Default: nobody", complete=autocomplete.factions),
        as_=AS,
    )
