"""A member's private panel: their turn, the menus of rarer moves, and any question about their dice."""

from collections.abc import Iterator

from bot.engine.characters import Character, name_of
from bot.engine.moves import Request
from bot.engine.names import counted
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.play import boards
from bot.rules.debate import rolling
from bot.rules.debate.action_table import LISTED, USUAL_TN, resistance_of, techniques_of
from bot.rules.debate.actions import Declare, Repeat
from bot.rules.debate.assisting import Assist, Speak
from bot.rules.debate.conceding import AnswerOffer, Concede
from bot.rules.debate.dice_choices import React, SetOrders, ways_to_keep
from bot.rules.debate.feature_moves import FREE_TECHNIQUES, USE_NAMES, Use, usable_keys
from bot.rules.debate.features import LASTING_SWITCHES, favours_left
from bot.rules.debate.lobby import Leave
from bot.rules.debate.state import Action, Debate
from bot.rules.l5r.ambassador import FEATURES
from bot.rules.l5r.modifiers import NamedSheet, Switch, named_sheet
from bot.rules.l5r.sheet_parts import Feature
from bot.rules.l5r.techniques import GUARDS, REBUTTALS
from bot.rules.l5r.void import VOID_USE_KEY
from bot.ui.markup import bold, lines, small
from bot.ui.parts import Button, Menu, Message, Option, Style, allowed_options, joined
from bot.ui.presenting import shows
from cogs.debate.phrases import support_line, terms_text
from cogs.debate.turn import action_choices, offer_buttons, technique_purpose
from cogs.l5r.phrases import dice_text

# What using each feature or free technique does.
USES = {feature.value: benefit.use for feature, benefit in FEATURES.items() if benefit.use}
USES |= {key: technique.summary for key, technique in FREE_TECHNIQUES.items()}


def _more_options(world: World, debate: Debate, actor: int) -> Iterator[Option]:
    id_, declare = debate.id, Declare(conflict=debate.id, actor=actor)
    for technique in techniques_of(named_sheet(world, actor).sheet):
        move = declare.but(action=Action.TECHNIQUE, technique=technique.key)
        yield Option(technique.name, move, technique_purpose(technique), form=True)
    if debate.host:
        yield Option("Same as last round", Repeat(conflict=id_, actor=actor))
    yield Option("Custom", declare.but(action=Action.CUSTOM), "Roll any skill, at a TN that the GM sets", form=True)
    yield Option("Pass", declare, "Your faction takes no action this round")
    yield Option("Speak", Speak(conflict=id_, actor=actor), "Say something now, with no roll", form=True)
    yield Option("Assist", Assist(conflict=id_, actor=actor), "Add your Skill + Trait to your speaker's rolls")
    yield Option("Stop assisting", Assist(conflict=id_, actor=actor, on=False))
    if debate.offer is None:
        yield Option("Concede", Concede(conflict=id_, actor=actor), "Offer to withdraw, on terms", form=True)
    elif not debate.awaits_answer_from(debate.faction_of(actor)):
        yield Option("Take back the offer", AnswerOffer(conflict=id_, actor=actor))
    orders = SetOrders(conflict=id_, actor=actor)
    yield Option("Rerolls and reactions", orders, "Whether to take them always, never, or be asked", form=True)
    if not debate.has_begun:
        yield Option("Leave", Leave(conflict=id_, actor=actor))


def _feature_options(world: World, debate: Debate, actor: int) -> list[Option]:
    who, participant = named_sheet(world, actor), debate.participant(actor)
    use, options = Use(conflict=debate.id, actor=actor), []
    for name in usable_keys(who, participant):
        is_on = name in participant.switches
        if name in USES:
            left = f". {favours_left(who.sheet, participant)} left" if name == Feature.FAVOURS else ""
            has_form = name not in (Feature.FAVOURS, Feature.YOJIMBO)
            options.append(Option(USE_NAMES[name], use.but(name=name), USES[name] + left, form=has_form))
        elif name in LASTING_SWITCHES or is_on:
            label = f"{USE_NAMES[name]}: turn {'off' if is_on else 'on'}"
            fact = "" if name in tuple(Switch) else FEATURES[Feature(name)].when
            options.append(Option(label, use.but(name=name, on=not is_on), fact))
    return allowed_options(world, *options)


def features_menu(world: World, debate: Debate, actor: int) -> Message:
    participant, options = debate.participant(actor), _feature_options(world, debate, actor)
    active = [USE_NAMES[switch] for switch in participant.switches]
    if participant.unseen_ally:
        active.append(f"Unseen Ally as {participant.unseen_ally}")
    if participant.guard:
        active.append(f"{participant.guard} in your TN")
    return Message(
        small(f"On: {', '.join(active)}") if active else "", [Menu("Features, besides your action", options)]
    )


