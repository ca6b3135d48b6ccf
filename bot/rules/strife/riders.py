"""Riders: maneuvers that are bought with Raises on another roll."""

import re
from collections.abc import Iterable, Sequence

from bot.engine.characters import character_named, exactly_named, name_of
from bot.engine.name_lists import leading_name
from bot.engine.names import clipped, counted, fold, pick, split_list
from bot.engine.prose import signed
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.l5r.contest import Contest
from bot.rules.l5r.dice import RAISE
from bot.rules.strife import maneuvers, schools, targets
from bot.rules.strife.intents import Deed, Flag, GaugeTopic, Intent, Rider, Stance
from bot.rules.strife.lookup import sheet
from bot.rules.strife.maneuvers import GAUGING_HONOR, MANEUVERS, needs_heat, needs_target
from bot.rules.strife.sheet_changes import change_standing
from bot.rules.strife.state import Scene, present_in

MOST_RIDERS = 5
MOST_RAISES = 20
RIDERS = {deed.value: deed for deed, maneuver in MANEUVERS.items() if maneuver.as_rider}
_EXAMPLE = "Write a maneuver, its target and its Raises, as in “incite Goro 2”, “escalate 1” or “predict Goro fire”."
_RIDER = re.compile(r"(?:raises? )?(?:calming(?: breath)?\b|(?P<deed>[^\s:]+))(?P<details>.*)", re.IGNORECASE)
_RAISE_COUNT = re.compile(r"\b[0-9]{1,3} raises?\b", re.IGNORECASE)
_DETAILS = {Deed.GAUGE: ("asks", GaugeTopic), Deed.PREDICT: ("guess", Stance)}
_NEEDS = {
    Flag.INTIMIDATED: "an opponent whom they have intimidated. If so, add “intimidated” to extras",
    Flag.MERCIFUL: "a duel in which they do not mean to kill. If so, add “merciful” to extras",
}


def parse(world: World, typed: str, default_target: int = 0) -> tuple[Rider, ...]:
    """Read a list such as `incite Goro 2, gauge Goro honor 1`. A Gauge's own question follows a colon."""
    parts = split_list(typed)
    if len(parts) > MOST_RIDERS:
        raise Refusal(f"A roll carries at most {MOST_RIDERS} riders. Drop some.")
    return tuple(_parse_one(world, part, default_target) for part in parts)


def _parse_one(world: World, typed: str, default_target: int) -> Rider:
    parts = _RIDER.fullmatch(" ".join(typed.split()))
    first, details = (parts["deed"] or "calm", parts["details"]) if parts else ("", "")
    if fold(first) == "assist":
        raise Refusal("Assist is a whole action, and never a rider. Use /strife assist.")
    deed = pick(first.replace("-", ""), RIDERS, "rider", _EXAMPLE)
    # A name may itself hold a number, a colon or a stance, but a number before “Raises” is no part of it.
    called = _RAISE_COUNT.search(details)
    end = called.start() if called else len(details)
    target, after = leading_name(world, details[:end])
    head, _, question = f"{after} {details[end:]}".partition(":")
    if deed is not Deed.GAUGE or question.strip().isdigit():
        head, question = f"{head} {question}", ""
    words = [word for word in head.split() if fold(word) not in ("raise", "raises")]
    question = signed(question.strip(), world.user)
    found: dict[str, object] = {"asks": GaugeTopic.OTHER, "question": question} if question else {}
    field, values = _DETAILS.get(deed, ("", ()))
    rest = []
    for word in reversed(words):
        if word.isascii() and word.isdigit() and len(word) < 4 and "raises" not in found:
            found["raises"] = int(word)
        elif fold(word) in tuple(values) and field not in found:
            found[field] = fold(word)
        else:
            rest.append(word)
    rider = Rider.model_validate({"deed": deed, "raises": MANEUVERS[deed].as_rider} | found)
    name = " ".join([*([target.name] if target else []), *reversed(rest)])
    if needs_target(deed, rider.asks):
        return rider.model_copy(update={"target": character_named(world, name).id if name else default_target})
    if name:
        raise Refusal(f"I did not understand “{clipped(name)}” in that rider. {_EXAMPLE}")
    return rider


def with_default_targets(scene: Scene, actor: int, riders: Iterable[Rider]) -> tuple[Rider, ...]:
    return tuple(
        rider.model_copy(update={"target": targets.implied_target(scene, actor, rider.deed)})
        if needs_target(rider.deed, rider.asks) and not rider.target
        else rider
        for rider in riders
    )


def as_typed(world: World, rider: Rider) -> str:
    """The rider as text that `parse` reads."""
    detail = rider.guess or (rider.asks if rider.asks in (GaugeTopic.HONOR, GaugeTopic.HEAT) else "")
    name = name_of(world, rider.target) if rider.target else ""
    is_ambiguous = name and exactly_named(world, f"{name} {rider.raises}")
    parts = (rider.deed, name, detail, counted(rider.raises, "Raise") if is_ambiguous else str(rider.raises))
    return " ".join(filter(None, parts)) + (f": {rider.question}" if rider.question else "")


