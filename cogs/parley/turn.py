"""The buttons and menus for a turn, a vote and a roll just made, which boards, panels and events share."""

from collections.abc import Iterable, Sequence

from bot.engine.gm.practice import require_gm_secrets
from bot.engine.moves import Who
from bot.engine.names import counted
from bot.engine.world import World
from bot.rules.parley import actions
from bot.rules.parley.events import RevisionControls, ShownFinding, Totals
from bot.rules.parley.free_actions import ReadTotals, Share
from bot.rules.parley.hero_points import AcceptRoll, HeroPoint
from bot.rules.parley.rulings import HuntOutcome, OnAttempt, Veto
from bot.rules.parley.state import Ballot, Phase, QuietRoll, StudyFinding
from bot.rules.parley.view import ParleyView
from bot.rules.parley.votes import Vote
from bot.ui.folding import as_options
from bot.ui.parts import Button, Menu, Option, Row, Style

ACTIONS: dict[type[actions.TakeTurn], tuple[str, str]] = {
    actions.Propose: ("Propose", "Win the NPCs over to an argument, old or new"),
    actions.Refute: ("Refute", "Turn the NPCs against an argument"),
    actions.Study: ("Study", "Learn what one NPC favours, and perhaps a word that moves them"),
    actions.TakeStock: ("Take Stock", "Learn how many points the NPCs hold for each argument"),
    actions.Connect: ("Connect", "A lasting bonus with an NPC's group, and a penalty with its enemies"),
    actions.Posture: ("Posture", "Show off, for a bonus on each ally's next roll and your own"),
    actions.Review: ("Review", "In secret, prepare: a bonus on next turn's Propose or Refute"),
    actions.Hunt: ("Hunt", "In secret, spy, steal or worse. If you fail, you are caught"),
    actions.Defend: ("Defend", "In secret, catch anyone who is Hunting, or hinder the next"),
    actions.Pass: ("Pass", "Do nothing. To the others it looks like a secret action"),
    actions.Forfeit: ("Forfeit", "Give someone your turn"),
    actions.Recess: ("Recess", "Spend your turn to call a vote on a break"),
    actions.Close: ("Close debate", "Spend a turn trying to end the talk and go to the final vote"),
}
_ON_BUTTONS = (actions.Propose, actions.Refute, actions.Close)


class ShowHits(OnAttempt, verb="parley.hits"):
    by = Who.GM

    def check(self, world: World) -> None:
        require_gm_secrets(world)
        super().check(world)


class ShowHitsOn(ShowHits, verb="parley.hits-on"):
    """One NPC's keywords, for when there are too many to offer everyone's."""

    npc: int = 0


def action_button(move: actions.TakeTurn) -> Button:
    style = Style.PRIMARY if isinstance(move, actions.Propose) else Style.PLAIN
    return Button(ACTIONS[type(move)][0], move, style, form=True)


def action_option(move: actions.TakeTurn, *, is_private: bool) -> Option:
    """In public, Pass opens a form like the other quiet actions, since everyone would see the control change."""
    label, description = ACTIONS[type(move)]
    return Option(label, move, description, form=not (is_private and isinstance(move, actions.Pass)))


def turn_rows(moves: Sequence[actions.TakeTurn], *, is_private: bool = False) -> list[Row]:
    others = [action_option(move, is_private=is_private) for move in moves if not isinstance(move, _ON_BUTTONS)]
    buttons = [action_button(move) for move in moves if isinstance(move, _ON_BUTTONS)]
    return [buttons, Menu("Other actions", others)]


def vote_rows(view: ParleyView, actor: int = 0) -> list[Row]:
    vote = Vote(conflict=view.id, actor=actor)
    if view.all_voted and view.phase is not Phase.FINAL_VOTE:
        return [[Button("Count the votes", AcceptRoll(conflict=view.id, actor=actor), Style.PRIMARY)]]
    if view.phase is Phase.FINAL_VOTE:
        options = [Option(each.statement, vote.but(argument_number=each.number)) for each in view.arguments]
        return [Menu("Vote for", options), [Button("Abstain", vote.but(choice=Ballot.ABSTAIN))]]
    go_on = Button("Go on", vote.but(choice=Ballot.CONTINUE))
    if view.phase is Phase.RECESS_VOTE:
        return [[Button("Take a break", vote.but(choice=Ballot.RECESS), Style.PRIMARY), go_on]]
    with_hero_point = Button("Go on, with a hero point", vote.but(choice=Ballot.CONTINUE, hero=True))
    return [[Button("End it", vote.but(choice=Ballot.END)), go_on, with_hero_point]]


def hero_button(conflict: int, actor: int, number: int, name: str = "") -> Button:
    """In public the label has the roller's `name`, since the button is among the next player's."""
    label = f"Hero point: reroll for {name}" if name else "Hero point"
    return Button(label, HeroPoint(conflict=conflict, actor=actor, number=number), Style.PLAIN if name else Style.GOOD)


def finding_rows(conflict: int, actor: int, findings: Iterable[ShownFinding], also: Iterable[Button] = ()) -> list[Row]:
    menus: list[Row] = []
    shares = []
    for finding in findings:
        if isinstance(finding, Totals) and finding.picks_left:
            options = [Option(statement, str(place)) for place, statement in finding.unseen]
            read = ReadTotals(conflict=conflict, actor=actor, number=finding.number)
            placeholder = f"Read up to {counted(finding.picks_left, 'argument')}"
            menus.append(Menu(placeholder, options, read, "places", most=finding.picks_left))
        if subject := _share_label(finding):
            shares.append(Button(f"Share {subject}", Share(conflict=conflict, actor=actor, number=finding.number)))
    return [*menus, Menu("Tell the table something earlier", as_options(shares[:-1])), [*also, *shares[-1:]]]


def _share_label(finding: ShownFinding) -> str:
    if isinstance(finding, QuietRoll):
        return f"{finding.action} with everyone"
    if isinstance(finding, StudyFinding):
        return f"reading of {finding.name}" if finding.success else ""
    return "points" if finding.seen else ""


def veto_buttons(revisable: RevisionControls | None) -> list[Button]:
    if not (revisable and revisable.vetoable):
        return []
    return [Button(f"Veto {revisable.name}", Veto(conflict=revisable.conflict, number=revisable.number), Style.DANGER)]


def hunt_outcome_button(conflict: int, hunter: int, name: str) -> Button:
    return Button(f"Outcome of {name}'s Hunt", HuntOutcome(conflict=conflict, hunter=hunter), Style.GOOD, form=True)
