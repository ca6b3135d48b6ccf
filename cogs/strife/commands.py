"""The /strife commands."""

from functools import partial
from typing import Any, Literal

from discord.app_commands import Command, Range

from bot.play.cog import Group, character_list
from bot.play.options import AS, ROOM, SlashOption, command
from bot.rules.strife.actions import TakeStance
from bot.rules.strife.intents import Deed
from bot.rules.strife.recovery_moves import Recover
from bot.rules.strife.rulings import Award, Breach, Trigger
from cogs.strife import autocomplete, typed_options

ZERO_TO_TEN = Range[int, 0, 10]
RAISES = SlashOption("Raises to call", ZERO_TO_TEN)
VOID = SlashOption("Spend a Void Point", bool)
STANCE = SlashOption(
    "Default: your last, but never Fire, which costs up to 0.2 Honor a turn",
    Literal["air", "earth", "fire", "water", "void"],
)
RIDER = SlashOption(
    "A second maneuver, bought with Raises. Such as: incite Goro 2", complete=autocomplete.riders_to_add
)
EXTRAS = SlashOption("Story switches", complete=autocomplete.extras)
SPEECH = SlashOption("What you say")
FREE = SlashOption("Without taking a turn", bool)
RECIPIENTS = SlashOption("Names, a side, everyone or players", required=True, complete=autocomplete.recipients)
ROLLED = {"raises": RAISES, "void": VOID, "stance": STANCE, "rider": RIDER, "extras": EXTRAS, "speech": SPEECH}
UNROLLED = {"stance": STANCE, "free": FREE, "speech": SPEECH}


def _target(deed: Deed) -> SlashOption:
    return SlashOption("Who", complete=autocomplete.people(deed))


def _skill(deed: Deed) -> SlashOption:
    return SlashOption("Default: your best", complete=autocomplete.skills(deed))


def _turn(deed: Deed, description: str, **options: SlashOption) -> Command[Any, ..., None]:
    """A command for one action. `as:` is passed on as `name`, since who acts decides whether a roll is in a scene."""
    return command(deed.value, description, partial(typed_options.turn_request, deed), **options, name=AS)


