"""The GM's one panel: every faction's numbers, and a menu for each NPC faction that has yet to declare."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from bot.engine.characters import is_npc, name_of
from bot.engine.moves import ShowPanel
from bot.engine.names import counted, listing
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.play.boards import ShowHand
from bot.play.gm_tools import MOST_CONTROLS
from bot.rules.debate import membership, planning
from bot.rules.debate.action_table import LISTED, ROLLED_TECHNIQUES, support_moved
from bot.rules.debate.actions import Declare, Repeat, repeated_declaration
from bot.rules.debate.host import host_of
from bot.rules.debate.lobby import Begin, Join, StateFaction
from bot.rules.debate.odds import Knows
from bot.rules.debate.referee import Forecast
from bot.rules.debate.rolling import awaiting_assent, dice_to_keep, reaction_name
from bot.rules.debate.rulings import RecordAftermath, RepeatAll, Resolve, SetTn, Sway, npc_factions
from bot.rules.debate.state import Action, ActionContest, Debate, Faction, Phase
from bot.rules.l5r.modifiers import named_sheet
from bot.ui.folding import as_options, controls_in
from bot.ui.markup import bold, lines, small
from bot.ui.parts import Button, Menu, Message, Option, Row, Style, allowed, joined
from cogs.debate import panels, turn
from cogs.debate.phrases import EMOJI, LABELS, action_text, declaration_text, support_line, terms_text

# With more, a faction's menu would pass 25 options. A member's own panel reaches every rival.
RIVALS_LISTED = 4
# Discord allows five rows, and the last two are the GM's own. Further factions move up as these declare.
MOST_NPC_MENUS = 3


def _faction_lines(world: World, debate: Debate, faction: Faction) -> str:
    position = [counted(faction.raises, "Raise")] if faction.raises else []
    if faction.popularity:
        position.append(f"popularity {faction.popularity}")
    if debate.has_begun:
        line = support_line(faction.name, faction.support, faction.start)
    elif faction.members:
        names = ", ".join(name_of(world, member) for member in faction.members)
        line = f"{bold(faction.name)} ({names}): Support {membership.opening_support(world, faction)}"
    else:
        line = f"{bold(faction.name)}: nobody yet"
    declaration = faction.declaration
    return lines(
        " · ".join([line, *position]),
        turn.sealed_text(world, debate, faction, declaration) if declaration else None,
    )


def _best_at(world: World, speakers: list[int], action: Action) -> int:
    def dice(speaker: int) -> int:
        sheet, listed = named_sheet(world, speaker).sheet, LISTED[action]
        return sheet.skill(listed.skill) + 2 * max(map(sheet.trait, listed.traits))

    return max(speakers, key=dice)


def _action_menu(world: World, debate: Debate, faction: Faction, speakers: list[int]) -> Menu:
    """An NPC faction's menu of actions, each for the member who is best at it."""
    options, several = [], len(debate.remaining) > 2
    with suppress(Refusal):
        again = Repeat(conflict=debate.id, actor=speakers[0])
        last = repeated_declaration(world, debate, faction, speakers[0])
        declared = planning.named_declaration(world, debate, faction, last)
        about = f"{declared.speaker} {action_text(declared, aimed=several)}"
        options.append(Option("Same as last round", again, about))
    best = {action: _best_at(world, speakers, action) for action in LISTED}
    odds: dict[Action, str] = {}
    for rival in sorted(debate.rivals(faction), key=lambda rival: -rival.support)[:RIVALS_LISTED]:
        for action, speaker in best.items():
            move = Declare(conflict=debate.id, actor=speaker, action=action, faction=rival.id)
            # Only a TN that comes from a person differs from one rival to the next.
            if action not in odds or LISTED[action].resistance:
                odds[action] = turn.odds_text(world, move, Knows.ALL)
            if odds[action]:
                against = f" against {rival.name}" if several else ""
                by = f" ({name_of(world, speaker)})" if len(faction.members) > 1 else ""
                options.append(Option(LABELS[action] + against + by, move, odds[action]))
    options.append(Option("Pass", Declare(conflict=debate.id, actor=speakers[0])))
    full = ShowPanel(conflict=debate.id, actor=speakers[0])
    options.append(Option("More…", full, "With a speech, a Void Point, a technique or a feature"))
    return Menu(f"{faction.name}: declare", options)


def _npc_rows(world: World, debate: Debate) -> Iterator[Row]:
    factions = list(npc_factions(world, debate))
    for faction, first in factions:
        if debate.awaits_answer_from(faction):
            answers = turn.offer_buttons(debate.id, first, f" for {faction.name}")
            yield answers if len(factions) == 1 else Menu(f"{faction.name}: answer the offer", as_options(answers))
        elif not faction.declaration:
            ordered = sorted(faction.members, key=lambda member: member != first)
            if speakers := [id_ for id_ in ordered if Declare(conflict=debate.id, actor=id_).allowed(world)]:
                yield _action_menu(world, debate, faction, speakers)


