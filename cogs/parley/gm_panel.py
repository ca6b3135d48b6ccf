"""The GM's panel: the secret table of points, and the controls for NPCs and rulings."""

from collections.abc import Iterator

from bot.engine.characters import Auto, Character, is_npc, name_of, temperament_of
from bot.engine.d20 import degrees
from bot.engine.gm.interventions import End
from bot.engine.names import checksum, clipped, counted, listing
from bot.engine.world import World
from bot.play.boards import ShowHand
from bot.play.gm_tools import MOST_CONTROLS
from bot.rules.parley import actions, arguments, attempts, ending, parties, points, votes
from bot.rules.parley.events import RevisionControls
from bot.rules.parley.free_actions import GIFTS, Give
from bot.rules.parley.leanings import SetAside
from bot.rules.parley.lobby import Begin, Join
from bot.rules.parley.npcs import PlayNpcs, npc_run, suggested_turn, turn_checksum
from bot.rules.parley.rulings import Approve, ToggleHit
from bot.rules.parley.sheet import sheet
from bot.rules.parley.state import Attempt, Ballot, Parley, Phase
from bot.ui.folding import as_options, controls_in
from bot.ui.markup import bold, lines, quote, small
from bot.ui.parts import Button, Menu, Message, Option, Row, Style, allowed_options, joined
from bot.ui.payloads import OPTIONS
from bot.ui.presenting import shows, word_event
from cogs.parley.turn import ShowHits, ShowHitsOn, action_button, action_option, hunt_outcome_button, veto_buttons


def points_table(world: World, parley: Parley) -> str:
    """Each NPC's points, in two short lines an argument so that the table wraps on a phone."""
    held = {npc.character: points.effective(world, parley, npc) for npc in parties.npcs(world, parley)}
    ballots = {npc: points.favourite(own) for npc, own in held.items()}
    numbers, leader, found = points.argument_numbers(parley), points.leader(ballots), []
    for key, statement in points.statements(world, parley).items():
        holders = sorted(((own[key], npc) for npc, own in held.items() if own.get(key)), key=lambda pair: -pair[0])
        if not holders and key not in numbers:
            continue
        cells = [f"{name_of(world, npc)} {n}{' ★' if ballots[npc] == key else ''}" for n, npc in holders]
        short = clipped(statement)
        title = bold(f"{numbers[key]}. {short}") if key in numbers else f"{bold(short)} (unspoken)"
        tally = f"{counted(sum(n for n, _ in holders), 'point')}, {counted([*ballots.values()].count(key), 'vote')}"
        # Non-breaking spaces keep a name with its number when the line wraps.
        row = " · ".join(cell.replace(" ", "\N{NO-BREAK SPACE}") for cell in cells)
        found += [f"{title} · {tally}{' 🏆' if key == leader else ''}", quote(row)]
    legend = small("📊 Each NPC's secret points. ★ is where it would vote now, and 🏆 what would win.")
    return lines(legend, *found) if found else "No argument has been made yet."


def _secrets_in_play(world: World, parley: Parley) -> str:
    found = [
        f"🗡️ {name_of(world, hunt.hunter)} is hunting: {hunt.total} vs DC {hunt.dc}, "
        + ("succeeding" if degrees(hunt.total, hunt.dc, natural=hunt.natural) > 0 else "failing")
        for hunt in parley.hunts
    ]
    if blocks := parties.roadblocks(world, parley):
        added = ", ".join(f"{party.title()} {n:+}" for party, n in blocks.items())
        found.append(f"Added to the DC of opponents' Hunts, by Defending: {added}")
    for participant in parley.participants:
        held = [f"{kind} {bonus.amount:+}" for kind in GIFTS if (bonus := participant.best_bonus(kind))]
        held += [f"Connect {n:+} ({name_of(world, npc)})" for npc, n in parties.connections(world, participant).items()]
        if held:
            found.append(f"{name_of(world, participant.character)} holds {', '.join(held)}")
    return small(lines(*found))


