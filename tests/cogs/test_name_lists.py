import pytest


@pytest.mark.parametrize(
    ("game", "start", "shown"),
    [
        ("l5r", '/debate start topic:x\ngm> /debate faction name:N intent:y members:"Ai and Bo"', "Ai Bo"),
        ("l5r", '/strife start sides:"Ai and Bo vs Cy"', "Ai Bo against Cy"),
        ("mm", '/parley start topic:x characters:"Ai, Bo and Cy"', "Initiative Cy"),
    ],
)
async def test_the_last_name_of_a_list_may_follow_and(stage, game, start, shown):
    creating = "".join(f"gm> /character create game:{game} name:{name}\n" for name in ("Ai", "Bo", "Cy"))
    await stage.play(f"gm> /table open\n{creating}gm> {start}\n? table: {shown}")
