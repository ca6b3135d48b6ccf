"""The /holdem commands."""

from functools import partial

from discord.app_commands import Range

from bot.engine.gm.interventions import End
from bot.play.boards import ShowStatus
from bot.play.cog import Group, any_character, character_list
from bot.play.options import AS, ROOM, SlashOption, command
from bot.rules.holdem.actions import Call, Exchange, Fold, Raise, See, Stand
from bot.rules.holdem.cards import read_cards
from bot.rules.holdem.draw import Escalate, Grant, StartDraw
from bot.rules.holdem.lobby import Deal, Join, Start
from bot.rules.holdem.rulings import AllowRaise, Reword, Veto
from cogs.holdem.autocomplete import held_cards

DAMAGE = SlashOption("Damage cards that the loser draws", Range[int, 0, 10])


class HoldemCommands(Group, name="holdem", description="Sengoku Hold'em: poker in which the bets are stakes"):
    start = command(
        "start",
        "GM: start a hand",
        Start,
        stakes=SlashOption("What the loser suffers, such as: who backs down?", required=True),
        players=SlashOption(
            "In turn order, each with a Rating or trait: Jubei 3, Mae quick draw. Blank: a Join button",
            complete=character_list,
        ),
        damage=DAMAGE,
        room=ROOM,
    )
    join = command(
        "join",
        "Sit in at a hand that has not been dealt",
        Join,
        name=SlashOption("Your character. A new name makes one", required=True, complete=any_character),
        rating=SlashOption("0 to 10, or a trait. Blank: your best"),
    )
    deal = command("deal", "GM: deal to those who have joined", Deal, as_=AS)
    see = command("see", "Stay in, and accept any raise", See, as_=AS)
    raise_ = command(
        "raise",
        "Name worse stakes",
        Raise,
        stakes=SlashOption("They must apply to everyone", required=True),
        damage=DAMAGE,
        as_=AS,
    )
    fold = command(
        "fold", "Leave, losing the stakes that you last accepted", Fold, how=SlashOption("How it happens"), as_=AS
    )
    call = command("call", "End the betting and go to the showdown, without accepting a pending raise", Call, as_=AS)
    exchange = command(
        "exchange",
        "Swap cards, after the river or in a draw",
        Exchange,
        cards=SlashOption(
            "Such as 2H, 7D", required=True, complete=held_cards, find=lambda _, typed: read_cards(typed)
        ),
        as_=AS,
    )
    stand = command("stand", "Keep your cards for the showdown", Stand, as_=AS)
    draw = command(
        "draw",
        "GM: settle something minor with five-card draw",
        StartDraw,
        stakes=SlashOption("What the loser suffers", required=True),
        player=SlashOption("With a Rating or trait: Jubei 3", required=True, complete=any_character),
        difficulty=SlashOption("The GM's draws. Default 2", Range[int, 0, 10]),
        opponent=SlashOption("A character who opposes instead, with a Rating or trait", complete=any_character),
        gm_draws=SlashOption("Make the Difficulty's draws yourself", bool),
        damage=DAMAGE,
        room=ROOM,
    )
    escalate = command(
        "escalate",
        "In a draw, buy one more card with worse stakes",
        Escalate,
        stakes=SlashOption("What the loser suffers now", required=True),
        damage=DAMAGE,
        as_=AS,
    )
    grant = command(
        "grant",
        "GM: give more draws for an escalation",
        Grant,
        draws=SlashOption("How many", Range[int, 1, 10]),
        as_=AS,
    )
    allow = command("allow", "GM: allow a raise that is waiting for you", AllowRaise, as_=AS)
    veto = command("veto", "GM: strike the last raise", Veto, as_=AS)
    reword = command(
        "reword",
        "GM: reword the stakes so that they apply to everyone",
        Reword,
        stakes=SlashOption("The new wording", required=True),
        level=SlashOption("Default: the highest", int),
        damage=DAMAGE,
        as_=AS,
    )
    status = command(
        "status", "The table, the ladder of stakes, and who stands where", partial(ShowStatus, system="holdem"), as_=AS
    )
    end = command("end", "GM: call it off, with no hand shown", partial(End, system="holdem"), as_=AS)