def _npc_turn(world: World, parley: Parley) -> Message:
    npc, run = parley.up, npc_run(world, parley)
    # Unless the NPC's auto mode is off, the shared GM panel already shows its suggested move, with a button.
    is_offered = world.get(Character, npc).auto is not Auto.OFF
    suggested = suggested_turn(world, parley, npc)
    play = PlayNpcs(conflict=parley.id, shown=turn_checksum(suggested))
    buttons = [] if is_offered else [Button("As suggested", play, Style.GOOD)]
    if len(run) > 1:
        label = "Both as suggested" if len(run) == 2 else f"All {len(run)} as suggested"
        buttons.append(Button(label, play.but(most=len(run)), Style.GOOD))
    buttons.append(action_button(actions.Propose(conflict=parley.id, actor=npc)))
    moves = [kind(conflict=parley.id, actor=npc) for kind in actions.TURN_MOVES if kind is not actions.Propose]
    others = [action_option(move, is_private=True) for move in moves if move.allowed(world)]
    give = Give(conflict=parley.id, actor=npc)
    if any(give.takers(world, kind) for kind in GIFTS):
        others.append(Option("Give a bonus", give, "It costs no turn", form=True))
    suggestion = "" if is_offered else f" Suggested: {suggested.summary(world)}"
    text = lines(
        f"▸ {bold(name_of(world, npc))} ({temperament_of(world, npc)}) is up.{suggestion}",
        small(f"Then {listing(name_of(world, id_) for id_ in run[1:])}") if run[1:] else None,
    )
    return Message(text, [buttons, Menu("Other actions", others)])


def _votes(world: World, parley: Parley) -> Message:
    awaited = votes.yet_to_vote(world, parley)
    npc_votes = votes.VoteForNpcs(conflict=parley.id, number=parley.motion_number)
    if npc_votes.allowed(world):
        players = listing(name_of(world, id_) for id_ in awaited if not is_npc(world, id_))
        waiting = small(f"Yet to vote: {players}") if players else ""
        return joined([_npc_votes(world, parley, npc_votes), Message(waiting)])
    voters = listing(name_of(world, id_) for id_ in awaited)
    what = "The final vote, which ends the debate," if parley.phase is Phase.FINAL_VOTE else "The vote"
    text = f"▸ {what} waits for {voters}. If you count now, they abstain." if voters else "▸ All have voted."
    count = Button("Count the votes now", votes.CountNow(conflict=parley.id, number=parley.motion_number))
    return Message(text, [[count]])


def _npc_votes(world: World, parley: Parley, move: votes.VoteForNpcs) -> Message:
    wanted = "end" if parley.phase is Phase.CLOSE_VOTE else "take a break"
    names, suggested = {npc: name_of(world, npc) for npc in move.voters(world)}, votes.suggested_votes(world, parley)
    agreeing = [name for npc, name in names.items() if suggested[npc] is not Ballot.CONTINUE]
    rest = [name for name in names.values() if name not in agreeing]
    advice = [f"{listing(group)} to {what}" for group, what in ((agreeing, wanted), (rest, "go on")) if group]
    by_hand = move.but(by_hand=True)
    options = [Option(name, str(npc)) for npc, name in names.items()]
    rows: list[Row] = [
        [
            Button("Vote as suggested", move.but(shown=move.suggestion_checksum(world)), Style.GOOD),
            Button("All vote to go on", by_hand),
        ],
        Menu(f"Or choose who votes to {wanted}", options, by_hand, "chosen", most=len(options)),
    ]
    return Message(f"▸ Suggested: {'; '.join(advice)}.", rows)


