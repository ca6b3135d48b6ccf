"""The screens of /play."""

from bot.engine import limits
from bot.engine.characters import Character
from bot.engine.conflicts import running, short_topic
from bot.engine.gm.practice import EndPractice
from bot.engine.moves import Request, Who
from bot.engine.referees import referee_of
from bot.engine.rooms import conflicts_here
from bot.engine.scenarios.casting import MakeOwn, OpenCasting, checked_system, prepared_scenario
from bot.engine.scenarios.quick_start import ForgetSaved, PlayAlone, SaveScene, StartSaved
from bot.engine.scenarios.roles import ScenarioRole, secret_of, startable, starter_of
from bot.engine.scenarios.saved import SavedScene
from bot.engine.world import World
from bot.play.boards import ShowHand, ShowStatus
from bot.play.opening import ShowPlay
from bot.registry import registry
from bot.ui.markup import bold, code, heading, lines, small, with_commands
from bot.ui.parts import Button, Form, Menu, Message, Option, Row, Style, Text, Tick, allowed
from bot.ui.presenting import shows

MOST_LISTED = 5


class ShowSystem(Request, verb="play.system"):
    by = Who.GM

    system: str


class ShowSaved(Request, verb="play.scenes"):
    by = Who.GM


class ShowSecrets(Request, verb="play.secrets"):
    """Show the secrets that a prepared scene gives its roles."""

    by = Who.GM

    system: str
    scene: int


def secret_line(name: str, secret: str) -> str:
    return f"🤫 {bold(name)}'s secret: {secret}"


def own_secrets(world: World) -> Message | None:
    cast = (world.get(Character, id_) for id_ in world.ids(ScenarioRole))
    own = ((each.name, secret_of(world, each)) for each in cast if each.owner == world.user)
    text = lines(*(secret_line(name, secret) for name, secret in own if secret))
    return Message(text) if text else None


def _introductions() -> str:
    return lines(*(registry.primers[name].introduction() for name in startable()))


def _for_a_player(world: World) -> Message:
    """Only a GM starts a scene, so anyone else is shown what there is to join."""
    conflicts = running(world)[-MOST_LISTED:]
    buttons = [Button(short_topic(world, c, 40), ShowStatus(conflict=c.id), Style.PRIMARY) for c in conflicts]
    state = (
        "Choose what is being played, to see it and join in."
        if conflicts
        else with_commands(f"Nothing is being played until the GM starts a scene. {world.table.whom_to_ask}")
    )
    own = small(f"To try a game alone, or to run your own, type {code('/play')} in another channel.")
    hand = [Button("My hand", ShowHand())] if world.user in world.table.seats else []
    return Message(lines(heading(f"🎭 {world.table.name}"), state, own), [buttons, hand])


@shows
def show_play(request: ShowPlay, world: World) -> Message:
    if not world.is_gm:
        return _for_a_player(world)
    titles = {name: registry.primers[name].title for name in startable()}
    if request.alone:
        games = [Button(title, PlayAlone(system=name), Style.PRIMARY) for name, title in titles.items()]
        text = lines(
            heading("🎭 Choose a game"), "You get a character and a scene, and I play everyone else.", _introductions()
        )
        return Message(text, [games, [Button("Back", ShowPlay())]])
    alone, stop = Button("Try it alone", ShowPlay(alone=True), Style.GOOD), Button("Be the GM again", EndPractice())
    rows: list[Row] = [
        allowed(world, alone, stop),
        [Button(title, ShowSystem(system=name)) for name, title in titles.items()],
    ]
    if saved := world.all(SavedScene):
        rows.append(Menu("Start a saved scene", [_saved_option(each, StartSaved(scene=each.id)) for each in saved]))
    if saved or _save_options(world):
        rows.append([Button("Save or forget a scene", ShowSaved())])
    how = f"New here? Press {bold('Try it alone')}. To play with friends, press a game."
    going_on = None
    if here := [each for each in running(world) if each.id in conflicts_here(world)][-MOST_LISTED:]:
        back = ((short_topic(world, each, 25), ShowStatus(conflict=each.id)) for each in here)
        rows.insert(0, [Button(f"Go back to: {topic}", show, Style.PRIMARY) for topic, show in back])
        going_on = "A scene is being played here. A new one would run beside it."
    playing = None if world.sees_gm_secrets else small("You are playing, so the NPCs' secrets are kept from you.")
    return Message(lines(heading("🎭 What shall we play?"), going_on, how, playing, _introductions()), rows)


@shows
def show_secrets(request: ShowSecrets, world: World) -> Message:
    scenario = prepared_scenario(request.system, request.scene)
    secrets = (lines(bold(role.name), role.secret) for side in scenario.sides for role in side.roles)
    return Message(lines(heading(f"🤫 The secrets of {scenario.title}"), small("As each of them was told."), *secrets))


def _saved_option(saved: SavedScene, request: Request) -> Option:
    return Option(saved.scenario.title, request, registry.primers[saved.system].title)


def _save_options(world: World) -> list[Option]:
    moves = ((each, SaveScene(conflict=each.id)) for each in running(world))
    return [Option(each.topic(), move, referee_of(each).title) for each, move in moves if move.allowed(world)]


@shows
def show_saved(request: ShowSaved, world: World) -> Message:
    forgetting = [_saved_option(each, ForgetSaved(scene=each.id)) for each in world.all(SavedScene)]
    menus = (Menu("Save a scene that is being played", _save_options(world)), Menu("Forget a saved scene", forgetting))
    text = f"A saved scene keeps its topic, its cast and their sides. {code('/play')} then starts it in one tap."
    return Message(text, [*menus, [Button("Back", ShowPlay())]])


@shows
def show_system(request: ShowSystem, world: World) -> Message:
    system = checked_system(request.system)
    scenarios, primer = starter_of(system).scenarios, registry.primers[system]
    described = (lines(bold(each.title), small(each.situation)) for each in scenarios)
    scenes = [
        Button(each.title, OpenCasting(system=system, scene=n), Style.PRIMARY) for n, each in enumerate(scenarios)
    ]
    own = Button("A scene of our own", OpenCasting(system=system), form=True)
    text = lines(
        heading(f"🎭 {primer.title}"), "Choose a scene. Everyone then takes a character from a menu.", *described
    )
    return Message(text, [scenes, [own, Button("Back", ShowPlay())]])


@shows
def show_open_casting(move: OpenCasting, world: World) -> Form:
    label, example = starter_of(move.system).asks
    return Form("A scene of your own", move, [Text("topic", label, placeholder=example)])


@shows
def show_make_own(move: MakeOwn, world: World) -> Form:
    usual = registry.primers[move.conflict_in(world).system].sample.stats
    stats = Text(
        "stats",
        "Stats, if you have them",
        placeholder=usual,
        required=False,
        most=limits.STAT_LINE,
        description="Blank: an ordinary character's",
    )
    plays = Tick("plays", "I'll play them myself", not world.sees_gm_secrets, "Otherwise they are an NPC.")
    name = Text("name", "Name", most=limits.NAME)
    return Form("Your character", move, [name, stats, plays] if world.is_gm else [name, stats])
