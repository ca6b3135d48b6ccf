"""A member's private panel: what each action would roll, and the controls to declare it."""

from collections.abc import Iterator

from bot.engine.characters import is_npc, name_of
from bot.engine.names import clipped, counted
from bot.engine.world import World
from bot.play.boards import host_panel
from bot.rules.debate import odds, planning, rolling
from bot.rules.debate.action_table import LISTED, USUAL_TN, resistance_of, techniques_of
from bot.rules.debate.actions import Declare, Repeat
from bot.rules.debate.assisting import Assist, Speak
from bot.rules.debate.conceding import AnswerOffer, Concede, Counter
from bot.rules.debate.dice_choices import React, SetOrders, ways_to_keep
from bot.rules.debate.feature_moves import FREE_TECHNIQUES, USE_NAMES, Use, usable_keys
from bot.rules.debate.features import LASTING_SWITCHES, favours_left
from bot.rules.debate.lobby import Leave
from bot.rules.debate.odds import Knows
from bot.rules.debate.state import Action, Debate, Declaration, Faction
from bot.rules.l5r.ambassador import FEATURES
from bot.rules.l5r.dice import RAISE
from bot.rules.l5r.modifiers import NamedSheet, Switch, named_sheet
from bot.rules.l5r.settings import settings
from bot.rules.l5r.sheet_parts import Feature
from bot.rules.l5r.technique_types import Technique
from bot.rules.l5r.techniques import GUARDS, REBUTTALS
from bot.rules.l5r.void import VOID_USE_KEY
from bot.ui.markup import bold, lines, quote, small
from bot.ui.parts import Button, Menu, Message, Option, Style, allowed, allowed_options, joined
from cogs.debate.phrases import LABELS, declaration_text, outlook_text, support_line, terms_text
from cogs.l5r.phrases import dice_text, plan_text

SPEECH_SHOWN = 200
HIDDEN_TNS = "Odds against a hidden TN are a guess. The GM may secretly shift any TN."
PURPOSES = {
    Action.SPEECH: "Sway the court with oratory",
    Action.PRECEDENT: "Cite the law",
    Action.OUTMANEUVER: "Outwit a rival, unless they are too wily",
    Action.INTIMIDATE: "Cow a rival, unless their will is too strong",
}
# What using each feature or free technique does.
USES = {feature.value: benefit.use for feature, benefit in FEATURES.items() if benefit.use}
USES |= {key: technique.summary for key, technique in FREE_TECHNIQUES.items()}


def knowledge_of(world: World, actor: int) -> Knows:
    """How much goes into the odds on this character's panel. An NPC's uses everything, since the GM reads it."""
    if is_npc(world, actor):
        return Knows.ALL
    return Knows.NUMBERS if settings(world).open_numbers else Knows.OWN_SHEET


def odds_text(world: World, move: Declare, knows: Knows) -> str:
    """The move's pool and odds, or nothing if it cannot be made."""
    outlook = odds.outlook_of(world, move, knows)
    return outlook_text(outlook) if outlook else ""


def sealed_text(world: World, debate: Debate, side: Faction, declaration: Declaration, *, is_own: bool = False) -> str:
    """A declaration with its pool and odds, for the GM or else for its speaker, who is told where the pool is from."""
    declared = planning.named_declaration(world, debate, side, declaration)
    said, outlook = declaration_text(declared, aimed=len(debate.remaining) > 2), None
    if declaration.action is not Action.PASS and not debate.contests:
        knows = knowledge_of(world, declaration.speaker) if is_own else Knows.ALL
        outlook = odds.outlook(world, debate, side, declaration, knows)
        if outlook is None:
            said += ", which is no longer possible"
        elif knows is not Knows.OWN_SHEET and planning.lacks_tn(declaration):
            said += ", and has no TN yet"
        else:
            said += ": " + outlook_text(outlook)
    account = small(plan_text(outlook.plan.known())) if outlook and is_own else None
    return lines(f"{said}.", quote(clipped(" ".join(declared.speech.split()), SPEECH_SHOWN)), account)


def _own_declaration(world: World, debate: Debate, side: Faction, actor: int) -> str | None:
    declaration = side.declaration
    if declaration is None:
        return None
    if declaration.speaker == actor:
        return "Sealed: " + sealed_text(world, debate, side, declaration, is_own=True)
    # A teammate's pool is secret, so only their action is shown.
    return f"Sealed: {declaration_text(planning.named_declaration(world, debate, side, declaration), aimed=True)}."


def _is_first_turn(world: World, debate: Debate, actor: int) -> bool:
    return debate.participant(actor).last is None and not is_npc(world, actor)


