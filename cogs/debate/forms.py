"""A debate's forms. A declaration's opens with what that character chose last time."""

from collections.abc import Iterable, Iterator

from bot.engine.characters import name_of
from bot.engine.gm.practice import require_gm_secrets
from bot.engine.limits import NAME, SPEECH, STAT_LINE, TOPIC
from bot.engine.speech import prepared_speech
from bot.engine.world import World
from bot.rules.debate import aiming, membership, odds, planning
from bot.rules.debate.action_table import LISTED, ROLLED_TECHNIQUES, USUAL_TN, aim_of
from bot.rules.debate.actions import VOID, Declare
from bot.rules.debate.assisting import Speak
from bot.rules.debate.conceding import Concede, Counter
from bot.rules.debate.dice_choices import SetOrders
from bot.rules.debate.ending import MOST_TERMS, RecordTerms
from bot.rules.debate.feature_moves import USE_NAMES, Use
from bot.rules.debate.features import LASTING_SWITCHES, available_switches
from bot.rules.debate.lobby import Join, StateFaction
from bot.rules.debate.rulings import RecordAftermath, SetTn, Sway
from bot.rules.debate.state import MOST_POPULARITY, MOST_RAISES, Action, Debate, Declaration, Faction, Phase
from bot.rules.l5r.ambassador import LEVEL_ONE
from bot.rules.l5r.modifiers import Switch, named_sheet
from bot.rules.l5r.sheet_parts import Feature, Policy
from bot.rules.l5r.technique_types import Aim, Technique
from bot.rules.l5r.techniques import ALL_TECHNIQUES, GUARDS, REBUTTALS
from bot.rules.l5r.traits import Trait
from bot.rules.l5r.void import why_no_void
from bot.ui.controls import fits
from bot.ui.parts import Choice, Form, Option, Part, Text, Tick, speech_box
from bot.ui.payloads import OPTIONS
from bot.ui.presenting import shows
from cogs.debate import turn
from cogs.debate.phrases import LABELS

MOST_PARTS = 5
RAISES_HELP = "Each makes it 5 harder, and adds no damage. Those of a second maneuver are already counted."


def _usual_rival(debate: Debate, side: Faction, actor: int) -> Faction:
    """The rival that the faction's sealed action is aimed at, if any, so that changing its speech does not move it."""
    sealed = (rival for rival in debate.rivals(side) if side.declaration and side.declaration.against == rival.id)
    return next(sealed, None) or odds.usual_rival(debate, side, actor)


def _targets(world: World, debate: Debate, move: Declare, draft: Declaration) -> Iterator[Part]:
    side = move.side(world)
    rivals, usual = debate.rivals(side), _usual_rival(debate, side, move.actor)
    if draft.action is Action.CUSTOM:
        sides = [Option(f.name, f.name, "The faction as a whole", f is usual and not draft.person) for f in rivals]
        sealed = [draft.person] if draft is side.declaration and draft.person else []
        names = {id_: name_of(world, id_) for id_ in (*sealed, *(id_ for each in rivals for id_ in each.members))}
        persons = [Option(name, name, "In person", id_ == draft.person) for id_, name in names.items()]
        taken = {faction.name for faction in rivals}
        yield Choice("target", "Target", sides + [person for person in persons if person.label not in taken])
        return
    if not aiming.needs_person(draft):
        if len(rivals) > 1 and aiming.needs_faction(draft):
            yield Choice("faction", "Against", [Option(f.name, str(f.id), chosen=f is usual) for f in rivals])
        return
    factions = [side] if aim_of(draft) is Aim.FRIEND else rivals
    people = {id_: faction for faction in factions for id_ in faction.members if id_ != move.actor}
    default = draft.person if draft.person in people else membership.lead_of(world, usual)
    if len(people) > 1:
        options = [Option(name_of(world, id_), str(id_), f.name, chosen=id_ == default) for id_, f in people.items()]
        yield Choice("person", "Target", options)
    if draft.action is not Action.OUTMANEUVER:
        whose = "Optional: someone outside the debate, in place of the target above."
        if len(rivals) > 1:
            whose += " That faction still loses by it."
        label = "Or an outsider"
        if len(people) == 1:
            label, whose = "Target", f"Blank: {name_of(world, next(iter(people)))}"
        outsider = name_of(world, draft.person) if draft is side.declaration and draft.person not in people else ""
        yield Text("target", label, outsider, "A character's name", required=False, most=NAME, description=whose)


