from bot.play.boards import gm_panel, panel
from bot.rules.parley.actions import Close, Propose, TakeStock
from bot.rules.parley.lobby import Start
from bot.rules.parley.state import Parley
from bot.ui.pages import pages
from bot.ui.parts import Menu
from bot.ui.payloads import modal
from bot.ui.presenting import screen
from cogs.parley.turn import ShowHits
from tests.games import LARGE, Game


def opened(world, message):
    """The forms and screens that a message's controls lead to."""
    for row in message.rows:
        for control in row.options if isinstance(row, Menu) else row:
            request = control.value if isinstance(row, Menu) else control.request
            if control.form or isinstance(request, ShowHits):
                yield (shown := screen(request, world))
                if type(request) is ShowHits:
                    yield screen(shown.rows[0].options[0].value, world)


def test_the_largest_debate_fits_every_message_and_form():
    game, names = Game(), [f"{n:02}" + "n" * 58 for n in range(25)]
    keywords = ", ".join(f"keyword {n}{'k' * 57}" for n in range(25))
    game.create("ann", "mm", names[0], "presence 50")
    for name in names[1:]:
        game.create("gm", "mm", name, keywords)
    statements = ";".join(f"{n:02}" + "s" * 198 for n in range(25))
    game.do("gm", Start(topic="t" * 200, characters=",".join(names), arguments=statements))
    for move in (TakeStock(trait="strength"), Propose(argument="25", speech="w " * 1000), Close()):
        game.act(game.up()[0], move).show_everything()
        world = game.world()
        (debate,) = world.all(Parley)
        for shown in (*opened(world, gm_panel(world, debate)), *opened(world, panel(world, debate, debate.up))):
            built = pages(shown, LARGE) if hasattr(shown, "rows") else modal(shown, LARGE)["components"]
            assert 0 < len(built) <= (1 if hasattr(shown, "rows") else 5)
