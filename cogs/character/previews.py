"""How an import's preview looks, when it expires, and the list of ready-made characters."""

from collections.abc import Iterator
from functools import partial
from math import ceil

from bot.engine import limits
from bot.engine.files import previews, saving
from bot.engine.files.parcel import Arrival, Parcel
from bot.engine.files.ready_made import ready_made
from bot.engine.moves import Request, Who
from bot.engine.names import clipped, counted, short_listing
from bot.engine.readers import Question
from bot.engine.refusal import Refusal
from bot.engine.roster import game_named, sole_game_here
from bot.engine.table import Calendar
from bot.engine.world import World
from bot.play.alarm_types import Alarm
from bot.play.context import Services
from bot.registry import registry
from bot.ui.markup import bold, code, heading, lines, small
from bot.ui.parts import Button, Choice, Form, Menu, Message, Option, Row, Style, Text
from bot.ui.payloads import OPTIONS
from bot.ui.presenting import says, shows, word_event

LISTED_ONE_A_LINE = 10

# 25 names, and how many more there are.
few_names = partial(short_listing, most=26)


class ShowReady(Request, verb="character.ready"):
    by = Who.ANYONE

    game: str = ""


class PreviewsExpire(Alarm, purpose="previews"):
    def due(self, world: World) -> float | None:
        expiry = world.find(previews.NextExpiry)
        return expiry.at if expiry else None

    async def ring(self, services: Services, table: int) -> None:
        await services.runner.run_unprompted(table, previews.Expire())


@shows
def show_ready(request: ShowReady, world: World) -> Message:
    game = game_named(request.game).game if request.game else sole_game_here(world)
    others = [Button(registry.sheets[other].title, ShowReady(game=other)) for other in registry.sheets if other != game]
    if not game:
        return Message("Ready-made characters for which game?", [others])
    offered = ready_made(game)
    choices = [Option(a.name, previews.ProposeReady(game=game, name=a.name), a.note) for a in offered]
    if world.is_gm and len(offered) > 1:
        choices.append(Option(f"All {len(offered)}", previews.ProposeReady(game=game)))
    text = lines(
        heading(f"Ready-made for {registry.sheets[game].title}"),
        *[f"{bold(arrival.name)} · {arrival.note}" for arrival in offered] or ["There are none for this game."],
    )
    return Message(text, [Menu("Look before adding", choices), others])


@shows
def show_preview(request: previews.ShowPreview, world: World) -> Message:
    return word_event(previews.preview_event(world, request.pending(world), request.index))


@says
def say_previewed(event: previews.Previewed) -> Message:
    parcel, edition = event.pending.parcel, event.pending.edition
    alone = parcel.is_one_character
    body, rows = _summary_page(event) if event.index == previews.SUMMARY else _character_page(event, alone=alone)
    ready = not event.taken and not any(arrival.unanswered() or arrival.unsure for arrival in parcel.arrivals)
    buttons = [
        Button("Save" if alone else "Save all", saving.Save(edition=edition), Style.GOOD if ready else Style.PLAIN)
    ]
    if event.taken and not alone and (len(event.taken) < len(parcel.arrivals) or parcel.standing is not None):
        which = "that one" if len(event.taken) == 1 else f"those {len(event.taken)}"
        buttons.append(Button(f"Leave out {which}", previews.LeaveOutTaken(edition=edition)))
    shows_whole_import = alone or event.index == previews.SUMMARY
    is_corrected = any(arrival.corrections for arrival in parcel.arrivals)
    way = "Correct, under Check a sheet," if event.index == previews.SUMMARY else "Correct"
    text = lines(
        body,
        *(_left_out_lines(parcel) if shows_whole_import else ()),
        f"⚠️ {bold('Already at this table:')} {few_names(event.taken)}. {way} gives a new name."
        if event.taken
        else None,
        parcel.advice,
        small("Your corrections win over those notes.") if is_corrected and (parcel.skipped or parcel.advice) else None,
        small(f"A preview, from {parcel.source}. Nothing is saved yet."),
    )
    buttons.append(Button("Cancel", previews.Discard(edition=edition)))
    return Message(text, [[*_revision_buttons(event), *buttons]] if alone else [*rows, buttons])


def _left_out_lines(parcel: Parcel) -> Iterator[str]:
    if 1 < len(parcel.skipped) <= LISTED_ONE_A_LINE:
        yield lines(f"⚠️ {bold('Left out:')}", *(f"• {each}" for each in parcel.skipped))
    elif parcel.skipped:
        yield f"⚠️ {bold('Left out:')} {'; '.join(parcel.skipped)}"
    if parcel.unused:
        yield small(f"Left out, since no rule here reads it: {'; '.join(parcel.unused)}")