def _decision(world: World, parley: Parley) -> Message:
    id_ = parley.id
    if parley.phase is Phase.GATHERING:
        names = ", ".join(name_of(world, character) for character in parley.cast()) or "nobody yet"
        join = Button("Join with NPCs", Join(conflict=id_), form=True)
        buttons = [join, Button("Begin", Begin(conflict=id_), Style.GOOD), Button("Call it off", End(conflict=id_))]
        return Message(f"Joined: {names}", [buttons])
    if attempt := parley.declared:
        text = word_event(attempts.approval_request(world, parley, attempt)).text
        refuse = Button("Send back", Approve(conflict=id_, granted=False), Style.DANGER)
        return Message(text, [[Button("Approve", Approve(conflict=id_), Style.GOOD), refuse]])
    if parley.phase is Phase.RECESS:
        return Message("In recess.", [[Button("Resume", votes.Resume(conflict=id_), Style.GOOD)]])
    if parley.phase is Phase.TIE:
        options = [Option(parley.statement(n), ending.BreakTie(conflict=id_, argument=n)) for n in parley.tied]
        deadlock = Button("Leave it a deadlock", ending.BreakTie(conflict=id_))
        return Message("▸ The vote is tied. Your choice ends the debate.", [Menu("Break the tie", options), [deadlock]])
    if parley.phase is not Phase.DEBATING:
        return _votes(world, parley)
    if is_npc(world, parley.up):
        return _npc_turn(world, parley)
    return Message(f"Waiting for {name_of(world, parley.up)}.")


def _rulings(world: World, parley: Parley, last: RevisionControls | None) -> list[Option]:
    options = []
    if last and last.has_keywords:
        hits = ShowHits(conflict=parley.id, number=last.number)
        options.append(Option("Keyword hits", hits, f"Count a keyword that {last.name} said aloud, or cancel one"))
    aside = SetAside(conflict=parley.id)
    toggle = ending.SetPlayersVote(conflict=parley.id, players_vote=not parley.players_vote)
    return options + allowed_options(
        world,
        Option("Arguments", arguments.Reword(conflict=parley.id), "Add one, reword one, or merge two", form=True),
        Option("Set leanings aside", aside, "For those that are about something else", form=True),
        Option("Give players a vote" if toggle.players_vote else "Only NPCs vote", toggle, "In the final vote"),
    )


def gm_panel(world: World, parley: Parley) -> Message:
    last = attempts.revision_controls(world, parley)
    decision, rulings = _decision(world, parley), _rulings(world, parley, last)
    urgent = veto_buttons(last)
    hunters = dict.fromkeys(parley.successful_hunters)
    urgent += [hunt_outcome_button(parley.id, id_, name_of(world, id_)) for id_ in hunters]
    # One place is for the menu of rulings.
    room = max(MOST_CONTROLS - 1 - controls_in(decision.rows), 0)
    rulings += as_options(urgent[room:])
    table = lines(points_table(world, parley), _secrets_in_play(world, parley))
    return joined([Message(table), decision, Message(rows=[Menu("Rulings", rulings), urgent[:room]])])


def _hit_options(world: World, parley: Parley, attempt: Attempt, npc: int) -> Iterator[Option]:
    for keyword in sheet(world, npc).profile.keywords:
        is_hit = any(hit.key == keyword.key for hit in attempt.hits[npc])
        has_paid = keyword.key in parley.participant(npc).paid and not is_hit
        toggle = ToggleHit(
            conflict=parley.id, number=attempt.number, npc=npc, key=checksum(keyword.key), adds=not is_hit
        )
        about = f"{name_of(world, npc)} {keyword.value:+}{', and it has already paid' if has_paid else ''}"
        yield Option(f"{'Cancel' if is_hit else 'Add'} {keyword.word}", toggle, about)


@shows
def show_hits(request: ShowHits, world: World) -> Message:
    parley, attempt = request.conflict_in(world), request.attempt(world)
    by_npc = {npc: list(_hit_options(world, parley, attempt, npc)) for npc in attempt.hits}
    options, whose = [option for own in by_npc.values() for option in own], []
    if len(options) > OPTIONS:
        chosen = request.npc if isinstance(request, ShowHitsOn) else 0
        show, options = ShowHitsOn(conflict=parley.id, number=attempt.number), by_npc.get(chosen, [])
        whose = [Option(name_of(world, n), show.but(npc=n), chosen=n == chosen) for n, own in by_npc.items() if own]
    text = f"Did {name_of(world, attempt.actor)} say a keyword aloud, or not mean one? The action is worked out again."
    back = Button("Back", ShowHand(conflict=parley.id))
    return Message(text, [Menu("Whose keyword?", whose), Menu("Add or cancel a hit", options), [back]])
