"""A client can send a menu value that was never offered, and a value can be a whole request."""

from dataclasses import replace

from tests.tables import DEALT, last, text


async def forge(stage, user, shown, control, values):
    began = len(stage.shown)
    await stage.server.tap(user, shown, control, values)
    await stage.settle()
    return stage.shown[began:]


async def test_a_menu_takes_only_the_values_that_it_offers(stage):
    await stage.play(f"{DEALT}ann> /help")
    shown = last(stage, "only:ann")
    menu = next(part for part in shown.parts if part.kind == "menu")
    (answer,) = await forge(stage, "ann", shown, menu, ["d:holdem.fold:"])
    assert "no longer one of the choices" in answer.text


async def test_no_control_can_claim_what_only_the_bot_may_vouch_for(stage):
    await stage.play(DEALT)
    board, server = last(stage, "table"), stage.server
    origin = ":".join(board.parts[0].custom_id.split(":")[:3])
    claims = [
        ("sam", f'table.open:"Mine",{server.guild_id},{server.channel("table").id}'),
        ("sam", f"table.takeover:[{server.member('gm').id}]"),
        ("sam", 'privacy.forget:["Ada"],["who backs down?"]'),
        ("gm", "table.move:1,2"),
    ]
    for user, request in claims:
        shown = await forge(stage, user, board, replace(board.parts[0], custom_id=f"{origin}:d:{request}"), [])
        assert "no longer works" in text(shown), request
        assert [message.to for message in shown] == [f"only:{user}"]
