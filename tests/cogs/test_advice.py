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
        gm> /gm shelve
        gm> /holdem deal
        ? gm: /holdem start begins one
    """)


async def test_a_taken_name_points_to_its_sheet_only_for_someone_who_can_change_it(stage):
    await stage.play("""
        gm> /table open
        ann> /character create game:l5r name:Aiko
        bob> /character create game:l5r name:Aiko
        ? bob: Choose another
        ?! bob: /character set
        ann> /character create game:l5r name:Aiko
        ? ann: /character set changes that sheet
    """)


async def test_a_player_who_names_a_new_faction_is_told_how_to_found_it(stage):
    await stage.play("""
        gm> /table open
        ann> /character create game:l5r name:Aiko
        bob> /character create game:l5r name:Ben
        gm> /debate start topic:Bridge
        ann> /debate join faction:North
        ? ann: To found one yourself, give its intent too
        ann> /debate join faction:North intent:Hold
        bob> /debate join faction:South
        ? bob: Did you mean North? To found one yourself, give its intent too
        bob> /debate join faction:North
        gm> /debate faction name:South intent:Take members:Ben
        ? gm: To change sides, use /debate leave first
        gm> /debate leave as:Ben
        gm> /debate faction name:South intent:Take members:Ben
        ? table: Ben South
    """)


async def test_a_duel_with_an_empty_side_names_a_command_that_fills_it(stage):
    await stage.play("""
        gm> /table open
        ann> /character create game:l5r name:Aiko
        gm> /character create game:l5r name:Goro
        gm> /character create game:l5r name:Hida
        gm> /duel start duellists:"Aiko vs Goro" weeks:1
        gm> /gm remove character:Goro
        gm> /duel begin
        ? gm: Nobody fights for Goro. Name someone with /gm add
        gm> /gm add character:Hida
        gm> /duel begin
        ? table: Assessment
    """)


async def test_a_called_duel_advises_nothing_that_seals_a_bid(stage):
    await stage.play("""
        gm> /table open
        ann> /character create game:l5r name:Aiko
        gm> /character create game:l5r name:Goro
        gm> /strife start sides:"Aiko vs Goro"
        gm> /gm set number:Heat value:50
        ann> /strife incite
        ? ann: only a duel can settle this now. /hand shows
        ann> /hand
        ? ann: Raises are a gamble
    """)


async def test_a_vote_and_a_recess_advise_each_person_rightly(stage):
    await stage.play("""
        gm> /table open
        ann> /character create game:mm name:Ace
        gm> /character create game:mm name:Mayor
        ! dice 20, 1
        gm> /parley start topic:Harbour characters:"Ace, Mayor"
        gm> /parley vote choice:end
        ? gm: /parley close calls a vote, as does /parley recess on your turn
        ann> /parley recess
        ann> /parley pass
        ? ann: Everyone but its caller votes
        gm> /parley vote choice:recess
        gm> /gm next
        ? gm: The GM ends it with /parley resume
    """)


async def test_an_empty_hand_is_told_who_can_fill_it(stage):
    await stage.play("""
        gm> /table open
        ann> /character create game:versailles name:Anne
        ! cards 2 of Coins, 3 of Coins, 4 of Coins, 5 of Coins, 6 of Coins
        ann> /repartee deal
        ann> /repartee discard cards:"2 of Coins, 3 of Coins, 4 of Coins, 5 of Coins, 6 of Coins"
        ann> /repartee start topic:Tea card:"2 of Coins"
        ? ann: The GM deals more with /repartee deal
    """)


async def test_guessed_d20_dice_take_the_place_of_the_target(stage):
    await stage.play("""
        gm> /table open
        ann> /character create game:mm name:Ace
        bob> /character create game:mm name:Bolt
        bob> /character create game:l5r name:Ben
        ann> /odds dice:"persuasion vs insight" target:Bolt
        ? ann: Leave out target:, and guess their dice
        ann> /roll dice:"persuasion vs insight" target:Ben
        ? ann: Leave out target:, and give their dice
    """)


async def test_the_only_gm_is_told_that_an_invitation_is_not_enough(stage):
    await stage.play("""
        gm> /table open
        gm> /privacy
        gm> [Delete it all]
        ? gm: /table gm and wait for them to accept
    """)


async def test_a_latecomer_to_a_hand_is_told_to_make_a_character(stage):
    await stage.play("""
        gm> /table open
        ann> /character create game:warring name:Kiku
        bob> /character create game:warring name:Taro
        gm> /holdem start stakes:"who swims?" players:"Kiku, Taro"
        cat> /holdem join name:Mae
        ? cat: /gm add. /character create makes one
        cat> /character create game:warring name:Mae
        gm> /gm add character:Mae
        ? table: Mae
    """)


async def test_another_gm_channel_is_advised_with_the_option_that_leaves_the_table_where_it_is(stage):
    await stage.play("""
        gm> /table open gm_channel:#screen
        ! admit screen: ann
        ann> /table join
        gm> /character create game:warring name:Oni
        ann> /character create game:warring name:Kiku
        gm> /holdem start stakes:"who swims?" players:"Oni, Kiku"
        ? dm:gm: choose another with /table move gm_channel
    """)


async def test_a_blocked_room_is_left_for_another_room_and_not_any_channel(stage):
    await stage.play("""
        gm> /table open gm_channel:#screen
        ! channel inn
        gm> /table room channel:#inn
        ann> /character create game:warring name:Kiku
        bob> /character create game:warring name:Taro
        gm@inn> /holdem start stakes:"who swims?" players:"Kiku, Taro"
        ! bar inn: bot
        ann@dm> /holdem see
        ? screen: the GM types /gm move in another room of the table
    """)


async def test_a_latecomer_to_a_debate_is_told_that_they_can_join_by_themselves(stage):
    await stage.play("""
        gm> /table open
        ann> /character create game:l5r name:Hotaru
        bob> /character create game:l5r name:Taro
        gm> /character create game:l5r name:Gunpei
        gm> /debate start topic:Fields
        gm> /debate faction name:Crane intent:Ours members:Hotaru
        gm> /debate faction name:Lion intent:Theirs members:Gunpei
        gm> /debate begin
        bob> /help
        ? bob: /debate join
        bob> /debate leave
        ? bob: no character /debate join
        bob> /debate join faction:Crane
        ? table: Taro speaks for Crane
    """)
