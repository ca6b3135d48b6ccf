"""What a refusal advises works, for the person who is told it."""


async def test_with_no_such_game_running_only_a_gm_with_nothing_to_begin_is_told_to_start_one(stage):
    await stage.play("""
        gm> /play
        ann> /table join
        ann> /strife keep dice:highest
        ? ann: No game of Strife is running here. /help says what you can do
        ?! ann: /strife start
        ?! ann: A roll with Stress Dice
        gm> [Sengoku]
        gm> [The Last Ferry]
        ann> /holdem join name:Kiku
        ? ann: The Last Ferry has yet to begin, and /help says
        ann> /help
        ann> [Join in]
        ? ann: Take a character
        gm> /holdem deal
        ? gm: The Last Ferry has yet to begin, and /help says
        ?! gm: /holdem start
    """)