def _actions(world: World, debate: Debate, side: Faction, actor: int) -> tuple[list[str], list[Button]]:
    """A line of odds for each listed action and technique, and a button for each listed action. The best stands out."""
    basis, rival = Declare(conflict=debate.id, actor=actor), odds.usual_rival(debate, side, actor)
    said, damage, knows = [], {}, knowledge_of(world, actor)
    for action in LISTED:
        move = basis.but(action=action, faction=rival.id)
        if outlook := odds.outlook_of(world, move, knows):
            said.append(f"{bold(LABELS[action])}: {outlook_text(outlook)}")
            damage[action] = at_tn.mean if (at_tn := outlook.known or outlook.guess) else 0
        elif text := odds_text(world, move.but(void=True), knows):
            said.append(f"{bold(LABELS[action])}, only with a Void Point: {text}")
            damage[action] = 0
        else:
            said.append(f"{bold(LABELS[action])}: takes more Raises than you can make")
            if debate.host:
                damage[action] = 0
        if _is_first_turn(world, debate, actor):
            said.append(small(PURPOSES[action]))
    best = None if side.declaration else max(damage, key=damage.__getitem__, default=None)
    buttons = [
        Button(LABELS[action], basis.but(action=action), Style.PRIMARY if action is best else Style.PLAIN, form=True)
        for action in damage
    ]
    for technique in techniques_of(named_sheet(world, actor).sheet):
        move = basis.but(action=Action.TECHNIQUE, technique=technique.key, faction=rival.id)
        if text := odds_text(world, move, knows):
            said += [f"{bold(technique.name)}: {text}", small(_purpose(technique))]
    if knows is not Knows.OWN_SHEET and len(debate.remaining) > 2:
        said.append(small(f"Against {rival.name}."))
    return said, buttons


def _purpose(technique: Technique) -> str:
    moved = technique.support
    if moved is None:
        return f"{technique.summary}. It moves no Support"
    amount = moved.flat or "1 + half their Status in"
    return f"{technique.summary}, for {amount} damage" + (" if they go along" if moved.needs_assent else "")


def _how_it_works(world: World, side: Faction, actor: int) -> str:
    """The tips shown on a member's first turn."""
    hard = f"{side.name} has a hard case: Speech and Precedent are {RAISE * side.raises} harder, and take skill."
    return lines(
        "💡 6k3 rolls 6 dice and keeps the best 3. Reach the target number (TN) to damage a rival's Support.",
        HIDDEN_TNS if knowledge_of(world, actor) is Knows.OWN_SHEET else None,
        hard if side.raises else None,
    )


def action_choices(world: World, debate: Debate, actor: int) -> Message:
    """The actions open to a member, with their pools and odds. The rarer ones are under More."""
    side = debate.faction_of(actor)
    if side is None:
        return Message()
    own = _own_declaration(world, debate, side, actor)
    if not Declare(conflict=debate.id, actor=actor).allowed(world):
        return Message(own or "")
    said, buttons = _actions(world, debate, side, actor)
    if side.declaration and side.declaration.speaker == actor:
        return Message(lines(own, small("You may change it until the round resolves.")), [buttons])
    if own:
        said.append(small("Your faction has one action a round, so another replaces the sealed one."))
    elif not (debate.awaits_answer_from(side) or debate.host):
        buttons += allowed(world, Button("Same as last round", Repeat(conflict=debate.id, actor=actor), Style.GOOD))
    if _is_first_turn(world, debate, actor):
        said.append(small(_how_it_works(world, side, actor)))
    return Message(lines(own, *said), [buttons])


def _more_options(world: World, debate: Debate, actor: int) -> Iterator[Option]:
    id_, declare = debate.id, Declare(conflict=debate.id, actor=actor)
    for technique in techniques_of(named_sheet(world, actor).sheet):
        move = declare.but(action=Action.TECHNIQUE, technique=technique.key)
        yield Option(technique.name, move, _purpose(technique), form=True)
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


def offer_buttons(debate: int, actor: int = 0, suffix: str = "") -> list[Button]:
    answer = AnswerOffer(conflict=debate, actor=actor)
    return [
        Button(f"Accept{suffix}", answer.but(accepts=True), Style.GOOD),
        Button(f"Counter{suffix}", Counter(conflict=debate, actor=actor), form=True),
        Button(f"Refuse{suffix}", answer, Style.DANGER),
    ]


def turn_panel(world: World, debate: Debate, actor: int) -> Message:
    """All that a member needs for this round's choice. An offer that awaits them takes the place of the menus."""
    side, who = debate.faction_of(actor), named_sheet(world, actor)
    title = f"{bold(who.name)} for {side.name if side else 'nobody'} · {counted(who.sheet.void_points, 'Void Point')}"
    head = host_panel(world, debate.host_id, actor) if debate.host_id else Message(title)
    if debate.offer and debate.awaits_answer_from(side):
        said = f"{debate.faction(debate.offer.faction).name} would concede {terms_text(debate.offer.terms)}"
        offered = Message(lines(head.text, said), [offer_buttons(debate.id, actor)])
        return joined([offered, action_choices(world, debate, actor)])
    more = allowed_options(world, *_more_options(world, debate, actor))
    menu = Message(rows=[Menu("More: techniques, concede…", more)])
    return joined([head, action_choices(world, debate, actor), features_menu(world, debate, actor), menu])


def panel(world: World, debate: Debate, actor: int) -> Message:
    if asked := dice_question(world, debate, actor):
        return asked
    if debate.has_begun:
        state = lines(*(support_line(f.name, f.support, f.start) for f in debate.remaining))
    else:
        state = small("The debate has yet to begin.")
    return joined([Message(state), turn_panel(world, debate, actor)])
