"""The wording of Repartee's events."""

from bot.engine.names import counted, listing
from bot.play.boards import ShowHand
from bot.rules.repartee import belief_changes, events
from bot.rules.repartee.belief_changes import Bearing, BeliefChange, BeliefChanges, Reword, SettleBeliefs
from bot.rules.repartee.cards import KING, arcanum, face_of, title_of
from bot.rules.repartee.courtier import MOST_ENTRIES
from bot.rules.repartee.events import Action, AttemptResult, Ending
from bot.rules.repartee.favour_sheets import MatchFavour
from bot.rules.repartee.hands import Dealt, Discard, HandShown, over_limit
from bot.rules.repartee.lobby import AcceptDifficulty, OpeningDraft
from bot.rules.repartee.rulings import CorrectBelief
from bot.rules.repartee.state import Measure
from bot.rules.repartee.view import SideView
from bot.ui.markup import bold, heading, italic, lines, small, speech
from bot.ui.parts import Button, Message, Row, Style
from bot.ui.presenting import says
from cogs.repartee.phrases import (
    EMOJI,
    PANEL_LABEL,
    beliefs_line,
    discard_button,
    favour_phrase,
    favour_sought,
    hand_line,
    hand_picture,
    quoted,
    side_lines,
    with_sign,
)
from cogs.repartee.pictures import SidesPicture

_PRIVATE_WORDS = (
    "🔒 These words are from a private room, and an NPC who believes them may say them in any room. "
    "To keep them there, press Mark Beliefs and give the NPC no change."
)
# With more characters than this in a result, their Beliefs are cut shorter.
_FEW_CHANGES = 4
_RAN_OUT = " The deck has run out."
_PLAYS = {
    Action.INSTIGATE: "{name} opens with the {card}, for a total of {total}.",
    Action.INTRODUCE: "✨ {name} introduces a new side, {side}, with the {card}, for a total of {total}.",
    Action.ENCOURAGE: "📈 {name} encourages {side} with the {card}, which makes its total {total}.",
    Action.ARGUE: "📉 {name} argues against {side} with the {card}, which makes its total {total}.",
}
_ENDINGS = {
    Ending.UNCONTESTED: "Nobody offered another side.",
    Ending.CONCEDED: "Every other side has conceded.",
    Ending.KING: "A King ends it with the round, and beats any total.",
    Ending.UNCHANGED: "A round went by with no card changed.",
    Ending.DESERTED: "Everyone has left.",
    Ending.INTERRUPTED: "It was interrupted, so nobody wins and no Belief changes.",
    Ending.CUT_SHORT: "The GM brings it to a close.",
}
_PROPOSALS = {
    Bearing.OPPOSED: " → Belief {} falls",
    Bearing.SAME: " → Belief {} rises",
    Bearing.NEW: " → a new Belief",
    Bearing.NONE: "",
}
_MEASURES = {
    Measure.FACES: "the winning card, less the highest that they laid",
    Measure.TOTALS: "the winning total, less their own side's",
}
_FAILURES = {
    AttemptResult.TOO_LOW: "a total of {total} does not beat the difficulty of {difficulty}",
    AttemptResult.BEATEN: "another side prevailed",
    AttemptResult.TIED: "no side won",
    AttemptResult.INTERRUPTED: "an Interrupt ended the repartee first",
}


def _now_totals(side: SideView) -> str:
    return f"{quoted(side.text)}, which makes its total {bold(side.total)}."


@says
def say_hand_shown(event: HandShown) -> Message:
    rows: list[Row] = [[discard_button(Discard())]] if over_limit(event.holder, event.cards) else []
    rows.append([Button(PANEL_LABEL, ShowHand())])
    text = hand_line(event.holder, event.cards, event.new)
    routine = not event.is_news
    return Message(text, rows, hand_picture(event.cards), in_panel=True, fleeting=True, routine=routine)


@says
def say_dealt(event: Dealt) -> Message:
    text = f"{EMOJI} Tarot cards are dealt to {listing(event.names)}." + (_RAN_OUT if event.ran_out else "")
    return Message(text, [[Button("Start a repartee", OpeningDraft(), Style.PRIMARY), Button(PANEL_LABEL, ShowHand())]])


