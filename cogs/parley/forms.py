"""Debate Combat's forms. Each opens with the choices that were last made, so most need only a speech."""

from bot.engine.characters import name_of
from bot.engine.limits import NAME, SPEECH, STAT_LINE, TOPIC
from bot.engine.names import checksum
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.parley import actions
from bot.rules.parley.arguments import Reword
from bot.rules.parley.checks import CHECKS
from bot.rules.parley.free_actions import GIFTS, Give
from bot.rules.parley.leanings import SetAside
from bot.rules.parley.lobby import Join
from bot.rules.parley.rulings import HuntOutcome
from bot.rules.parley.sheet import MutantSheet, sheet
from bot.rules.parley.state import Parley
from bot.rules.parley.traits import ABILITIES
from bot.ui.parts import Choice, Form, Option, Part, Text, Tick, speech_box
from bot.ui.payloads import OPTIONS
from bot.ui.presenting import shows
from cogs.parley.turn import ACTIONS

SAY_OR_DO = "What do you say or do?"


def _character_options(world: World, ids: list[int]) -> list[Option]:
    return [Option(name_of(world, id_), str(id_), chosen=len(ids) == 1) for id_ in ids]


def _argument_options(parley: Parley, chosen: int = 0) -> list[Option]:
    return [Option(a.statement, str(a.number), chosen=a.number == chosen) for a in parley.arguments]


def _speech_hint(move: actions.Act, world: World) -> str:
    if isinstance(move, actions.Argue):
        return "Optional. A word that an NPC cares about helps or hurts, in secret."
    if not isinstance(move, actions.Close):
        return ""
    turn = "this turn" if move.conflict_in(world).up == move.actor else "your next turn, since it is not your turn now"
    return f"Trying to close costs 1 turn: {turn}."


def _trait_parts(move: actions.Act, world: World) -> list[Part]:
    """The menu of traits. It leaves off most skills that are not on the sheet, which roll the same as their ability."""
    stats, usual = sheet(world, move.actor), move.usual_trait(world)
    needed = list(dict.fromkeys([usual, *CHECKS[move.action].usual, *stats.written_traits(), *ABILITIES]))

    options = [Option(f"{name} {stats.rank(name):+}", name, chosen=name == usual) for name in needed]
    parts: list[Part] = [Choice("trait", "Trait", options, description=f"Roll d20 + this. {ACTIONS[type(move)][1]}.")]
    if unlisted := needed[OPTIONS:]:
        parts.append(Text("other_trait", "Or type another", placeholder=", ".join(unlisted), required=False, most=NAME))
    return parts


def _subject_parts(move: actions.Act, world: World) -> list[Part]:
    parley = move.conflict_in(world)
    if isinstance(move, actions.TargetedAct):
        label = "Whom do you study?" if isinstance(move, actions.Study) else "Whose group do you court?"
        return [Choice("target_id", label, _character_options(world, move.targets(world)))]
    if not isinstance(move, actions.Argue):
        return []
    options = _argument_options(parley, actions.usual_argument(move, world))
    if isinstance(move, actions.Refute):
        return [Choice("argument_number", "Argument", options)]
    if not options:
        return [Text("text", "New argument", placeholder="In a few words: Open the gates", most=TOPIC)]
    fresh = Text("text", "Or a new argument", placeholder="In a few words", required=False, most=TOPIC)
    about = "Choose one here, or write a new one below."
    return [Choice("argument_number", "Argument", options, required=False, description=about), fresh]


@shows
def show_act(move: actions.Act, world: World) -> Form:
    title = f"{move.action}: {name_of(world, move.actor)}"
    if isinstance(move, actions.Pass):
        return Form(title, move, [Text("speech", "A note for the GM alone", required=False, most=SPEECH)])
    if isinstance(move, actions.Propose):
        move = move.but(argument_number=actions.NO_ARGUMENT)
    label = "Your plan, for the GM alone" if CHECKS[move.action].quiet else SAY_OR_DO
    speech = speech_box(world, label, _speech_hint(move, world))
    return Form(title, move, [*_subject_parts(move, world), *_trait_parts(move, world), speech])


@shows
def show_recess(move: actions.Recess, world: World) -> Form:
    return Form("Ask for a recess", move, [speech_box(world, SAY_OR_DO)])


@shows
def show_forfeit(move: actions.Forfeit, world: World) -> Form:
    others = [id_ for id_ in move.conflict_in(world).cast() if id_ != move.actor]
    if not others:
        raise Refusal("Nobody else is here to take the turn. Choose another action.")
    return Form("Forfeit your turn", move, [Choice("to_id", "Who takes it?", _character_options(world, others))])


@shows
def show_give(move: Give, world: World) -> Form:
    takers = {kind: ids for kind in GIFTS if (ids := move.takers(world, kind))}
    if not takers:
        raise Refusal("Nobody here can take that bonus. Use it yourself.")
    kinds = [Option(kind, kind, chosen=len(takers) == 1) for kind in takers]
    people = _character_options(world, list(dict.fromkeys(id_ for ids in takers.values() for id_ in ids)))
    hint = "Review goes to an ally, and Posture to an NPC."
    return Form(
        "Give a bonus", move, [Choice("bonus", "Bonus", kinds), Choice("to_id", "To", people, description=hint)]
    )


@shows
def show_join(move: Join, world: World) -> Form:
    options = _character_options(world, [own.id for own in move.free_characters(world)][-OPTIONS:])
    parts: list[Part] = [
        Text("name", "Someone else as well" if options else "Character", required=not options, most=NAME),
        Text("stats", "Stats, if they are new", placeholder=MutantSheet.example, required=False, most=STAT_LINE),
    ]
    if options:
        parts.insert(0, Choice("chosen_id", "Who joins?", options, required=False, most=len(options)))
    return Form("Join the debate", move, parts)


@shows
def show_reword(move: Reword, world: World) -> Form:
    options = _argument_options(move.conflict_in(world))
    parts: list[Part] = [Text("text", "Wording", required=len(options) < 2, most=TOPIC)]
    if options:
        parts.insert(
            0, Choice("argument_number", "Argument", options, required=False, description="Blank adds a new one.")
        )
    if len(options) > 1:
        parts.append(
            Choice("into_number", "Or merge it into", options, required=False, description="Their points add up.")
        )
    return Form("Add, reword or merge an argument", move, parts)


@shows
def show_set_aside(move: SetAside, world: World) -> Form:
    aside = move.conflict_in(world).set_aside
    unspoken = move.unspoken(world).items()
    options = [Option(statement, str(checksum(key)), chosen=key in aside) for key, statement in unspoken]
    about = "They count here only if someone makes that argument. Sheets are not changed."
    choice = Choice("keys", "Which are about something else?", options, False, len(options), about)
    return Form("Set leanings aside", move, [choice])


@shows
def show_hunt_outcome(move: HuntOutcome, world: World) -> Form:
    others = [Option(name_of(world, id_), str(id_)) for id_ in move.conflict_in(world).cast() if id_ != move.hunter]
    parts: list[Part] = [
        Text("text", "What comes of it?", required=False, most=SPEECH),
        Tick("public", "Tell the whole table", description="Otherwise only the hunter is told."),
    ]
    if others:
        parts.append(Choice("victim_id", "Remove from the debate", others, required=False))
    return Form(f"{name_of(world, move.hunter)}'s Hunt", move, parts)
