ABLE = "awareness 3, willpower 3, void 3, courtier 3, etiquette 2, investigation 2"
CHOICE = "! dice 9, 5, 4, 4, 2, 1, 1\n"


def seated(ada="", bo="", cy=""):
    return f"""
gm> /table open gm_channel:#screen
ann> /character create game:l5r name:Ada stats:"{ABLE}, {ada}"
bob> /character create game:l5r name:Bo stats:"{ABLE}, {bo}"
gm@screen> /character create game:l5r name:Cy stats:"{ABLE}, {cy}"
"""


def started(sides="Ada, Bo vs Cy", **stats):
    return f'{seated(**stats)}gm@screen> /strife start sides:"{sides}" host_status:4\n'


def debating(east="Ada", west="Cy", **stats):
    """Each faction has 13 Support."""
    orators = {name: f"perform: oratory 3, courtier 9, {stats.get(name, '')}" for name in ("ada", "bo", "cy")}
    return f"""{started(f"{east} vs {west}", **orators)}
gm@screen> /debate start topic:Tolls
gm@screen> /debate faction name:East intent:Lower members:"{east}"
gm@screen> /debate faction name:West intent:Higher members:"{west}"
gm@screen> /debate begin
"""
