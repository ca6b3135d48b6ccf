"""Asking which table a command is for, and running it again once that has been chosen."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any

import discord
from cachetools import TTLCache
from discord import app_commands

from bot.clock import now
from bot.engine.moves import Request
from bot.engine.names import clipped, listing
from bot.engine.refusal import Refusal
from bot.ui.parts import Button, Menu, Message, Option

Rerun = Callable[[discord.Interaction], Awaitable[object]]
MOST_KEPT = 2000
# As long as Discord lets an interaction be answered.
KEPT_FOR = 900
MOST_BUTTONS = 10


class ChooseTable(Request, verb="table.choose"):
    """`asked` is the id of the command's interaction."""

    table: int
    asked: int


class WhichTable(Refusal):
    def __init__(self, names: Mapping[int, str]) -> None:
        self.names = names
        some = f": {listing(names.values(), 'or')}" if len(names) <= MOST_BUTTONS else ""
        super().__init__(f"Which table do you mean{some}? A command typed in a table's own channel is for that one.")


def _rerun_of(interaction: discord.Interaction) -> Rerun | None:
    command = interaction.command
    if not isinstance(command, app_commands.Command):
        rerun: Rerun | None = interaction.extras.get("rerun")
        return rerun
    given = dict(iter(interaction.namespace))
    options = {each.name: given[each.display_name] for each in command.parameters if each.display_name in given}
    callback: Any = command.callback
    return partial(callback, *filter(None, [command.binding]), **options)


class TableQuestions:
    """Commands that wait for their table to be chosen. They are kept in memory, being too long for a control."""

    def __init__(self) -> None:
        self._asked: TTLCache[tuple[int, int], Rerun] = TTLCache(MOST_KEPT, KEPT_FOR, now)

    def ask(self, interaction: discord.Interaction, question: WhichTable) -> Message:
        if rerun := _rerun_of(interaction):
            self._asked[interaction.user.id, interaction.id] = rerun
        choices = [(name, ChooseTable(table=id_, asked=interaction.id)) for id_, name in question.names.items()]
        if len(choices) <= MOST_BUTTONS:
            return Message(str(question), [[Button(clipped(name, 80), choice) for name, choice in choices]])
        return Message(
            str(question), [Menu("Table", [Option(*choice) for choice in sorted(choices, key=lambda c: c[0])])]
        )

    def answer(self, user: int, choice: ChooseTable) -> Rerun | None:
        return self._asked.pop((user, choice.asked), None)
