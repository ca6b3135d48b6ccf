"""Small files in the shapes that Foundry and OpenNingia write."""


def item(kind, name, **system):
    return {"name": name, "type": kind, "system": system}


def foundry_actor():
    return {
        "name": "Kitsuki Nao",
        "type": "pc",
        "system": {
            "traits": {"sta": 2, "wil": {"rank": 3}, "str": 2, "per": "3", "ref": 2, "awa": 3, "agi": 2, "int": 2},
            "rings": {"air": 9, "void": {"rank": 3, "value": 1}},
            "honor": {"rank": 5, "points": 5},
            "glory": {"rank": "2", "points": None},
            "status": {"rank": 1, "points": 2},
            "school": "Kitsuki Investigator",
        },
        "items": [
            item("skill", "Investigation (Notice)", rank="4", trait="per", emphasis="Search, Interrogation"),
            item("skill", "Lore (Law)", rank=2, trait="int", emphasis=None),
            item("skill", "Intimidation", rank=1, trait="wil", trainedEmphases=["Control"]),
            item("technique", "A first lesson", rank=1),
            item("technique", "A second lesson", rank=2),
            item("advantage", "Ally (Doji Rei)", cost=3),
            item("advantage", "Blackmail", cost=2),
            item("disadvantage", "Sleepless", cost=-4, type="mental"),
            item("weapon", "Jitte", rank="none"),
        ],
        "_stats": {"systemId": "l5r4"},
    }


def openningia_save():
    school = "scorpion_bayushi_courtier_school"
    return {
        "name": "Ume",
        "clan": "scorpion",
        "family": "scorpion_shosuro",
        "starting_traits": [2] * 8,
        "starting_void": 2,
        "honor": -0.7,
        "glory": 1.2,
        "status": 0,
        "advans": [
            {
                "type": "rank",
                "rank": 1,
                "school": school,
                "skills": ["courtier", "perform_song", "sleight_of_hand"],
                "emphases": {"courtier": ["Gossip"]},
                "flaws": [{"perk": "dark_secret", "cost": -4}],
            },
            {"type": "skill", "skill": "courtier"},
            {"type": "skill", "skill": "lore_underworld"},
            {"type": "emph", "skill": "courtier", "text": "Rhetoric"},
            {"type": "attrib", "attrib": 3},
            {"type": "attrib", "attrib": 5},
            {"type": "void"},
            {"type": "perk", "perk": "blackmail", "rank": 2, "cost": 2, "tag": "merit", "extra": "Goro"},
            {"type": "rank", "rank": 2, "school": school},
            {"type": "kata", "desc": "A form with the fan"},
        ],
    }
