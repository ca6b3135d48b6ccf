"""A control that is used after the debate has changed does what it said, or refuses."""

from tests.cogs.parley.well import seated, started
from tests.tables import text

PROPOSED = "ann> /parley propose argument:Share\n"


async def test_a_keyword_hit_names_its_keyword_and_not_a_place_on_the_sheet(stage):
    await stage.play(f"""{started("keyword oil, keyword gold, keyword -taxes")}{PROPOSED}
        gm> /hand
        gm> [Rulings = Keyword hits]
        gm@screen> /character set name:Mayor stats:"no keyword oil"
        gm> [Add or cancel = Add gold]
        ? gm: gold Mayor 3
    """)


async def test_adding_a_hit_that_has_since_been_added_does_not_cancel_it(stage):
    await stage.play(f"""{started("keyword oil")}{PROPOSED}
        gm> /table gm user:cat
        cat> [Accept]
        cat> /hand
        cat> [Rulings = Keyword hits]
        gm@screen> /parley keyword npc:Warlord word:war effect:positive
        gm@screen> [Keyword hits]
        gm@screen> [Add or cancel = Add oil]
        cat> [Add or cancel = Add oil]
        ? cat: already counts
    """)


async def test_the_leaning_that_was_chosen_is_set_aside_though_an_earlier_one_has_been_argued(stage):
    await stage.play(f"""{started("leans Share 3, leans Tolls 3, leans Walls 3")}
        gm@screen> [Rulings = Set leanings aside]
        {PROPOSED}
    """)
    told = text(await stage.play('gm@screen> {"Which are about something else?":"Tolls"}')).splitlines()[0]
    assert "Tolls" in told
    assert "Walls" not in told


async def test_a_suggestion_that_has_changed_is_not_played_unseen(stage):
    await stage.play(f"""{started("leans Tolls 3")}ann> /parley pass\nbob> /parley pass
        ? screen: Suggested Propose Tolls
        gm> /parley lean npc:Mayor argument:Walls points:6
        gm@screen> [As suggested]
        ? gm: suggestion has changed
        ?! table: Walls
        gm@screen> [Game panel]
        gm@screen> [As suggested]
        ? table: Mayor proposes Walls
    """)


async def test_suggested_votes_that_have_changed_are_not_cast_unseen(stage):
    await stage.play(f"""{started()}ann> /parley close
        ? screen: Suggested Mayor and Warlord to go on
        gm> /parley lean npc:Mayor argument:Walls points:6
        gm@screen> [Vote as suggested]
        ? gm: suggestion has changed
    """)


async def test_a_form_does_not_reword_the_argument_that_took_the_number_of_an_undone_one(stage):
    await stage.play(f"""{started()}gm> /table gm user:eve\neve> [Accept]\n{PROPOSED}
        gm> /hand
        gm> [Rulings = Arguments]
        eve> /gm undo
        ann> /parley propose argument:Seize
        gm> {{argument_number:1 text:"Share the well among all three villages"}}
        ? gm: That moment has passed
        ? gm: Share the well among all three villages
    """)


async def test_joining_with_a_character_who_has_since_gone_says_so(stage):
    await stage.play(f"""{seated()}
        gm@screen> /parley start topic:"The well"
        ann> [Join]
        gm> /character give name:Ada player:bob
        bob> [Accept Ada]
    """)
    assert "no longer yours" in text(await stage.play("ann> {}"))


async def test_words_written_for_a_private_room_are_not_said_where_the_debate_has_moved(stage):
    await stage.play(f"""! channel cellar: gm, ann
        {seated()}
        gm@cellar> /table room
        gm@cellar> /parley start topic:"The well" characters:"Ada, Mayor"
        ann@cellar> [Propose]
        gm> /gm move
        ann@cellar> {{text:"Poison it" speech:"Between ourselves: Bo must never know."}}
        ? only:ann: has left the private room
        ? only:ann: Bo must never know
        ?! table: Bo must never know
        ann> [Propose]
        ann> {{text:"Share"}}
        ? table: Ada proposes Share
    """)


async def test_points_are_not_kept_by_the_button_of_an_ending_that_was_undone(stage):
    shown = await stage.play(f"{started('')}{PROPOSED}gm@screen> /parley end")
    first = next(each for each in shown if "Keep as their leanings" in each.labels)
    await stage.play("gm> /gm undo\ngm@screen> /parley end")
    assert "That moment has passed" in text(await stage.press("gm", first, "Keep as their leanings"))


async def test_with_more_keywords_than_a_menu_holds_the_gm_says_whose_first(stage):
    keywords = ", ".join(f"keyword oil {letter}" for letter in "abcdefghijklmnopqrstuvwxy")
    await stage.play(f"""{started(keywords)}
        gm@screen> /parley keyword npc:Warlord word:war effect:positive
        {PROPOSED}
        gm@screen> [Keyword hits]
        gm@screen> [Whose keyword = Warlord]
        ?! gm: Add oil
        gm@screen> [Add or cancel = Add war]
        ? gm: war Warlord
    """)


async def test_a_button_from_before_a_gm_practised_shows_them_no_keyword(stage):
    shown = await stage.play(f"{started('keyword oil')}{PROPOSED}")
    offer = [each for each in shown if "Keyword hits" in each.labels][-1]
    await stage.play("gm> /character create game:mm name:Pupil\ngm> /gm practise character:Pupil")
    assert "you are practising" in text(await stage.press("gm", offer, "Keyword hits"))
