"""The abilities and skills of Mutants & Masterminds."""

SHORT_ABILITIES = {
    "str": "Strength",
    "sta": "Stamina",
    "agl": "Agility",
    "dex": "Dexterity",
    "fgt": "Fighting",
    "int": "Intellect",
    "awe": "Awareness",
    "pre": "Presence",
}
ABILITIES = tuple(SHORT_ABILITIES.values())
# Each skill or defence, and the ability that stands in when it is not on a sheet.
SKILLS = {
    "Deception": "Presence",
    "Intimidation": "Presence",
    "Persuasion": "Presence",
    "Insight": "Awareness",
    "Perception": "Awareness",
    "Will": "Awareness",
    "Expertise": "Intellect",
    "Investigation": "Intellect",
    "Technology": "Intellect",
    "Treatment": "Intellect",
    "Acrobatics": "Agility",
    "Stealth": "Agility",
    "Athletics": "Strength",
    "Sleight of Hand": "Dexterity",
    "Vehicles": "Dexterity",
    "Ranged Combat": "Dexterity",
    "Close Combat": "Fighting",
    "Dodge": "Agility",
    "Parry": "Fighting",
    "Fortitude": "Stamina",
    "Toughness": "Stamina",
}
DEFENCES = ("Dodge", "Parry", "Fortitude", "Toughness", "Will")
WITH_SUBJECTS = ("Expertise", "Close Combat", "Ranged Combat")
# The second edition's names, each with the third edition's trait.
OLDER_NAMES = {
    **dict.fromkeys(("con", "constitution"), "Stamina"),
    **dict.fromkeys(("wis", "wisdom"), "Awareness"),
    **dict.fromkeys(("cha", "charisma"), "Presence"),
    "bluff": "Deception",
    "diplomacy": "Persuasion",
    "sense motive": "Insight",
    "notice": "Perception",
    "gather information": "Investigation",
}
SPELLINGS = {
    **{name.lower(): name for name in (*ABILITIES, *SKILLS)},
    **SHORT_ABILITIES,
    "agi": "Agility",
    "awa": "Awareness",
    "intelligence": "Intellect",
    "deceive": "Deception",
    "intimidate": "Intimidation",
    "investigate": "Investigation",
    "persuade": "Persuasion",
    "willpower": "Will",
    "wil": "Will",
    "fort": "Fortitude",
    "tech": "Technology",
    "tou": "Toughness",
    "tough": "Toughness",
}