def _adjustments(world: World, debate: Debate) -> Iterator[Option]:
    for faction in debate.remaining:
        if (set_tn := SetTn(conflict=debate.id, faction=faction.id)).allowed(world):
            yield Option(f"TN for {faction.name}", set_tn, "For the action that it has declared", form=True)
    # Aftermaths that would read alike are offered one at a time.
    for aftermath in {(each.technique, each.person, each.against): each for each in debate.aftermaths}.values():
        technique = ROLLED_TECHNIQUES[aftermath.technique]
        record = RecordAftermath(conflict=debate.id, deed=aftermath.id)
        if technique.support and record.allowed(world):
            for story, damage in technique.support.sequels:
                cost = f"After {technique.name}: {damage} damage to {debate.faction(aftermath.against).name}"
                yield Option(f"{aftermath.person}: {story}", record.but(damage=damage), cost)
            yield Option(f"{aftermath.person}: another amount", record, f"After {technique.name}", form=True)
    for faction in debate.remaining:
        change = StateFaction(conflict=debate.id, faction=faction.id)
        yield Option(f"Position of {faction.name}", change, "Raises, popularity, intent, members and lead", form=True)
    for member in debate.cast():
        if is_npc(world, member):
            shown = ShowPanel(conflict=debate.id, actor=member)
            yield Option(f"Panel of {name_of(world, member)}", shown, "Declare, use a feature, or concede")


def _assent_question(world: World, debate: Debate, contest: ActionContest) -> Message:
    declared = planning.named_declaration(world, debate, debate.faction(contest.faction), contest.declaration)
    moved = support_moved(contest.declaration)
    amount = moved.amount(named_sheet(world, contest.declaration.person).sheet) if moved else 0
    sway = Sway(conflict=debate.id, amount=amount)
    buttons = [
        Button(f"Damage {declared.against} by {amount}", sway, Style.PRIMARY),
        Button(f"Gain {amount} for {declared.faction}", sway.but(gain=True), Style.PRIMARY),
        Button("Another amount", sway, form=True),
        Button("They refuse", sway.but(amount=0)),
    ]
    return Message(f"{declaration_text(declared)} and has won the roll. Does {declared.person} go along?", [buttons])


def _gm_buttons(world: World, debate: Debate) -> list[Button]:
    id_ = debate.id
    if not debate.has_begun:
        # All are shown from the first, since players may fill the factions without this panel being redrawn.
        return [
            Button("Add a faction", StateFaction(conflict=id_), form=True),
            Button("Join", Join(conflict=id_), form=True),
            Button("Begin", Begin(conflict=id_), Style.GOOD),
            Button("Forecast", Forecast(conflict=id_)),
        ]
    unrated = [faction for faction in debate.remaining if planning.lacks_tn(faction.declaration)]
    is_due = debate.phase is Phase.REVIEW
    buttons = [
        *(Button(f"Set TN for {f.name}", SetTn(conflict=id_, faction=f.id), Style.PRIMARY, True) for f in unrated[:1]),
        Button("Same as last round", RepeatAll(conflict=id_), Style.GOOD),
        Button("Resolve" if is_due else "Resolve now", Resolve(conflict=id_), Style.GOOD if is_due else Style.PLAIN),
        Button("Forecast", Forecast(conflict=id_)),
    ]
    return allowed(world, *buttons)


def gm_panel(world: World, debate: Debate) -> Message:
    stage = "gathering" if not debate.has_begun else f"round {host_of(debate).round(world, debate)}"
    offer = debate.offer
    state = Message(
        lines(
            small(f"{EMOJI} {debate.subject} · {stage}"),
            *(_faction_lines(world, debate, faction) for faction in debate.remaining),
            f"{debate.faction(offer.faction).name} would concede {terms_text(offer.terms)}" if offer else None,
        )
    )
    to_host = [Button("The scene", ShowHand(conflict=debate.host_id))] if debate.host else []
    if debate.phase is Phase.ROLLING:
        contest = awaiting_assent(debate)
        asked = [panels.dice_question(world, debate, id_) for id_ in debate.cast() if is_npc(world, id_)]
        waiting = [
            Message(f"Waiting for {name_of(world, asking.character)} to decide on {reaction_name(asking.key)}.")
            for asking in (each.asking for each in debate.contests)
            if asking and not is_npc(world, asking.character)
        ]
        if keeping := listing(name_of(world, id_) for id_ in dice_to_keep(debate) if not is_npc(world, id_)):
            waiting.append(Message(f"Waiting for {keeping} to keep dice."))
        assent = _assent_question(world, debate, contest) if contest else None
        return joined([state, *waiting, *asked, assent, Message(rows=[to_host])])
    npcs, buttons = list(islice(_npc_rows(world, debate), MOST_NPC_MENUS)), [*_gm_buttons(world, debate), *to_host]
    room = MOST_CONTROLS - 1 - controls_in(npcs)
    adjustments = [*as_options(buttons[room:]), *_adjustments(world, debate)]
    rows = [*npcs, Menu("Adjust a TN, a position or an NPC", adjustments), buttons[:room]]
    deeds = [
        f"{ROLLED_TECHNIQUES[d.technique].name} on {d.person}"
        for d in debate.aftermaths
        if not debate.faction(d.against).is_out
    ]
    hint = small(f"If more comes of {listing(dict.fromkeys(deeds), 'or')}, record it under Adjust.") if deeds else None
    return Message(lines(state.text, hint), rows)
