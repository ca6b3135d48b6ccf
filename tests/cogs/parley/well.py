"""Scene lines for a debate of two players and two NPCs, who act in the order Ada, Bo, Mayor, Warlord."""


def seated(mayor=""):
    return f"""
        gm> /table open gm_channel:#screen
        ann> /character create game:mm name:Ada stats:"presence 4, persuasion 8, claws 3"
        bob> /character create game:mm name:Bo stats:"presence 3, insight 5"
        gm@screen> /character create game:mm name:Mayor stats:"presence 2, {mayor}"
        gm@screen> /character create game:mm name:Warlord stats:"presence 1"
        ! dice 10
    """


def started(mayor=""):
    return seated(mayor) + 'gm@screen> /parley start topic:"The well" characters:"Ada, Bo, Mayor, Warlord"\n'