def _summary_page(event: previews.Previewed) -> tuple[str, list[Row]]:
    parcel, by_game = event.pending.parcel, dict[str, list[str]]()
    for arrival in parcel.arrivals:
        by_game.setdefault(arrival.game, []).append(arrival.name)
    table_note = None
    if parcel.standing is not None:
        calendar = Calendar.load(parcel.standing.get(Calendar.kind) or Calendar().dump())
        table_note = f"Its settings and its calendar (day {calendar.day}) will replace this table's."
        if entries := len(parcel.memories.ledger):
            table_note += f" Its ledger has {counted(entries, 'entry', 'entries')}."
        if titles := [f"“{clipped(scene.title, 40)}”" for scene in parcel.scenes]:
            table_note += f" It has {counted(len(titles), 'saved scene')} for {code('/play')}: {few_names(titles)}."
    had_players = [arrival.name for arrival in parcel.arrivals if arrival.had_player]
    text = lines(
        heading(counted(len(parcel.arrivals), "NPC") if parcel.arrivals else "A table, with no new characters"),
        *(f"{bold(registry.sheets[game].title)} {few_names(names)}" for game, names in by_game.items()),
        table_note,
        f"Among them are players' characters, to offer back: {few_names(had_players)}." if had_players else None,
    )
    choices = [
        Option(arrival.name, previews.ShowPreview(edition=event.pending.edition, index=index))
        for index, arrival in enumerate(parcel.arrivals)
    ]
    step = ceil(len(choices) / OPTIONS) or 1
    return text, [Menu("Check a sheet" if step == 1 else "Check the sheets from…", choices[::step])]


def _character_page(event: previews.Previewed, *, alone: bool) -> tuple[str, list[Row]]:
    arrivals, edition, index = event.pending.parcel.arrivals, event.pending.edition, event.index
    arrival = arrivals[index]
    text = lines(
        heading(arrival.name),
        small(registry.sheets[arrival.game].title + ("" if alone else f" · {index + 1} of {len(arrivals)}")),
        small(arrival.note),
        *(f"{bold(title)} {line}" for title, line in event.lines),
        f"❓ {bold('To answer:')} {' · '.join(arrival.unanswered())}" if arrival.unanswered() else None,
        f"❓ {bold('Not saved until you check them:')} {' · '.join(arrival.unsure)}" if arrival.unsure else None,
    )
    pages = [(label, to) for label, to in (("Previous", index - 1), ("Next", index + 1)) if 0 <= to < len(arrivals)]
    pages.append(("Back", previews.SUMMARY))
    paging = [Button(label, previews.ShowPreview(edition=edition, index=to)) for label, to in pages]
    return text, [[*_revision_buttons(event), *paging]]


def _revision_buttons(event: previews.Previewed) -> list[Button]:
    arrival, edition = event.pending.parcel.arrivals[event.index], event.pending.edition
    buttons = []
    if arrival.questions:
        style = Style.PRIMARY if arrival.unanswered() else Style.PLAIN
        buttons.append(Button("Answer", previews.AnswerQuestions(edition=edition, index=event.index), style, form=True))
    if arrival.unsure:
        settle = previews.Correct(edition=edition, index=event.index, settles_unsure=True)
        label = f"Check {counted(len(arrival.unsure), 'entry', 'entries')}"
        buttons.append(Button(label, settle, Style.PRIMARY, form=True))
    return [*buttons, Button("Correct", previews.Correct(edition=edition, index=event.index), form=True)]


@shows
def show_correct(request: previews.Correct, world: World) -> Form:
    arrival = request.arrival(world)
    example, why = registry.sheets[arrival.game].example, "Only what should change. “no” before a name takes it off"
    typed = arrival.corrections
    if request.settles_unsure:
        typed, why = "\n".join([*arrival.unsure, typed]).strip(), "Mend or delete any line that is wrong"
        if len(typed) > limits.STAT_LINE:
            raise Refusal("Your corrections leave no room for those entries. Save, and add them with /character set.")
    stats = Text("stats", "Corrections", typed, example, False, limits.STAT_LINE, why)
    return Form(f"Correct {arrival.name}", request, [Text("name", "Name", arrival.name, most=limits.NAME), stats])


@shows
def show_answer(request: previews.AnswerQuestions, world: World) -> Form:
    arrival = request.arrival(world)
    return Form(f"About {arrival.name}", request, [_field_for(question, arrival) for question in arrival.questions])


def _field_for(question: Question, arrival: Arrival) -> Text | Choice:
    given = arrival.answers.get(question.key, "")
    if not question.options:
        return Text(question.key, question.label, given, required=question.required, description=question.hint)
    options = [Option(option, option, chosen=option == given) for option in question.options]
    return Choice(question.key, question.label, options, question.required, description=question.hint)


@says
def say_imported(event: saving.Imported) -> str:
    return lines(
        f"✓ Saved {few_names(event.names) or 'the settings and the calendar'}.",
        f"{code('/character give')} offers {few_names(event.had_players)} back to a player."
        if event.had_players
        else None,
    )


@says
def say_table_imported(event: saving.TableImported) -> str:
    return f"⚙️ The GM has brought in another table's calendar and house rules. {code('/table settings')} lists them."


@says
def say_discarded(event: previews.Discarded) -> str:
    return "Cancelled. Nothing was saved."
