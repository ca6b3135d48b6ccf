"""Scene lines that a debate's tests begin with."""

# Both have Support 8.
SHEETS = """
gm> /table open gm_channel:#screen
ann> /character create game:l5r name:Aya stats:"awareness 3, courtier 4, oratory 2"
gm@screen> /character create game:l5r name:Bun stats:"awareness 3, intelligence 3, courtier 3, lore: law 2, status 4"
"""
GATHERED = f"""{SHEETS}gm@screen> /debate start topic:"Who keeps the ford?"
gm@screen> /debate faction name:Crane intent:"We do" members:Aya
gm@screen> /debate faction name:Lion intent:"No, we do" members:Bun
"""
BEGUN = f"{GATHERED}gm@screen> /debate begin\n"
