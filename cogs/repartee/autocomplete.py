"""What Repartee's options offer: only the caller's own cards, Beliefs and Favours."""

from collections.abc import Iterable
from contextlib import suppress

from discord.app_commands import Namespace

from bot.engine.characters import is_npc
from bot.engine.conflicts import prefer_here
from bot.engine.gm.practice import require_gm_secrets
from bot.engine.names import clipped, split_list
from bot.engine.refusal import Refusal
from bot.engine.rooms import is_shelved
from bot.engine.world import World
from bot.play.cog import MOST_VALUE_LENGTH, accepts_labels, completes, finished_part, named_actor, resolve_own
from bot.rules.repartee.actions import Pass, PlayCard
from bot.rules.repartee.cards import Card, is_major, read_card, title_of
from bot.rules.repartee.hands import hand_of, holder_of, own_holders
from bot.rules.repartee.laid_cards import NO_BELIEF, NO_BELIEF_NAME, belief_named
from bot.rules.repartee.lobby import OpeningDraft
from bot.rules.repartee.rulings import CorrectBelief
from bot.rules.repartee.sheet import VersaillesSheet
from bot.rules.repartee.state import Repartee, Side
from cogs.repartee.advice import describe_plays, previews
from cogs.repartee.drafts import CardDraft
from cogs.repartee.phrases import card_hint

Offered = list[tuple[str, str]]
# Typed before a card, to open with a partial victory and not with the real card.
PARTIAL_PREFIX = "partial victory "


def _cards(cards: Iterable[Card]) -> Offered:
    return [(f"{title_of(card)} ({card_hint(card)})", title_of(card)) for card in cards]


def _beliefs(world: World, character: int) -> Offered:
    """A Belief that is too long for a value is cut, and is found again by its start."""
    beliefs = world.get(VersaillesSheet, character).beliefs
    return [(f"{clipped(belief.text, 90)} ({belief.value})", belief.text[:MOST_VALUE_LENGTH]) for belief in beliefs]


def _own_opener(world: World, options: Namespace) -> list[int]:
    """The caller's character, or an empty list if they have several and named none."""
    try:
        return [resolve_own(world, OpeningDraft(), options).actor]
    except Refusal as refusal:
        if refusal.offers:
            return []
        raise


@accepts_labels
@completes
def opening_cards(world: World, options: Namespace) -> Offered:
    opener = _own_opener(world, options)
    holders = [holder_of(world, actor) for actor in opener] or own_holders(world)
    won = [card for actor in opener for card in world.get(VersaillesSheet, actor).partial_victories]
    held = [card for holder in holders for card in hand_of(world, holder) if not is_major(card)]
    return _cards(held) + [(f"{title_of(card)} (partial victory)", PARTIAL_PREFIX + title_of(card)) for card in won]


@accepts_labels
@completes
def opening_beliefs(world: World, options: Namespace) -> Offered:
    return _beliefs(world, resolve_own(world, OpeningDraft(), options).actor)


@accepts_labels
@completes
def held_cards(world: World, options: Namespace) -> Offered:
    """The totals count the Belief that the command names so far, since it adds none of its own accord."""
    turn = resolve_own(world, Pass(), options)
    repartee, offered = turn.conflict_in(world), []
    draft = CardDraft(conflict=repartee.id, actor=turn.actor, belief=NO_BELIEF, against=bool(options.against))
    with suppress(Refusal):
        if belief := belief_named(world, turn.actor, NO_BELIEF, options.belief or ""):
            draft = draft.but(belief=belief.id)
    for card in hand_of(world, holder_of(world, turn.actor)):
        plays = previews(world, draft.but(card=card), repartee.face_up)
        tick = f" ✓ {describe_plays(plays)}" if plays else ""
        offered.append((f"{title_of(card)} ({card_hint(card)}){tick}", title_of(card)))
    return offered


@accepts_labels
@completes
def held_beliefs(world: World, options: Namespace) -> Offered:
    return _beliefs(world, resolve_own(world, Pass(), options).actor)


@accepts_labels
@completes
def held_favours(world: World, options: Namespace) -> Offered:
    held = world.get(VersaillesSheet, resolve_own(world, Pass(), options).actor).favours_held
    return [(favour.label, favour.label[:MOST_VALUE_LENGTH]) for favour in held]


@completes
def cards_to_discard(world: World, options: Namespace) -> list[str]:
    is_named = named_actor(world, options)
    holders = [holder_of(world, resolve_own(world, OpeningDraft(), options).actor)] if is_named else own_holders(world)
    before = finished_part(options.cards)
    chosen = [read_card(typed) for typed in split_list(before)]
    return [before + title_of(card) for holder in holders for card in hand_of(world, holder) if card not in chosen]


def _side_value(side: Side) -> str:
    return side.text if len(side.text) <= MOST_VALUE_LENGTH else str(side.number)


def _sides(world: World, options: Namespace) -> Offered:
    """The face-up sides of the repartees that the caller plays in, or else of all. This room's are preferred."""
    running = [each for each in world.all(Repartee) if not is_shelved(world, each.id)]
    own_ids = {id_ for each in running for id_ in each.cast() if holder_of(world, id_) in own_holders(world)}
    cast = {actor} if (actor := named_actor(world, options)) else own_ids
    running = [each for each in running if cast & set(each.cast())] or running
    return [
        (f"{clipped(side.text, 60)} ({title_of(side.laid.card)}, total {side.total})", _side_value(side))
        for repartee in prefer_here(world, running)
        for side in repartee.face_up
    ]


sides = accepts_labels(completes(_sides))


@accepts_labels
@completes
def sides_for_card(world: World, options: Namespace) -> Offered:
    """Once a card is filled in, each side that it can be played on says what total that would leave."""
    labels = {}
    with suppress(Refusal):
        draft = PlayCard(card=read_card(options.card or ""), belief_name=options.belief or "")
        draft = resolve_own(world, draft.but(against=bool(options.against)), options)
        repartee = draft.conflict_in(world)
        for side in repartee.face_up:
            if (play := draft.but(side=side.number)).allowed(world):
                change = f"{play.action(repartee).value}: {side.total} → {play.total_after(world)}"
                labels[_side_value(side)] = f"{clipped(side.text, 60)} ({change})"
    return [(labels.get(value, label), value) for label, value in _sides(world, options)]


@accepts_labels
@completes
def any_beliefs(world: World, options: Namespace) -> Offered:
    """The caller's Beliefs or, for a GM, any character's: unlike hands, sheets are open to the GM."""
    actor = named_actor(world, options)
    if actor and is_npc(world, actor):
        require_gm_secrets(world)
    if world.sees_gm_secrets and not options.wording and world.ids(Repartee) and (options.side or not actor):
        side = CorrectBelief(actor=actor, side_name=options.side or "").resolved(world).chosen_side(world)
        return [*_beliefs(world, side.laid.character), ("No Belief", NO_BELIEF_NAME)]
    return _beliefs(world, OpeningDraft(actor=actor).resolved(world).actor)
