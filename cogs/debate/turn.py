"""The buttons that declare an action or answer an offer, and what each action would roll."""

from bot.engine.characters import is_npc
from bot.engine.names import clipped
from bot.engine.world import World
from bot.rules.debate import odds, planning
from bot.rules.debate.action_table import LISTED, techniques_of
from bot.rules.debate.actions import Declare, Repeat
from bot.rules.debate.conceding import AnswerOffer, Counter
from bot.rules.debate.odds import Knows
from bot.rules.debate.state import Action, Debate, Declaration, Faction
from bot.rules.l5r.dice import RAISE
from bot.rules.l5r.modifiers import named_sheet
from bot.rules.l5r.settings import settings
from bot.rules.l5r.technique_types import Technique
from bot.ui.markup import bold, lines, quote, small
from bot.ui.parts import Button, Message, Style, allowed
from cogs.debate.phrases import LABELS, declaration_text, outlook_text
from cogs.l5r.phrases import plan_text

SPEECH_SHOWN = 200
HIDDEN_TNS = "Odds against a hidden TN are a guess. The GM may secretly shift any TN."
PURPOSES = {
    Action.SPEECH: "Sway the court with oratory",
    Action.PRECEDENT: "Cite the law",
    Action.OUTMANEUVER: "Outwit a rival, unless they are too wily",
    Action.INTIMIDATE: "Cow a rival, unless their will is too strong",
}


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
            said += [f"{bold(technique.name)}: {text}", small(technique_purpose(technique))]
    if knows is not Knows.OWN_SHEET and len(debate.remaining) > 2:
        said.append(small(f"Against {rival.name}."))
    return said, buttons


def technique_purpose(technique: Technique) -> str:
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


def offer_buttons(debate: int, actor: int = 0, suffix: str = "") -> list[Button]:
    answer = AnswerOffer(conflict=debate, actor=actor)
    return [
        Button(f"Accept{suffix}", answer.but(accepts=True), Style.GOOD),
        Button(f"Counter{suffix}", Counter(conflict=debate, actor=actor), form=True),
        Button(f"Refuse{suffix}", answer, Style.DANGER),
    ]
