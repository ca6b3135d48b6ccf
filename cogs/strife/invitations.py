"""The board, panels and wording of an invitation to tea or relaxation."""

from dataclasses import dataclass

from bot.engine.characters import is_npc, name_of
from bot.engine.names import listing
from bot.engine.world import World
from bot.rules.strife.events import InvitationAnswered, InvitationLapsed, Invited
from bot.rules.strife.intents import Practice
from bot.rules.strife.recovery_moves import AnswerInvitation, StopWaiting
from bot.rules.strife.state import Gathering
from bot.ui.markup import bold, heading, lines
from bot.ui.parts import Button, Menu, Message, Option, Style
from bot.ui.presenting import Presenter, says


@dataclass(frozen=True)
class GatheringView:
    id: int
    title: str
    company: tuple[str, ...]


def _replies(reply: AnswerInvitation) -> list[Button]:
    return [Button("Accept", reply, Style.PRIMARY), Button("Decline", reply.but(accepts=False))]


class GatheringPresenter(Presenter[Gathering, GatheringView]):
    emoji = "🍵"
    colour = 0x6B9A5B

    def view(self, world: World, gathering: Gathering) -> GatheringView:
        return GatheringView(gathering.id, gathering.title, tuple(name_of(world, id_) for id_ in gathering.company))

    def board(self, view: GatheringView) -> Message:
        text = lines(heading("🍵 " + view.title), f"Present: {listing(view.company)}")
        return Message(text, [_replies(AnswerInvitation(conflict=view.id))])

    def panel(self, world: World, gathering: Gathering, actor: int) -> Message:
        if actor in gathering.invited:
            text = f"{bold(name_of(world, actor))} is invited to {gathering.title}."
            return Message(text, [_replies(AnswerInvitation(conflict=gathering.id, actor=actor))])
        begin = Button("Begin without them", StopWaiting(conflict=gathering.id, actor=actor))
        text = f"🍵 Waiting for {listing(bold(name_of(world, id_)) for id_ in gathering.invited)} to answer."
        return Message(text, [[begin] if actor == gathering.company[0] else []])

    def gm_panel(self, world: World, gathering: Gathering) -> Message:
        npcs, host = [id_ for id_ in gathering.invited if is_npc(world, id_)], gathering.company[0]
        options = [
            Option(f"{name_of(world, id_)} {does}", AnswerInvitation(conflict=gathering.id, actor=id_, accepts=accepts))
            for id_ in npcs
            for does, accepts in (("accepts", True), ("declines", False))
        ]
        if len(npcs) == 1:
            return self.panel(world, gathering, npcs[0])
        waiting = self.panel(world, gathering, host)
        return Message(waiting.text, [Menu("Answer for an NPC", options), *waiting.rows])


@says
def say_invited(event: Invited) -> str:
    to = "tea" if event.practice is Practice.TEA else "a few hours of ease"
    return f"🍵 {bold(event.name)} invites {listing(map(bold, event.guests))} to {to}."


@says
def say_invitation_answered(event: InvitationAnswered) -> Message:
    return Message(f"{bold(event.name)} {'accepts' if event.accepts else 'declines'}.", in_panel=event.accepts)


@says
def say_invitation_lapsed(event: InvitationLapsed) -> str:
    return f"🍵 {event.title} will not take place."