def _keep_question(world: World, debate: Debate, actor: int) -> Message | None:
    throw = rolling.dice_to_keep(debate).get(actor)
    if throw is None or throw.roll is None:
        return None
    ways, own = ways_to_keep(debate, actor), named_sheet(world, actor).sheet
    buttons = [
        Button(f"Keep {kept.total}, for {kept.strife} Strife", keep) for keep, kept in [*ways[:-1][:4], ways[-1]]
    ]
    declaration = next(each.declaration for each in debate.contests if any(throw is one for one in each.throws))
    is_plain = declaration.action in LISTED and not resistance_of(declaration)
    text = lines(
        f"🎲 {bold(name_of(world, actor))} keeps {throw.roll.pool.kept} of {dice_text(throw.roll)}",
        f"The TN is {throw.plan.known().tn(USUAL_TN)}, unless the GM has secretly changed it." if is_plain else None,
        small(f"Each 🔥 Stress Die kept adds to your own Strife. Now: Strife {own.strife}, Composure {own.composure}"),
    )
    return Message(text, [buttons])


def _reaction_text(key: str, attacker: str, who: NamedSheet) -> str:
    if key == VOID_USE_KEY:
        return f"{attacker} is using a technique on you. Add +1k1 to your defence"
    if guard := GUARDS.get(key):
        return f"{attacker} is coming at you. Spend a Void Point so that {guard.best_guard(who.sheet)} sets your TN"
    if rebuttal := REBUTTALS.get(key):
        return f"{attacker} has succeeded against you. Put your {rebuttal.rebuts} in the TN and force a reroll"
    return "Your roll has failed. Roll it again"


def dice_question(world: World, debate: Debate, actor: int) -> Message | None:
    """A reroll, a reaction or a choice of dice that waits for this character."""
    contest = rolling.question_for(debate, actor)
    if contest is None or contest.asking is None:
        return _keep_question(world, debate, actor)
    key, attacker = contest.asking.key, name_of(world, contest.declaration.speaker)
    technique, asked = rolling.reaction_name(key), _reaction_text(key, attacker, named_sheet(world, actor))
    react, name = React(conflict=debate.id, actor=actor), name_of(world, actor)
    decline = "Keep my Void Point" if key in rolling.BEFORE_THE_DICE else "Let it stand"
    buttons = [Button(f"Use {technique}", react.but(takes=True), Style.PRIMARY), Button(decline, react)]
    return Message(f"{bold(name)}: {asked}, with {technique}?", [buttons])


def turn_panel(world: World, debate: Debate, actor: int) -> Message:
    """All that a member needs for this round's choice. An offer that awaits them takes the place of the menus."""
    side, who = debate.faction_of(actor), named_sheet(world, actor)
    title = f"{bold(who.name)} for {side.name if side else 'nobody'} · {counted(who.sheet.void_points, 'Void Point')}"
    head = boards.host_panel(world, debate.host_id, actor) if debate.host_id else Message(title)
    choices, more = action_choices(world, debate, actor), allowed_options(world, *_more_options(world, debate, actor))
    if debate.host and side and side.declaration and side.declaration.rider:
        # These forms have no riders, so the host's panel changes such an action.
        choices = Message(choices.text)
        more = [each for each in more if not (each.form and isinstance(each.value, Declare))]
    if debate.offer and debate.awaits_answer_from(side):
        said = f"{debate.faction(debate.offer.faction).name} would concede {terms_text(debate.offer.terms)}"
        offered = Message(lines(head.text, said), [offer_buttons(debate.id, actor)])
        return joined([offered, choices])
    menu = Message(rows=[Menu("More: techniques, concede…", more)])
    return joined([head, choices, features_menu(world, debate, actor), menu])


def panel(world: World, debate: Debate, actor: int) -> Message:
    if asked := dice_question(world, debate, actor):
        return asked
    if debate.has_begun:
        state = lines(*(support_line(f.name, f.support, f.start) for f in debate.remaining))
    else:
        state = small("The debate has yet to begin.")
    return joined([Message(state), turn_panel(world, debate, actor)])


class Choose(Request, verb="debate.choose"):
    """The board's Declare button. Each presser gets their own choices, and a GM those of every NPC faction."""

    conflict: int = 0


@shows
def show_choose(request: Choose, world: World) -> list[Message]:
    debate = world.find(Debate, request.conflict)
    if debate is None:
        raise Refusal("That debate is over. /table status shows what is running.")
    own = [id_ for id_ in debate.cast() if world.get(Character, id_).owner == world.user]
    shown = [dice_question(world, debate, id_) or turn_panel(world, debate, id_) for id_ in own]
    if world.sees_gm_secrets:
        shown.append(boards.gm_panel(world, debate))
    if not shown:
        raise Refusal("You have no character in this debate. /debate join brings one in.")
    return shown