def _options(world: World, debate: Debate, move: Declare, draft: Declaration) -> Iterator[Option]:
    who = named_sheet(world, move.actor)
    if not why_no_void(who, on_a_roll=True):
        with_void = move.but(void=True, faction=_usual_rival(debate, move.side(world), move.actor).id)
        chances = turn.odds_text(world, with_void, turn.knowledge_of(world, move.actor))
        is_needed = bool(chances) and not with_void.but(void=False).is_possible(world)
        yield Option("Spend a Void Point", VOID, chances, chosen=draft.void or is_needed)
    for name, fact in available_switches(who).items():
        pointless = name == Switch.LIE and draft.action in (Action.SPEECH, Action.PRECEDENT)
        is_offered = name in draft.switches or not (name in LASTING_SWITCHES or pointless)
        if is_offered and name not in debate.participant(move.actor).switches:
            label = USE_NAMES[name]
            about = "Only if it is true in the story. Some schools' techniques hang on it" if label == fact else fact
            yield Option(label, name, about, chosen=name in draft.switches)


def _optional_parts(world: World, debate: Debate, move: Declare, draft: Declaration) -> Iterator[Part]:
    """The emphasis, Raises and Trait, most needed first, since a form may not have room for them all."""
    sheet, listed = named_sheet(world, move.actor).sheet, LISTED.get(move.action)
    if listed and ((own := sheet.emphases(listed.skill)) or draft.emphasis):
        options = [
            Option(name, name[:100], "Reroll 1s" if name in own else "Not on your sheet", name == draft.emphasis)
            for name in dict.fromkeys(filter(None, (*own, draft.emphasis)))
        ]
        about = "A speciality of yours. If it fits, 1s are rerolled"
        yield Choice("emphasis", "Emphasis", options, required=False, description=about)
    if debate.host or draft.raises:
        yield Text("raises", "Raises", str(draft.raises or ""), "0", required=False, most=2, description=RAISES_HELP)
    if listed and len(listed.traits) > 1:
        usual = draft.trait or max(listed.traits, key=sheet.trait)
        options = [Option(f"{trait} {sheet.trait(trait)}", trait, chosen=trait is usual) for trait in listed.traits]
        yield Choice("trait", "Trait", options)


@shows
def show_declare(move: Declare, world: World) -> Form:
    debate, current = move.conflict_in(world), move.side(world).declaration
    mine = current if current and current.speaker == move.actor else debate.participant(move.actor).last
    draft = Declaration(speaker=move.actor, action=move.action, technique=move.technique)
    if mine and (mine.action, mine.technique) == (move.action, move.technique):
        draft = mine
    parts: list[Part] = []
    if move.action is Action.CUSTOM:
        traits = [Option(trait, trait, chosen=trait is draft.trait) for trait in Trait]
        parts.append(Text("skill", "Skill", draft.skill, "Sincerity", most=NAME, description="The GM sets the TN."))
        parts.append(Choice("trait", "Trait", traits, required=False, description="Blank: the skill's usual one"))
    parts += _targets(world, debate, move, draft)
    if options := list(_options(world, debate, move, draft)):
        has_void = options[0].value == VOID
        about = "Optional. A Void Point adds a die, and comes back the next day." if has_void else "Optional."
        parts.append(Choice("options", "Options", options, required=False, most=len(options), description=about))
    parts = [*parts, *_optional_parts(world, debate, move, draft)][: MOST_PARTS - 1]
    speech = prepared_speech(world) or (mine.speech if mine else "")
    about = "Optional. It changes no dice, and is sealed until the roll."
    parts.append(Text("speech", "What you say", speech, required=False, most=SPEECH, description=about))
    title = ROLLED_TECHNIQUES[move.technique].name if move.technique else LABELS[move.action]
    if current and (current.speaker != move.actor or move.sealed_by_another(world)):
        # The title warns of the replacement, since a button to confirm it afterwards could not carry the speech.
        title, move = f"{title}, replacing {name_of(world, current.speaker)}’s", move.but(replace=True)
    revision = move.but(revises=True, raises=0 if any(part.field == "raises" for part in parts) else draft.raises)
    return Form(title, revision if draft is current and fits(revision) else move, parts)


@shows
def show_speak(move: Speak, world: World) -> Form:
    return Form("Speak", move, [speech_box(world, "What you say", "Said at once. It is no action, and has no roll")])


@shows
def show_use(move: Use, world: World) -> Form:
    who = named_sheet(world, move.actor)
    parts: list[Part] = [Text("target", "For whom", placeholder="A character's name", most=NAME)]
    if move.what == Feature.SECRETS:
        about = "Told to all, once. If you win you concede less, and if you lose they concede more."
        parts = [speech_box(world, "The secret", about)]
    elif move.what == Feature.UNSEEN_ALLY:
        parts = [
            Choice("choice", "It counts as", [Option(name, name) for name in LEVEL_ONE], description="Only once, ever"),
            Text("target", "For Informant: on whom", required=False, most=NAME),
        ]
    elif guard := GUARDS.get(move.what):
        best = guard.best_guard(who.sheet)
        traits = [Option(f"{trait} {who.sheet.trait(trait)}", trait, chosen=trait is best) for trait in guard.guards]
        parts = [Choice("choice", "The Trait in your TN this round", traits, description="It costs a Void Point")]
    return Form(USE_NAMES[move.what], move, parts)