@says
def say_difficulty_shown(event: events.DifficultyShown) -> Message:
    attempt, short = event.attempt, event.attempt.difficulty + 1 - event.total
    parts = [f"{attempt.level.value} for the Favour"]
    others = ((attempt.distance, "class and rank"), (attempt.listeners, "others present"))
    parts += [f"{with_sign(points)} for {source}" for points, source in others if points]
    enough = f"{short} short" if short > 0 else "enough unless it is argued down or beaten"
    text = lines(
        heading(f"Difficulty {attempt.difficulty}"),
        small(", ".join(parts)),
        f"To gain {favour_sought(attempt)}, your side must win with a total of {bold(attempt.difficulty + 1)} or more.",
        f"You would open at {bold(event.total)} with the {title_of(event.card)}, which is {enough}.",
        small(f"Nothing is said or spent yet. Going ahead uses today's one attempt with {attempt.target}."),
    )
    return Message(text, [[Button("Go ahead", AcceptDifficulty(actor=event.asker), Style.PRIMARY)]])


@says
def say_opened(event: events.Opened) -> str:
    return lines(
        heading(f"{EMOJI} Repartee: {event.topic}"),
        small(
            "Each side is a card, and the highest total wins. A Belief in the side adds to it, and so do counters "
            "from a Reputation."
        ),
    )


@says
def say_joined(event: events.Joined) -> str:
    names, one = listing(map(bold, event.names)), len(event.names) == 1
    if event.late:
        return f"{names} {'joins' if one else 'join'}, to act from the next round."
    return f"{names} {'is' if one else 'are'} listening."


@says
def say_placed_on_side(event: events.PlacedOnSide) -> str:
    return f"{bold(event.name)} stands for {quoted(event.side)}"


@says
def say_departed(event: events.Departed) -> str:
    return f"{bold(event.name)} leaves the conversation."


@says
def say_round_began(event: events.RoundBegan) -> str:
    return small(f"Round {event.number}")


@says
def say_card_laid(event: events.CardLaid) -> str:
    side = event.side
    play = _PLAYS[event.action].format(
        name=bold(event.name), side=quoted(side.text), card=title_of(side.card), total=bold(side.total)
    )
    bonuses = (small(f"{bonus.name} adds {counted(bonus.flat, 'counter')}.") for bonus in event.bonuses)
    return lines(speech(event.name, event.speech), play, *bonuses)


@says
def say_belief_named(event: events.BeliefNamed) -> Message:
    named = f"plays the Belief {quoted(event.named)} {with_sign(event.points)}" if event.named else "names no Belief"
    correct = CorrectBelief(conflict=event.conflict, side=event.side, layer=event.character)
    return Message(
        lines(f"{bold(event.name)} {named}.", small(f"Believes {beliefs_line(event.beliefs)}")),
        [[Button(f"Correct {event.name}’s Belief", correct, form=True)]],
    )


@says
def say_belief_corrected(event: events.BeliefCorrected) -> str:
    counts = f"Belief counts {with_sign(event.side.belief)}" if event.side.belief else "Belief does not count"
    return f"The GM corrects {bold(event.side.laid_by)}'s play: {counts} for {_now_totals(event.side)}"


@says
def say_interrupted(event: events.Interrupted) -> str:
    breaks_in = f"⚡ {bold(event.name)} interrupts with {bold(title_of(event.card))}"
    return lines(speech(event.name, event.speech), f"{breaks_in}: {italic(arcanum(event.card).meaning)}.")


@says
def say_participated(event: events.Participated) -> str:
    return lines(speech(event.name, event.speech), f"{bold(event.name)} participates, and plays no card this turn.")


@says
def say_passed(event: events.Passed) -> str:
    return f"{listing(map(bold, event.names))} {'passes' if len(event.names) == 1 else 'pass'}."


