"""The check that a secret stays one: two scenes that differ only in it look the same to everyone else."""

import re
from bisect import bisect
from collections import defaultdict
from dataclasses import dataclass, field, replace
from hashlib import sha256
from itertools import zip_longest

from bot.rehearsal.errors import BotError, SceneError
from bot.rehearsal.script import Act, Happening, read_line
from bot.rehearsal.stage import Stage


@dataclass(frozen=True)
class Typing:
    """A probe of autocomplete, with the arguments of `Stage.complete`."""

    user: str
    command: str
    option: str
    typed: str = ""


@dataclass
class _Run:
    """What each viewer saw, by place, as (line, description)."""

    views: dict = field(default_factory=lambda: defaultdict(lambda: defaultdict(list)))
    step_lines: list = field(default_factory=list)
    probes_made: set = field(default_factory=set)


async def assert_indistinguishable(scene_a, scene_b, *, to, probes=(), timed=False, **stage_options):
    """Each viewer in `to` (a user, or a channel such as "table") saw the same in both scenes, and somebody did not.

    A probe is scene lines by one user, such as "bob> /hand", or a `Typing`. All are tried after every step.
    If the scenes have as many steps, each message must also come at the same step.
    With `timed`, deadlines are on, and an hour passes before each act. Both scenes then run on past the reminder.
    """
    assert to, "Name at least one viewer."
    if timed:
        scene_a, scene_b = _with_deadlines(scene_a), _with_deadlines(scene_b)
    a = await _play(scene_a, to, probes, stage_options)
    b = await _play(scene_b, to, probes, stage_options)
    in_step = len(a.step_lines) == len(b.step_lines)
    assert in_step or not probes, "Probes follow each step, so both scenes need as many steps."
    for probe in probes:
        assert probe in a.probes_made | b.probes_made, f"The probe {probe!r} could never be made."
    for viewer in to:
        assert a.views[viewer], f"{viewer} saw nothing at all."
        difference = _difference(a, b, viewer, in_step)
        assert not difference, f"{viewer} can tell the scenes apart {difference}"
    assert _difference(a, b, None, in_step), "Nobody saw a difference, so these scenes hold no secret."


def _with_deadlines(scene):
    played, is_on = [], False
    for line in scene.split("\n"):
        is_new_act = isinstance(read_line(line), Act) and "> {" not in line
        played += ["! wait 1h"] * (is_on and is_new_act) + [line]
        if "> /table open" in line and not is_on:
            played.append(f"{line.partition('>')[0]}> /table settings name:deadline_hours value:96")
            is_on = True
    assert is_on, "A timed scene must open its table."
    return "\n".join([*played, "! wait 73h"])


async def _play(scene, viewers, probes, stage_options):
    run = _Run()
    async with Stage.open(**stage_options) as stage:
        # Probes wait for the next step, so that the scene's own checks still look at the scene's last step.
        due = 0
        for number, line in enumerate(scene.split("\n"), 1):
            step = read_line(line)
            is_step = isinstance(step, Act) or (isinstance(step, Happening) and step.verb in ("wait", "restart"))
            if due and (is_step or isinstance(step, Happening)):
                await _probe(stage, probes, due, run)
                due = 0
            await stage.play(line, number)
            if is_step:
                due = number
                run.step_lines.append(number)
        await _probe(stage, probes, due, run)
        for viewer in viewers:
            assert stage.server.has_user(viewer) or stage.server.has_channel(viewer), f"{viewer} is not in the scene."
        for viewer in (*viewers, None):
            for shown in stage.seen_by(viewer) if viewer else stage.shown:
                run.views[viewer][f"{shown.to} in {shown.place}"].append((shown.line, _describe(shown, stage)))
            for shown in stage.server.history if viewer else ():
                is_there = (
                    shown.to == viewer if stage.server.has_channel(viewer) else stage.server.can_see(viewer, shown)
                )
                if shown.is_tidying and is_there:
                    run.views[viewer][f"the tidying of {shown.place}"].append((shown.line, _describe(shown, stage)))
    return run


async def _probe(stage, probes, line, run):
    for probe in probes:
        typing = isinstance(probe, Typing)
        user = probe.user.partition("@")[0] if typing else read_line(probe.strip().split("\n")[0]).user
        try:
            if typing:
                outcome = await stage.complete(probe.user, probe.command, probe.option, probe.typed)
            else:
                for step in probe.strip().split("\n"):
                    await stage.play(step, line)
                outcome = "made"
            run.probes_made.add(probe)
        except BotError:
            raise
        except SceneError as error:
            outcome = error.reason
        for viewer in (user, None):
            run.views[viewer][f"the probe {probe!r}"].append((line, _without_snowflakes(repr(outcome), stage)))


def _describe(shown, stage):
    files = {name: sha256(data).hexdigest() for name, data in shown.files.items()}
    return _without_snowflakes(repr((replace(shown, line=0), shown.form_id, shown.parts, files)), stage)


def _without_snowflakes(text, stage):
    """Who or where is mentioned counts. The id of a message or an interaction does not."""
    return re.sub(r"(?<!\d)\d{17,20}(?!\d)", lambda found: stage.server.names.get(int(found[0]), "ID"), text)


def _difference(a, b, viewer, in_step):
    for place in sorted(a.views[viewer].keys() | b.views[viewer].keys()):
        pairs = zip_longest(a.views[viewer][place], b.views[viewer][place], fillvalue=(0, "nothing"))
        for (line_a, seen_a), (line_b, seen_b) in pairs:
            if seen_a != seen_b:
                return f"by {place}, at line {line_a or line_b}:\n  a: {seen_a}\n  b: {seen_b}"
            if in_step and bisect(a.step_lines, line_a) != bisect(b.step_lines, line_b):
                return f"by when {place} shows this, at line {line_a} or {line_b}:\n  {seen_a}"
    return None