def _names(techniques: Iterable[Technique]) -> str:
    return ", ".join(technique.name for technique in techniques)


@shows
def show_set_orders(move: SetOrders, world: World) -> Form:
    sheet = named_sheet(world, move.actor).sheet
    rerolls = [each for each in ALL_TECHNIQUES.values() if each.rerolls or (each.leaves and each.leaves.rerolls)]
    orders = (
        ("rerolls", "Reroll a failure", sheet.rerolls, _names(rerolls)),
        ("reactions", "Free reactions", sheet.reactions, _names(REBUTTALS.values())),
        ("void_reactions", "Reactions that cost a Void Point", sheet.void_reactions, _names(GUARDS.values())),
        ("void_defence", "A Void Point on my defence", sheet.void_defence, "+1k1 against a contested technique"),
    )
    parts = [
        Choice(field, label, [Option(o.capitalize(), o, chosen=o is now) for o in Policy], description=which)
        for field, label, now, which in orders
    ]
    return Form("Rerolls and reactions", move, parts)


@shows
def show_concede(move: Concede | Counter, world: World) -> Form:
    offer, hint = move.conflict_in(world).offer, "Nothing ends until every side agrees. Blank: no conditions."
    terms = Text("terms", "Terms", offer.terms if offer else "", required=False, most=MOST_TERMS, description=hint)
    return Form("Offer to concede" if isinstance(move, Concede) else "Counter the offer", move, [terms])


@shows
def show_join(move: Join, world: World) -> Form:
    debate, free = move.conflict_in(world), [character.name for character in move.free_characters(world)]
    gathering = debate.phase is Phase.GATHERING
    parts: list[Part] = [Choice("name", "Character", [Option(n, n, chosen=n == free[0]) for n in free])]
    if len(free) > OPTIONS:
        parts = [Text("name", "Character", most=NAME)]
    if sides := [Option(faction.name, faction.name, faction.intent) for faction in debate.remaining]:
        parts.append(Choice("faction", "Faction", sides, required=not gathering))
    if gathering:
        label = "Or a new faction" if sides else "A new faction"
        parts.append(Text("founding", label, placeholder="Its name", required=not sides, most=NAME))
        parts.append(Text("intent", "Its intent", placeholder="What it wants from the court", required=not sides))
    return Form("Join the debate", move, parts)


@shows
def show_state_faction(move: StateFaction, world: World) -> Form:
    faction = move.conflict_in(world).faction(move.faction) if move.faction else None
    if faction:
        require_gm_secrets(world)
    raises, popularity = (str(faction.raises), str(faction.popularity)) if faction else ("", "")
    hints = f"0 to {MOST_RAISES}, on speech and precedent", f"Taken off all its TNs, up to {MOST_POPULARITY} either way"
    parts = [
        Text("intent", "Intent", faction.intent if faction else "", "What it wants from the court", most=TOPIC),
        Text("members", "Members to add", placeholder="Names, with commas", required=False, most=STAT_LINE),
        Text("raises", "Compulsory Raises", raises, "0", required=False, most=2, description=hints[0]),
        Text("popularity", "Popularity", popularity, "0", required=False, most=3, description=hints[1]),
    ]
    if faction is None:
        return Form("Add a faction", move, [Text("name", "Name", most=NAME), *parts])
    usual = name_of(world, faction.lead) if faction.lead in faction.members else "the member with the most Support"
    lead = Text("lead", "Lead", placeholder=f"Blank: {usual}", required=False, most=NAME)
    return Form(faction.name, move.but(raises=0, popularity=0), [*parts, lead])


@shows
def show_set_tn(move: SetTn, world: World) -> Form:
    require_gm_secrets(world)
    faction, declaration = move.declared_action(world)
    debate = move.conflict_in(world)
    base = planning.base_tn(world, debate, declaration) or USUAL_TN
    shift = -planning.attack(world, debate, faction, declaration).plan.edge
    hint = f"Raises, popularity and techniques then add {shift:+}." if shift else ""
    move = move.but(declared_at=faction.declared_at)
    return Form(f"TN for {faction.name}", move, [Text("tn", "TN", str(base), most=3, description=hint)])


@shows
def show_sway(move: Sway, world: World) -> Form:
    amount = Text("amount", "Support", str(move.amount), most=3)
    return Form("They go along", move, [amount, Tick("gain", "As a gain, not as damage", move.gain)])


@shows
def show_record_aftermath(move: RecordAftermath, world: World) -> Form:
    return Form("What came of it", move, [Text("damage", "More damage", str(move.damage), most=3)])


@shows
def show_record_terms(move: RecordTerms, world: World) -> Form:
    verdict = move.find_verdict(world)
    parts = [Text("terms", "Terms", verdict.terms, "What is conceded", required=False, most=MOST_TERMS)]
    if verdict.winners:
        parts.append(Text("glory", "More Glory for each winner", "", "In points: 10 are a rank", False, 3))
    return Form("Record the outcome", move, parts)
