"""Strife's forms."""

from contextlib import nullcontext

from bot.engine.characters import name_of
from bot.engine.gm.practice import require_gm_secrets
from bot.engine.limits import SPEECH
from bot.engine.world import World
from bot.rules.l5r.describing import tenths
from bot.rules.strife.actions import Act
from bot.rules.strife.debate_host import trial_stance
from bot.rules.strife.drafts import Speak
from bot.rules.strife.duel.actions import SealRoll, UnmaskInDuel
from bot.rules.strife.duel.lobby import NameChampion
from bot.rules.strife.duel.terms_contest import RAISES_TO_SWAY
from bot.rules.strife.duel.terms_moves import NameTerms, RecordDuel
from bot.rules.strife.intents import GaugeTopic, Level
from bot.rules.strife.lookup import sheet
from bot.rules.strife.rulings import AnswerGauge, Award
from bot.rules.strife.state import Scene
from bot.rules.strife.unmasking import COMBAT_ARMOR, COMBAT_HONOR, cost, host_status
from bot.rules.strife.unmasking_moves import Unmask, UnmaskWay
from bot.ui.parts import Choice, Form, Option, Part, Text, Tick, speech_box
from bot.ui.presenting import shows
from cogs.debate.forms import show_declare
from cogs.strife.panels import UNMASK_LABELS


def _price(world: World, request: Unmask) -> str:
    """What that way of Unmasking costs, in figures, within the 100 characters that a form allows."""
    scene, own = request.conflict_in(world), sheet(world, request.actor)
    honor, glory = cost(host_status(world, scene), in_combat=scene.is_combat)
    lost = f"{tenths(min(honor, own.honor))} Honor and {tenths(min(glory, own.glory))} Glory"
    lost += " (all of it)" if 0 < own.glory <= glory else ""
    if request.way is UnmaskWay.BARD:
        return f"Once a day: you shed {own.strife} Strife, and lose nothing."
    if request.way is UnmaskWay.ROUSING:
        return f"For clan, lord or companions: your Void Points ({own.void_points}) become Strife for your opponents."
    if request.way is UnmaskWay.ESCALATE:
        loses = "" if request.outburst_to_answer(world) else f"lose {lost}, "
        return f"If the GM agrees, you {loses}stay, and face a duel."
    if request.outburst_to_answer(world):
        return "Tell it in a line or two. It costs nothing more."
    if scene.is_combat:
        armor = f"{COMBAT_ARMOR} Armor TN until your next turn"
        return f"You shed {own.strife} Strife, and lose {tenths(honor)} Honor, and {armor}."
    is_duel = scene.level is Level.SHOUTING_MATCH and scene.participant(request.actor).side is not None
    return f"You shed {own.strife} Strife, lose {lost}, and leave." + (" It starts a duel." if is_duel else "")


@shows
def show_act(request: Act, world: World) -> Form:
    asks = Text("question", "Your question", description="Social Power, a Disposition, a Virtue or a Vice.")
    speech = speech_box(world, "What you say or do")
    parts = [asks, speech] if request.asks is GaugeTopic.OTHER else [speech]
    return Form(f"{name_of(world, request.actor)}'s turn", request, parts)


@shows
def show_speak(request: Speak, world: World) -> Form:
    """The debate's own form, as it would stand in the draft's stance and with its riders."""
    scene, draft = world.find(Scene, request.conflict_in(world).host_id), request.draft
    me = scene.find(request.actor) if scene else None
    with trial_stance(me, draft.stance or me.stance, draft.riders) if me else nullcontext():
        return show_declare(request, world)


@shows
def show_unmask(request: Unmask, world: World) -> Form:
    return Form(UNMASK_LABELS[request.way], request, [speech_box(world, "How the mask slips", _price(world, request))])


@shows
def show_name_terms(request: NameTerms, world: World) -> Form:
    challenge = request.conflict_in(world).challenge
    raises = challenge.raises if challenge else 0
    parts: list[Part] = [
        Text(
            "place", "Where", placeholder="in the temple garden", required=False, description="Optional, for the story"
        ),
        Text("time", "When", placeholder="at dawn", required=False, description="Optional, for the story"),
    ]
    if raises:
        parts.append(
            Text("weeks", "Weeks of delay", required=False, most=2, description="Blank: one for each Raise left.")
        )
    if raises >= RAISES_TO_SWAY:
        parts.append(Tick("to_the_death", "To the death", description=f"It takes {RAISES_TO_SWAY} Raises."))
    return Form("The duel's terms", request, parts)


@shows
def show_record_duel(request: RecordDuel, world: World) -> Form:
    how = Text("how", "How it ends", required=False, most=SPEECH, description="Wounds and deaths are yours to tell.")
    return Form("The duel", request, [how])


@shows
def show_seal_roll(request: SealRoll, world: World) -> Form:
    about = "It shows with your roll, once both have sealed theirs."
    return Form(request.conflict_in(world).step.title(), request, [speech_box(world, "What you say or do", about)])


@shows
def show_unmask_in_duel(request: UnmaskInDuel, world: World) -> Form:
    price = f"You shed all Strife, lose {tenths(COMBAT_HONOR)} Honor, and have {COMBAT_ARMOR} less Armor TN this step."
    return Form("Unmask", request, [speech_box(world, "How the mask slips", price)])


@shows
def show_name_champion(request: NameChampion, world: World) -> Form:
    duel = request.conflict_in(world)
    principal = duel.sides[duel.side_of(request.actor)].principal
    instead = "" if principal == request.actor else name_of(world, principal)
    about = "A character at this table. Their player makes every choice in the duel."
    return Form("Who fights?", request, [Text("champion", "Their name", instead, description=about)])


@shows
def show_answer(request: AnswerGauge, world: World) -> Form:
    require_gm_secrets(world)
    question = request.question(world)
    return Form(
        f"About {question.about}", request, [Text("text", "Your answer", most=SPEECH, description=question.text)]
    )


@shows
def show_award(request: Award, world: World) -> Form:
    people = [Option(name_of(world, id_), str(id_)) for id_ in world.get(Scene, request.scene).cast()]
    return Form(
        "Award Strife",
        request,
        [
            Choice("chosen", "Who", people, required=False, most=len(people), description="Blank: everyone present."),
            Text("amount", "Strife", "1", most=4, description="Usually 1 to 3, or a Fear rating. Negative removes it."),
            Text("reason", "Why", required=False, description="Those who take it are told."),
        ],
    )
