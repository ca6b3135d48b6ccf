"""The courtier techniques that touch a social roll, one entry each, in the order of the book's schools."""

from collections.abc import Callable

from bot.registry import Index
from bot.rules.l5r.bonus_rules import BonusContext, BonusRule
from bot.rules.l5r.modifiers import Attempt, Switch
from bot.rules.l5r.schools import Path, School
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.sheet_parts import Advantage, Mark, Per
from bot.rules.l5r.technique_types import Aim, LeavesMark, MovesSupport, Rerolls, Technique, Uses
from bot.rules.l5r.traits import MENTAL_TRAITS, Trait

MANIPULATION = Attempt("Courtier", Trait.AWARENESS, "Manipulation")
DECEIT = Attempt("Sincerity", Trait.AWARENESS, "Deceit")
CONTROL = Attempt("Intimidation", Trait.WILLPOWER, "Control")
COURTESY = Attempt("Etiquette", Trait.AWARENESS, "Courtesy")
RESOLVE = Attempt("Etiquette", Trait.WILLPOWER, "Courtesy")
NIGHTLY_BY_RANK = Uses(Per.NIGHT, lambda rank: rank)


def school_rank(case: BonusContext) -> int:
    return case.school_rank


def five_per_school_rank(case: BonusContext) -> int:
    return 5 * case.school_rank


def names_other(advantage: Advantage) -> Callable[[BonusContext], object]:
    return lambda case: case.other and case.sheet.holds(advantage, case.other.name)


def marked_by_other(mark: Mark) -> Callable[[BonusContext], object]:
    return lambda case: case.other and case.sheet.marked(mark, case.other.name, case.other.sheet.id)


def is_lie(case: BonusContext) -> bool:
    return case.attempt.is_lie


def has_supplied_target(case: BonusContext) -> object:
    return case.attempt.is_social and marked_by_other(Mark.SUPPLIED)(case)


def uses_willpower(case: BonusContext) -> bool:
    return case.attempt.trait is Trait.WILLPOWER


def over_lower_status(case: BonusContext) -> object:
    return uses_willpower(case) and case.other and case.other.sheet.rank("status") < case.sheet.rank("status")


def advice_bonus(case: BonusContext) -> int:
    advised = case.sheet.marked(Mark.ADVISED)
    return advised.amount if advised and case.attempt.is_social else 0


def storytelling_rank(case: BonusContext) -> int:
    return case.sheet.skill("Perform: Storytelling")


