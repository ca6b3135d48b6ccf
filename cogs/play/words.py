"""The wording of /play's events."""

from bot.engine.gm.practice import EndPractice
from bot.engine.scenarios.casting import CastChanged, CastingEnded, CastingOpened, OpenCasting, PlayingAlong
from bot.engine.scenarios.coaching import Advised
from bot.engine.scenarios.endings import PreparedSceneEnded
from bot.engine.scenarios.quick_start import PlayAlone, PlayingAlone, SceneForgotten, SceneSaved
from bot.engine.scenarios.roles import RoleGiven, SceneSet, starter_of
from bot.play.boards import ShowHand
from bot.play.opening import ShowPlay
from bot.ui.markup import bold, channel, code, heading, lines, quote, small
from bot.ui.parts import Button, Message, Style
from bot.ui.presenting import says
from cogs.play.panels import ShowSecrets, secret_line


@says
def say_casting_opened(event: CastingOpened) -> str:
    return lines(heading(f"🎭 {event.title}"), small(event.system), event.situation)


@says
def say_cast_changed(event: CastChanged) -> Message:
    return Message(small(f"{event.name} {'steps out' if event.has_left else 'is in the cast'}."), in_panel=True)


@says
def say_casting_ended(event: CastingEnded) -> str:
    return f"“{event.title}” is called off."


@says
def say_role_given(event: RoleGiven) -> str:
    return secret_line(event.name, event.secret)


@says
def say_scene_set(event: SceneSet) -> str:
    cast = (small(f"{bold(name)} · {about}") for name, about in event.cast)
    return lines(heading(f"🎭 {event.title}"), event.situation, *cast)


@says
def say_playing_alone(event: PlayingAlone) -> Message:
    """Its row of buttons replaces the panel, which would ask for a move before the scene had been read.

    A hand of cards comes in the same answer with a button of its own, so the row is then empty.
    """
    text = lines(
        f"You play {bold(event.name)}." + (f" Your aim: {bold(event.aim)}." if event.aim else ""),
        small(f"I play the others, and keep their secrets from you. The scene starts in {channel(event.channel)}."),
    )
    return Message(text, [[] if event.has_cards else [Button("My panel", ShowHand())]])


@says
def say_playing_along(event: PlayingAlong) -> Message:
    text = (
        "Take a character from the board's menu, like everyone else. I play the rest, and keep their secrets from you."
    )
    return Message(text, [[Button("Be the GM again", EndPractice())]])


@says
def say_prepared_scene_ended(event: PreparedSceneEnded) -> Message:
    scenarios = starter_of(event.system).scenarios
    following = (event.scene + 1) % len(scenarios)
    next_scene = (PlayAlone if event.is_alone else OpenCasting)(system=event.system, scene=following)
    secrets = ShowSecrets(system=event.system, scene=event.scene)
    buttons = [
        Button(f"Next: {scenarios[following].title}", next_scene, Style.PRIMARY),
        Button("What were they hiding?", secrets),
        Button("Play something else", ShowPlay()),
    ]
    whose = None if event.is_alone else small("Only the GM can see the secrets, and choose what comes next.")
    return Message(lines(f"🎬 That was {bold(event.title)}.", whose), [buttons])


@says
def say_advised(event: Advised) -> str:
    return quote(f"💡 {event.advice}")


@says
def say_scene_saved(event: SceneSaved) -> str:
    return f"“{event.title}” is saved. {code('/play')} starts it in one tap."


@says
def say_scene_forgotten(event: SceneForgotten) -> str:
    return f"“{event.title}” is no longer saved."
