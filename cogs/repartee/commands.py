"""The /repartee commands."""

from functools import partial
from typing import Any

from discord.app_commands import Range

from bot.engine.characters import character_named
from bot.engine.gm.interventions import End
from bot.engine.moves import Request
from bot.engine.name_lists import ids_named
from bot.engine.names import fold, split_list
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.play.boards import ShowStatus
from bot.play.cog import Group, character_list, own_character
from bot.play.options import AS, ROOM, SlashOption, command
from bot.play.runner import Ask
from bot.rules.repartee.actions import Concede, Participate, Pass, PlayCard, Voice
from bot.rules.repartee.belief_changes import Reword
from bot.rules.repartee.cards import DECK, read_card
from bot.rules.repartee.courtier import TOP_REPUTATION, Level
from bot.rules.repartee.favour_cashing import CashFavour
from bot.rules.repartee.hands import Deal, Discard, DiscardFor, Draw
from bot.rules.repartee.laid_cards import NO_BELIEF_NAME
from bot.rules.repartee.lobby import Begin, Instigate, Join
from bot.rules.repartee.reputation import UseReputation
from bot.rules.repartee.rulings import CorrectBelief
from cogs.repartee import autocomplete
from cogs.repartee.beliefs_panel import ShowBeliefs

SPEECH = SlashOption("What your character says")
CARD = SlashOption(
    "A card from your hand. A Major Arcana card Interrupts",
    required=True,
    complete=autocomplete.held_cards,
    find=lambda _, typed: read_card(typed),
)
ALOUD = SlashOption("You said it aloud", bool)
BELIEF = SlashOption("Your most relevant Belief", complete=autocomplete.held_beliefs, name="belief")
AGAINST = SlashOption("You argue against that Belief, so it is subtracted", bool)
SIDE = SlashOption("Default: your own", complete=autocomplete.sides, name="side")


def _check_against(belief_name: str = "", against: bool = False, **_: Any) -> None:
    if against and fold(belief_name) in ("", NO_BELIEF_NAME):
        raise Refusal(
            "against: subtracts a Belief, so name one with belief:. To Argue a side, play a lower card on it."
        )


def _play(**typed: Any) -> PlayCard:
    _check_against(**typed)
    return PlayCard(**typed)


def _start(card: str, **typed: Any) -> Instigate:
    _check_against(**typed)
    name = fold(card).removeprefix(autocomplete.PARTIAL_PREFIX).removeprefix("partial ")
    return Instigate(card=read_card(name), partial=None if name == fold(card) else True, **typed)


def _belief(belief_name: str = "", wording: str = "", who: str = "", **typed: Any) -> Ask:
    def request(world: World) -> Request:
        corrects = any(typed.values())
        if wording and corrects:
            raise Refusal("Reword a Belief with wording:, or correct a card's with side: and against:, one at a time.")
        actor = character_named(world, who).id if who else 0
        if not belief_name:
            if wording or corrects:
                raise Refusal(f"Say which Belief {'to reword' if wording else 'goes with the card'}, with belief:.")
            return ShowBeliefs(character=actor)
        if wording:
            return Reword(character=actor, belief_name=belief_name, wording=wording)
        if not world.is_gm:
            raise Refusal("Only the GM corrects the Belief on a card. To reword one of yours, add wording:.")
        return CorrectBelief(actor=actor, belief_name=belief_name, **typed)

    return request


def _discard(cards: str, who: str = "") -> Ask:
    chosen = tuple(map(read_card, split_list(cards.lower().replace(" and ", ","))[: len(DECK.cards)]))
    return lambda world: (
        DiscardFor(actor=character_named(world, who).id, cards=chosen) if who else Discard(cards=chosen)
    )