@says
def say_conceded(event: events.Conceded) -> str:
    concedes = f"🏳️ {bold(event.name)} concedes {quoted(event.side)}, which can no longer win."
    return lines(speech(event.name, event.speech), concedes, small("Whoever concedes keeps their Beliefs as they are."))


@says
def say_voiced(event: events.Voiced) -> str:
    side = event.side
    voices = f"🗣️ {event.speaker} voices {bold(side.laid_by)}'s {title_of(side.card)}, which turns upright."
    return lines(speech(side.laid_by, event.speech), voices)


@says
def say_reputation_used(event: events.ReputationUsed) -> str:
    counters = counted(abs(event.counters), "counter")
    change = f"adds {counters} to" if event.counters > 0 else f"takes {counters} from"
    return f"{bold(event.name)}'s Reputation {change} {_now_totals(event.side)}"


@says
def say_favour_kept(event: events.FavourKept) -> str:
    why = "The GM refuses" if event.refused else "Withdrawn:"
    return f"{why} the Favour from {event.favour.label}. {bold(event.name)} keeps it."


@says
def say_still_to_act(event: events.StillToAct) -> Message:
    return Message(f"It is still {bold(event.name)}'s turn.", [[Button(PANEL_LABEL, ShowHand())]])


@says
def say_favour_cashed(event: events.FavourCashed) -> str:
    cashes = f"🤝 {bold(event.name)} cashes in a Favour, and adds {event.level.value} to {_now_totals(event.side)}"
    return lines(speech(event.name, event.speech), cashes)


@says
def say_favours_differ(event: events.FavoursDiffer) -> Message:
    match = MatchFavour(character=event.character, other=event.other, level=event.favour.level, owed=event.owed)
    other, has = event.favour.person, favour_phrase(event.favour, owed=event.owed)
    says_so = f"By their own sheet, {bold(event.name)} {'' if event.added else 'no longer '}{has}"
    return Message(
        f"🤝 {says_so}. {other}'s sheet disagrees.",
        [[Button(f"{'Add it to' if event.added else 'Strike it from'} {other}’s sheet", match)]],
    )


@says
def say_victory_given_up(event: events.VictoryGivenUp) -> str:
    lowest = title_of(event.card)
    return f"A sheet holds {MOST_ENTRIES} partial victories, so {bold(event.name)} gives up the lowest: the {lowest}."


@says
def say_favour_changed(event: events.FavourChanged) -> Message:
    full = " The sheet is full of Favours, so make room and add it with /character set." if event.no_room else ""
    when = "now" if event.added else "no longer"
    return Message(f"{bold(event.name)} {when} {favour_phrase(event.favour, owed=event.owed)}.{full}", routine=not full)


@says
def say_ended(event: events.Ended) -> Message:
    best, reason = [side for side in event.sides if side.number in event.highest], _ENDINGS[event.ending]
    if event.interruption is not None:
        title, stood = "The repartee breaks off", "was ahead" if len(best) == 1 else "shared the lead"
        verdicts = [
            f"{bold(name)} {stood}, and has a partial victory: one later opening with the {title_of(side.card)}, "
            "which costs no card."
            for name, side in zip(event.victors, best, strict=True)
            if name
        ]
    elif len(best) == 1:
        title, names = f"🏆 {quoted(best[0].text)} wins", [bold(name) for name in event.victors if name]
        verdicts = [f"On that side: {listing(names)}."] if names else []
    else:
        kings = all(face_of(side.card) == KING for side in best)
        why = "King answers King" if kings else f"The best sides tie at {best[0].total}"
        title, verdicts = "The repartee is inconclusive", [f"{why}, so nobody wins and no Belief changes."]
        reason = "" if event.ending is Ending.KING else reason
    return Message(
        lines(heading(title), small(reason), side_lines(event.sides), *verdicts),
        picture=SidesPicture(sides=event.sides, best=event.highest, interruption=event.interruption),
    )