class StrifeCommands(Group, name="strife", description="Strife: Stress Dice, stances and Heat, for L5R"):
    start = command(
        "start",
        "GM: start a scene",
        typed_options.start_request,
        sides=SlashOption("Such as: Aiko, Ben vs Goro. Blank: Join buttons", complete=autocomplete.side_list),
        host_status=SlashOption("Sets the price of Unmasking. Default: the highest here", ZERO_TO_TEN),
        heat=SlashOption("Track Heat. Default: yes", bool),
        bystanders=SlashOption("Present, but on no side", complete=character_list),
        combat=SlashOption("A fight, not a court", bool),
        topic=SlashOption("What it is about"),
        room=ROOM,
    )
    stance = command(
        "stance",
        "Take this turn's stance now, and act later. Void is the whole turn",
        TakeStance,
        stance=STANCE.but(description="Which. Fire costs up to 0.2 Honor a turn", required=True),
        speech=SPEECH,
        as_=AS,
    )
    incite = _turn(Deed.INCITE, "Inflict Strife", target=_target(Deed.INCITE), skill=_skill(Deed.INCITE), **ROLLED)
    expose = _turn(
        Deed.EXPOSE,
        "Make someone who is Compromised Unmask",
        target=_target(Deed.EXPOSE),
        skill=_skill(Deed.EXPOSE),
        **ROLLED,
    )
    escalate = _turn(Deed.ESCALATE, "Raise the Heat", skill=_skill(Deed.ESCALATE), **ROLLED)
    deescalate = _turn(Deed.DEESCALATE, "Lower the Heat", skill=_skill(Deed.DEESCALATE), **ROLLED)
    calm = _turn(
        Deed.CALM, "Calming Breath: remove Strife from someone, or yourself", target=_target(Deed.CALM), **ROLLED
    )
    gauge = _turn(
        Deed.GAUGE,
        "Read someone, or the room",
        target=_target(Deed.GAUGE),
        question=SlashOption("Strife, Honor, Heat, or your own", complete=autocomplete.questions),
        **ROLLED,
    )
    roll = _turn(
        Deed.ROLL,
        "Any roll with Stress Dice, in a scene or out",
        skill=_skill(Deed.ROLL).but(description="Such as courtier, willpower, kenjutsu +1k0", required=True),
        tn=SlashOption("As the GM says", Range[int, 1, 200]),
        target=_target(Deed.ROLL),
        free=FREE,
        **ROLLED,
    )
    technique = _turn(
        Deed.TECHNIQUE,
        "A technique's roll, or a duel's Assessment",
        technique=SlashOption("Which", required=True, complete=autocomplete.techniques),
        target=_target(Deed.TECHNIQUE).but(required=True),
        question=SlashOption("For the Gauge of Ide 2", complete=autocomplete.questions),
        **ROLLED,
    )
    assist = _turn(
        Deed.ASSIST, "Add your Skill + Trait to an ally's next roll", target=_target(Deed.ASSIST), **UNROLLED
    )
    predict = _turn(
        Deed.PREDICT,
        "Secretly name an opponent's next stance. It looks like a pass",
        guess=SlashOption("Their stance", Literal["air", "earth", "fire", "water"], required=True),
        target=_target(Deed.PREDICT),
        **UNROLLED,
    )
    pass_ = _turn(Deed.PASS, "Take a stance, and no action", stance=STANCE, speech=SPEECH)
    keep = command(
        "keep",
        "Keep dice that are waiting, or set a standing order",
        typed_options.keep_request,
        dice=SlashOption("highest, least, or such as 9s, 5, 4 (s: the Stress Die)", complete=autocomplete.keeps),
        order=SlashOption("For every roll from now on", Literal["ask", "highest", "least strife"]),
        as_=AS,
    )
    unmask = command(
        "unmask",
        "Let it all out: shed all Strife, at a price",
        typed_options.unmask_request,
        speech=SlashOption("How the mask slips"),
        way=SlashOption(
            "Escalate to a duel instead of leaving, or an Ikoma Bard's ways",
            Literal["plain", "escalate", "bard", "rousing"],
        ),
        host_status=SlashOption("Outside a scene, at court", ZERO_TO_TEN),
        combat=SlashOption("Outside a scene, in a fight", bool),
        name=AS,
    )
    recover = command(
        "recover",
        "Shed Strife or regain Void Points, between scenes",
        Recover,
        practice=SlashOption("Which way", Literal["relaxation", "meditation", "tea", "fasting"], True, name="how"),
        aim=SlashOption(
            "Default: Strife. Both takes rank 7, and the first takes the Raises",
            Literal["strife", "void", "both", "void first"],
        ),
        guests=SlashOption("For tea or relaxation. Their players are asked", complete=character_list),
        raises=RAISES.but(description="Two for more. In fasting, one a day"),
        void=VOID,
        again=SlashOption("A second attempt", bool),
        as_=AS,
    )
    trigger = command(
        "trigger",
        "Set off a Passion or an Anxiety",
        Trigger,
        feeling=SlashOption("Which", required=True, complete=autocomplete.own_feelings, name="name"),
        renew=SlashOption("GM: let it fire again instead", bool),
        as_=AS,
    )
    award = command(
        "award",
        "GM: inflict Strife, or remove it",
        Award,
        characters=RECIPIENTS.but(name="character"),
        amount=SlashOption("Negative removes", int, required=True),
        reason=SlashOption("Why"),
    )
    breach = command(
        "breach",
        "GM: a breach of etiquette, which costs Honor",
        Breach,
        characters=RECIPIENTS.but(name="character"),
        major=SlashOption("Default: Minor", bool),
    )
    duel = command(
        "duel",
        "Seal Raises for a duel's terms, name them, or as GM record the result",
        typed_options.challenge_request,
        raises=RAISES.but(description="To seal"),
        void=VOID,
        terms=SlashOption("If you won the contest", Literal["first blood", "death", "withdraw"]),
        place=SlashOption("Where"),
        time=SlashOption("When"),
        weeks=SlashOption("Default: one for each Raise left", ZERO_TO_TEN),
        winner=SlashOption("GM: a side, or nobody", complete=autocomplete.sides),
        as_=AS,
    )
    status = command("status", "Sides, stances and how heated it is", typed_options.ShowScene, as_=AS)
    end = command("end", "GM: end the scene", typed_options.EndScene, as_=AS)