class ReparteeCommands(Group, name="repartee", description="Repartee: conversation with tarot cards, from Versailles"):
    deal = command("deal", "GM: fill every hand to five. A player: take your first hand", Deal)
    draw = command("draw", "GM: draw more cards for the NPCs", Draw, count=SlashOption("How many", Range[int, 1, 10]))
    start = command(
        "start",
        "Instigate a repartee",
        _start,
        topic=SlashOption("What you would have them believe, or what you ask", required=True),
        card=SlashOption(
            "A card from your hand, or a partial victory", required=True, complete=autocomplete.opening_cards
        ),
        company=SlashOption(
            "Who else is present: Orsay, Ben. Blank: a Join button", complete=character_list, name="with"
        ),
        reputation=SlashOption(
            "Counters, up to your highest Reputation with anyone present", Range[int, 0, TOP_REPUTATION]
        ),
        belief_name=BELIEF.but(complete=autocomplete.opening_beliefs),
        against=AGAINST,
        speech=SPEECH,
        aloud=ALOUD,
        favour=SlashOption(
            "Seek a Favour of this level from the first one named",
            int,
            choices={level: level.label for level in Level},
        ),
        shed=SlashOption("Get rid of a Favour that you owe to the first one named", bool),
        as_=AS,
        room=ROOM,
    )
    join = command(
        "join",
        "Join a repartee, to act from its next round",
        Join,
        characters=SlashOption(
            "Default: your character. Commas bring several", complete=own_character, name="name", find=ids_named
        ),
    )
    begin = command("begin", "Begin the first round, once everyone has joined", Begin, as_=AS)
    play = command(
        "play",
        "Encourage, Argue, Introduce a side or Interrupt",
        _play,
        card=CARD,
        side_name=SIDE.but(
            description="A higher card Encourages this side, and a lower one Argues",
            complete=autocomplete.sides_for_card,
        ),
        new_side=SlashOption("Introduce a side that holds this"),
        belief_name=BELIEF,
        against=AGAINST,
        speech=SPEECH,
        aloud=ALOUD,
        as_=AS,
    )
    participate = command("participate", "Spend your turn on words, with no card", Participate, speech=SPEECH, as_=AS)
    pass_ = command("pass", "Take no action this round", Pass, as_=AS)
    concede = command(
        "concede",
        "Turn your side's card over, and spare your Beliefs",
        Concede,
        side_name=SIDE.but(description="Default: the one that you began"),
        speech=SPEECH,
        as_=AS,
    )
    voice = command(
        "voice",
        "Give words to a card that was laid without any. You need no character",
        Voice,
        speech=SlashOption("What their character says"),
        side_name=SIDE.but(description="Default: the last side whose card has no words"),
    )
    reputation = command(
        "reputation",
        "Once a repartee, add counters to a side or remove them",
        UseReputation,
        side_name=SIDE,
        counters=SlashOption("Default: all that you can", Range[int, 1, TOP_REPUTATION]),
        remove=SlashOption("Take counters off", bool),
        as_=AS,
    )
    favour = command(
        "favour",
        "On your turn, cash in a Favour if the GM allows it",
        CashFavour,
        favour_name=SlashOption("Who owes it", complete=autocomplete.held_favours, name="favour"),
        side_name=SIDE,
        speech=SlashOption("How you call it in"),
        aloud=ALOUD,
        as_=AS,
    )
    belief = command(
        "belief",
        "See or reword Beliefs. GM: settle a result, or correct the Belief on a card",
        _belief,
        belief_name=BELIEF.but(
            description="The Belief to reword or, for the GM, to put with a side's card",
            complete=autocomplete.any_beliefs,
        ),
        wording=SlashOption("Its new words"),
        side_name=SIDE.but(description="GM: the side to correct"),
        against=SlashOption("GM: it is subtracted", bool),
        who=AS,
    )
    discard = command(
        "discard",
        "Put cards back in the deck. It draws nothing",
        _discard,
        cards=SlashOption("Such as: 2 of Coins, The Moon", required=True, complete=autocomplete.cards_to_discard),
        who=AS,
    )
    status = command(
        "status", "The sides, their totals and who stands where", partial(ShowStatus, system="repartee"), as_=AS
    )
    end = command("end", "GM: end it now, and score it as it stands", partial(End, system="repartee"), as_=AS)