def raises_from_weakness(case: BonusContext) -> int:
    return min(5, case.other.sheet.weakness // 3) if case.other and case.attempt.is_social else 0


def blackmail_on_a_declared_action(case: BonusContext) -> object:
    return not case.attempt.resisting and names_other(Advantage.BLACKMAIL)(case)


def disgrace(user: L5RSheet, target: L5RSheet) -> None:
    target.gain("honor", -user.rank("glory"))
    target.gain("infamy", user.rank("glory"))


_ENTRIES = (
    Technique("yasuki1", School.YASUKI, 1, bonuses=(BonusRule(("Commerce",), free_raises=1),)),
    Technique("yasuki2", School.YASUKI, 2, uses=NIGHTLY_BY_RANK, rerolls=Rerolls(("Sincerity", "Intimidation"))),
    Technique("yasuki4", School.YASUKI, 4, defences=(BonusRule(when=is_lie, tn=five_per_school_rank),)),
    Technique(
        "yasuki5",
        School.YASUKI,
        5,
        "Name someone whom you have supplied, for +5k0 against them today",
        bonuses=(
            BonusRule(switch=Switch.SUPPLIED, when=lambda case: not has_supplied_target(case), rolled=5),
            BonusRule(when=has_supplied_target, rolled=5),
        ),
        leaves=LeavesMark(Mark.SUPPLIED, Per.DAY, on_user=True),
        outcome="{user} has supplied {target}, and has +5k0 on social rolls against them today.",
    ),
    Technique(
        "doji1",
        School.DOJI,
        1,
        bonuses=(BonusRule(("Courtier", "Sincerity", "Etiquette"), when=lambda c: c.sheet.honor >= 60, free_raises=1),),
    ),
    Technique(
        "doji4",
        School.DOJI,
        4,
        "Urge someone into a misstep",
        roll=MANIPULATION,
        resisted=COURTESY,
        support=MovesSupport(flat=2, sequels=(("a minor breach", 1), ("a major breach", 3))),
    ),
    Technique(
        "doji5",
        School.DOJI,
        5,
        "Talk someone round to your view",
        bonuses=(BonusRule(techniques=("doji5",), when=names_other(Advantage.ALLY), rolled=5),),
        roll=MANIPULATION,
        resisted=RESOLVE,
        support=MovesSupport(needs_assent=True),
    ),
    Technique("kitsuki1", School.KITSUKI, 1, bonuses=(BonusRule(("Investigation",), free_raises=1),)),
    Technique("kitsuki2", School.KITSUKI, 2, defences=(BonusRule(when=is_lie, tn=five_per_school_rank),)),
    Technique("kitsuki5", School.KITSUKI, 5, bonuses=(BonusRule(switch=Switch.EXPOSING, rolled=5),)),
    Technique(
        "ikoma2", School.IKOMA, 2, defences=(BonusRule(("Intimidation", "Temptation"), tn=five_per_school_rank),)
    ),
    Technique(
        "ikoma4",
        School.IKOMA,
        4,
        "Inspire an ally to reroll their next failure today",
        uses=NIGHTLY_BY_RANK,
        roll=Attempt("Perform: Storytelling", Trait.AWARENESS),
        tn=25,
        aim=Aim.FRIEND,
        leaves=LeavesMark(Mark.INSPIRED, Per.DAY, lambda user: user.rank("honor"), rerolls=True),
        outcome="{target} is inspired, and may reroll their next failure today with extra dice.",
    ),
    Technique(
        "ikoma5",
        School.IKOMA,
        5,
        uses=Uses(Per.NIGHT, lambda _: 5),
        bonuses=(BonusRule(switch=Switch.TALE, when=storytelling_rank, rolled=storytelling_rank),),
    ),
    Technique("yoritomo1", School.YORITOMO, 1, bonuses=(BonusRule(switch=Switch.OUTLAW, free_raises=school_rank),)),
    Technique(
        "yoritomo2",
        School.YORITOMO,
        2,
        bonuses=(
            BonusRule(("Intimidation",), "Control", when=uses_willpower, rolled=1, kept=1),
            BonusRule(
                ("Intimidation",),
                "Control",
                "Yoritomo Courtier 2, lower Status",
                when=over_lower_status,
                rolled=1,
                kept=1,
            ),
        ),
    ),
    Technique("yoritomo3", School.YORITOMO, 3, uses=NIGHTLY_BY_RANK, rerolls=Rerolls(("Sincerity",), CONTROL)),
    Technique(
        "yoritomo4",
        School.YORITOMO,
        4,
        "Cow someone, for -3k0 and no Void Points against you this scene",
        roll=CONTROL,
        resisted=RESOLVE,
        leaves=LeavesMark(
            Mark.COWED,
            Per.SCENE,
            bonus=BonusRule(name="Cowed", when=marked_by_other(Mark.COWED), rolled=-3, no_void=True),
        ),
        outcome="{target} is cowed: for this scene, -3k0 and no Void Points against {user}.",
    ),
    Technique("yoritomo5", School.YORITOMO, 5, bonuses=(BonusRule(("Intimidation",), rolled=5),)),
    Technique(
        "asako1",
        School.ASAKO,
        1,
        bonuses=(
            BonusRule(("Lore",), free_raises=1),
            BonusRule(("Etiquette",), when=lambda case: case.attempt.void and case.sheet.skill("Etiquette"), rolled=2),
        ),
    ),
    Technique(
        "asako2",
        School.ASAKO,
        2,
        bonuses=(BonusRule(switch=Switch.STUDIED, when=lambda case: case.attempt.is_social, rolled=2),),
    ),
    Technique(
        "asako3",
        School.ASAKO,
        3,
        "Advise an ally, who adds your Lore: History to social rolls today",
        aim=Aim.FRIEND,
        leaves=LeavesMark(
            Mark.ADVISED,
            Per.DAY,
            lambda user: user.skill("Lore: History"),
            bonus=BonusRule(name="An Asako's advice", flat=advice_bonus),
        ),
        outcome="{target} adds {user}'s Lore: History rank to social rolls today.",
    ),
    Technique(
        "asako4",
        School.ASAKO,
        4,
        "Put your Intelligence in your TN, and make them roll again",
        rebuts=Trait.INTELLIGENCE,
    ),
    Technique("asako5", School.ASAKO, 5, bonuses=(BonusRule(("Lore",), rolled=5),)),
    Technique("bayushi1", School.BAYUSHI, 1, bonuses=(BonusRule(secret=True, free_raises=raises_from_weakness),)),
    Technique(
        "bayushi4",
        School.BAYUSHI,
        4,
        "For a Void Point, choose the Mental Trait in your TN this round",
        bonuses=(BonusRule(when=blackmail_on_a_declared_action, free_raises=1),),
        defences=(BonusRule(when=blackmail_on_a_declared_action, no_explosions=True),),
        guards=MENTAL_TRAITS,
    ),
    Technique(
        "bayushi5",
        School.BAYUSHI,
        5,
        "Spread gossip about someone",
        uses=NIGHTLY_BY_RANK,
        bonuses=(BonusRule(techniques=("bayushi5",), when=names_other(Advantage.BLACKMAIL), rolled=5),),
        roll=Attempt("Courtier", Trait.AWARENESS, "Gossip"),
        resisted=COURTESY,
        support=MovesSupport(sequels=(("the gossip spreads", 1),)),
    ),
    Technique(
        "ide1",
        School.IDE,
        1,
        bonuses=(BonusRule(("Sincerity",), "Honesty", free_raises=1), BonusRule(("Sincerity",), when=is_lie, tn=5)),
    ),
    Technique(
        "ide2",
        School.IDE,
        2,
        "Sound someone out",
        roll=Attempt("Etiquette", Trait.AWARENESS),
        resisted=Attempt("Etiquette", Trait.WILLPOWER),
    ),
    Technique(
        "ide3",
        School.IDE,
        3,
        "Win someone over with plain honesty",
        roll=Attempt("Sincerity", Trait.AWARENESS, "Honesty"),
        resisted=RESOLVE,
        support=MovesSupport(needs_assent=True),
    ),
    Technique("ide4", School.IDE, 4, bonuses=(BonusRule(techniques=("ide2", "ide3"), rolled=school_rank),)),
    Technique(
        "debater",
        Path.KITSUKI_DEBATER,
        summary="Make a point that is hard to answer",
        roll=Attempt("Etiquette", Trait.AWARENESS, "Conversation"),
        tn=20,
        aim=Aim.NOBODY,
    ),
    Technique(
        "apologist",
        Path.DOJI_APOLOGIST,
        summary="Smooth over another's Minor Breach, so that it costs no Honor",
        roll=COURTESY,
        tn=25,
        aim=Aim.FRIEND,
        cancels_breach=True,
        outcome="{user} smooths over {target}'s Minor Breach, so it costs no Honor.",
    ),
    Technique(
        "distracter",
        Path.BAYUSHI_DISTRACTER,
        summary="Distract someone, who then wastes a Raise on that topic",
        roll=DECEIT,
        resisted=Attempt("Investigation", Trait.AWARENESS),
        leaves=LeavesMark(
            Mark.DISTRACTED,
            Per.DAY,
            lambda user: user.trait(Trait.INTELLIGENCE),
            bonus=BonusRule(name="Distracted", switch=Switch.DISTRACTED, raises=1),
        ),
        outcome="{target} is distracted: today a roll on that topic takes a Raise for nothing.",
    ),
    Technique(
        "defiler",
        Path.SHOSURO_DEFILER,
        summary="Disgrace someone, who loses Honor and gains Infamy",
        roll=DECEIT,
        resisted=RESOLVE,
        changes=disgrace,
        outcome="{target} is disgraced, and loses Honor and gains Infamy by {user}'s Glory rank.",
    ),
    Technique(
        "assessment",
        None,
        summary="Size up a duellist",
        roll=Attempt("Iaijutsu", Trait.AWARENESS, "Assessment"),
        tn=10,
        tn_per_insight=5,
    ),
)
ALL_TECHNIQUES = Index("technique", ((technique.key, technique) for technique in _ENTRIES))
# The techniques that a character uses as an act of their own, with a roll or without.
TECHNIQUES = {key: technique for key, technique in ALL_TECHNIQUES.items() if technique.roll or technique.leaves}
GUARDS = {key: technique for key, technique in ALL_TECHNIQUES.items() if technique.guards}
REBUTTALS = {key: technique for key, technique in ALL_TECHNIQUES.items() if technique.rebuts}
# The switches that spend a use of a technique.
RATIONED_SWITCHES = {bonus.switch for each in _ENTRIES if each.uses for bonus in each.bonuses if bonus.switch}