@says
def say_attempt_decided(event: events.AttemptDecided) -> str:
    attempt, name = event.attempt, bold(event.name)
    if event.outcome is not AttemptResult.WON:
        why = _FAILURES[event.outcome].format(total=event.total, difficulty=attempt.difficulty)
        return f"{name} does not gain {favour_sought(attempt)}: {why}."
    outcome = "is released from a Favour to" if attempt.shed else "wins a Favour from"
    why = f"a total of {event.total} beats the difficulty of {attempt.difficulty}"
    return f"🤝 {name} {outcome} {bold(attempt.target)} ({attempt.level.label}): {why}."


@says
def say_cleaned_up(event: events.CleanedUp) -> Message:
    each = " each" if len(event.drew) > 1 else ""
    drew = f"A card{each} for taking part: {listing(event.drew)}." if event.drew else ""
    return Message(small(drew + (_RAN_OUT if event.ran_out else "")), [[Button(PANEL_LABEL, ShowHand())]])


@says
def say_called_off(event: events.CalledOff) -> str:
    return f"{quoted(event.topic)} is called off{', and its card goes back' if event.had_card else ''}."


def _arithmetic(change: BeliefChange, result: BeliefChanges) -> str:
    if change.is_edited:
        return "as the GM set it"
    working = f"{result.winning} − {change.own if change.own >= 0 else f'({change.own})'}"
    if result.winning <= change.own and change.amount:
        working += ", but at least 1 on a losing side"
    return f"{working} − {change.outranks} for being of higher station" if change.outranks else working


def _change_lines(change: BeliefChange, result: BeliefChanges, most: int) -> str:
    working = _arithmetic(change, result)
    numbered = (f"{n}. {quoted(belief.text, most)} {belief.value}" for n, belief in enumerate(change.beliefs, 1))
    # /privacy can take the words in the very move that ends the repartee, after the proposal was made.
    is_void = result.is_redacted and change.proposed.bearing is Bearing.NEW
    proposal = "" if is_void else _PROPOSALS[change.proposed.bearing].format(change.proposed.belief)
    return lines(f"{bold(change.name)} {bold(change.amount)} ({working}){proposal}", small(" · ".join(numbered)))


@says
def say_belief_changes_listed(event: belief_changes.BeliefChangesListed) -> Message:
    result = event.result
    settle = SettleBeliefs(reckoning=result.id)
    most = 80 if len(result.changes) <= _FEW_CHANGES else 40
    text = lines(
        *(f"⚠️ {problem}" for problem in event.problems),
        heading(f"Beliefs after {quoted(result.winner, 80)}") if result.changes else None,
        small(f"How far each moves: {_MEASURES[result.measure]}.") if result.changes else None,
        *(_change_lines(change, result, most) for change in result.changes),
        _PRIVATE_WORDS if result.changes and result.could_leak else None,
    )
    buttons = [
        Button("Mark Beliefs", settle, Style.PRIMARY, form=True),
        Button("Apply as proposed", settle),
        Button("Change none", settle.but(lines="")),
    ]
    return Message(text, [buttons] if result.changes else [])


@says
def say_belief_moved(event: belief_changes.BeliefMoved) -> Message:
    whose = f"{bold(event.name)}'s Belief {quoted(event.text)}"
    if event.after < 0:
        move = Reword(character=event.character, belief=event.belief)
        reword = Button(f"Reword {event.name}’s Belief", move, form=True)
        return Message(f"🔄 {whose} was {event.before}, and turns into its opposite at {-event.after}.", [[reword]])
    if event.before == event.after:
        text = f"{whose} stays at {event.after}, as play takes it no higher."
    elif not event.before:
        text = f"{bold(event.name)} now believes {quoted(event.text)} at {event.after}."
    else:
        text = f"{whose} goes from {event.before} to {event.after}" + ("." if event.after else ", and is removed.")
    return Message(text, routine=True)


@says
def say_no_belief_moved(_event: belief_changes.NoBeliefMoved) -> str:
    return "Settled, with no Belief changed."


@says
def say_belief_reworded(event: belief_changes.BeliefReworded) -> Message:
    return Message(f"{bold(event.name)}'s Belief now reads {quoted(event.text)}, at {event.value}.", routine=True)