def check(world: World, scene: Scene | None, actor: int, riders: Sequence[Rider], stance: Stance | None) -> None:
    for rider in riders:
        least = MANEUVERS[rider.deed].as_rider if rider.deed in MANEUVERS else 0
        if not least:
            raise Refusal(f"{rider.deed.label} cannot ride on another roll. {_EXAMPLE}")
        if not least <= rider.raises <= MOST_RAISES:
            raise Refusal(f"{rider.deed.label} as a rider takes from {counted(least, 'Raise')} to {MOST_RAISES}.")
        targets.check_maneuver(world, scene, actor, rider, stance)
        if rider.asks is GaugeTopic.HONOR and not any(sheet(world, actor).skill(roll.skill) for roll in GAUGING_HONOR):
            raise Refusal("Gauging Honor as a rider takes a rank of Lore: Bushido. Ask something else.")
    if len({(rider.deed, rider.target, rider.asks) for rider in riders}) < len(riders):
        raise Refusal("That names the same rider twice. Name it once, with all its Raises.")


def check_on_assessment(world: World, actor: int, intent: Intent) -> None:
    """Refuse any rider on an Assessment that the roller's school or path does not allow."""
    name = name_of(world, actor)
    for rider in intent.riders:
        known = [ability for deed, ability in schools.duel_riders(sheet(world, actor)) if deed is rider.deed]
        if not known:
            raise Refusal(f"{name} has no technique that lets {rider.deed.label} ride on an Assessment. Leave it out.")
        if rider.target not in (0, actor, intent.target):
            raise Refusal("A rider on an Assessment names one of the two duellists. Name one of them.")
        if not any(ability.needs in (None, *intent.flags) for ability in known):
            raise Refusal(f"{known[0].name} is for {_NEEDS[known[0].needs or Flag.MERCIFUL]}.")


def pay_on_assessment(world: World, actor: int, riders: Iterable[Rider]) -> None:
    for rider in riders:
        for deed, ability in schools.duel_riders(sheet(world, actor)):
            if deed is rider.deed and ability.honor:
                change_standing(world, actor, ability.name, {"honor": -ability.honor * rider.raises})


def is_opponent(scene: Scene | None, actor: int, target: int) -> bool:
    participant, other = present_in(scene, actor), present_in(scene, target)
    return bool(participant and other and participant.opposes(other))


def raises_to_call(
    world: World, scene: Scene | None, actor: int, riders: Iterable[Rider], host: Deed, *, skilled: bool
) -> int:
    """The Raises that the riders need, less a school's Free Raises for each maneuver, which count once a roll."""
    called, used = 0, {host}
    for rider in riders:
        is_on_opponent = is_opponent(scene, actor, rider.target)
        given = schools.free_raises(sheet(world, actor), rider.deed, on_opponent=is_on_opponent)
        free = sum(modifier.free_raises for modifier in given) if skilled and rider.deed not in used else 0
        called += max(0, rider.raises - free)
        used.add(rider.deed)
    return called


def resolve(
    world: World, scene: Scene | None, won: Contest, riders: Iterable[Rider], heat: int, guarded: Sequence[int]
) -> None:
    """Apply the riders of a roll that was `won`.

    Expose and Gauge work only if their Raises lift the roll's TN, or the defence's total, to their own TN.
    """
    actor, skill = won.attack.character, won.attack.plan.attempt.skill
    base = won.defence.total if won.defence else won.attack.base or 0
    for rider in riders:
        worked = True
        if rider.deed in (Deed.EXPOSE, Deed.GAUGE):
            guard = schools.INSCRUTABLE_TN if rider.deed is Deed.GAUGE and rider.target in guarded else 0
            lifted = base + RAISE * rider.raises >= maneuvers.tn_of(world, rider, heat) + guard
            worked = lifted and maneuvers.meets_hidden_condition(world, scene, rider)
        maneuvers.announce(world, rider, by=name_of(world, actor), worked=worked)
        if worked and maneuvers.meets_hidden_condition(world, scene, rider):
            maneuvers.take_effect(world, scene, actor, rider, skill, heat)


def examples(world: World, scene: Scene, actor: int) -> list[str]:
    """One of each rider that the scene allows, for each of the likeliest targets."""
    found = []
    for deed in sorted(RIDERS.values(), key=lambda deed: deed is not Deed.INCITE):
        if needs_heat(deed, GaugeTopic.STRIFE) and not scene.tracks_heat:
            continue
        people = targets.possible_targets(scene, actor, deed)[:4] if needs_target(deed, GaugeTopic.STRIFE) else [0]
        guess = Stance.WATER if deed is Deed.PREDICT else None
        found += [Rider(deed=deed, target=id_, raises=MANEUVERS[deed].as_rider, guess=guess) for id_ in people]
    return [as_typed(world, rider) for rider in found]
