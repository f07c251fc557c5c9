"""What each character says. After a change, run scripts/make_voices.py.

A line is picked without regard to the speaker's cards, so it must claim nothing about them.
"""

OCCASIONS = ("clubs", "diamonds", "hearts", "spades", "trumping", "scraping", "out", "winning")

LINES: dict[str, dict[str, tuple[str, ...]]] = {
    "pip": {
        "clubs": ("Clubs! The little trees!", "Can I pick clubs?", "I choose clubs!"),
        "diamonds": ("Diamonds! So shiny!", "Diamonds, I think?", "Let’s try diamonds!"),
        "hearts": ("I know! Hearts!", "Everyone loves hearts!", "Can it be hearts?"),
        "spades": ("Spades! Like at the beach!", "My turn? Spades!", "Spades sound fun!"),
        "trumping": ("Is that allowed?", "Look, I did a trump!", "I practised this one!"),
        "scraping": ("I got one! I got one!", "Wait, I’m still in?", "That was close!"),
        "out": ("Oh no! Already?", "Can I stay and watch?", "I nearly had it!"),
        "winning": ("Best day ever!", "I’m telling everyone!", "How did I do that?"),
    },
    "mabel": {
        "clubs": ("Clubs, my dears.", "Clubs, and then tea.", "Clubs would be cosy."),
        "diamonds": (
            "Diamonds, like my ring.",
            "Diamonds, for a treat.",
            "Diamonds, I think, dear.",
        ),
        "hearts": ("Shall we have hearts?", "Bless your hearts.", "Hearts. How lovely."),
        "spades": ("Spades, for the garden.", "Spades, if nobody minds.", "Spades would be nice."),
        "trumping": ("So sorry, dear.", "I was saving that.", "Out comes the good china."),
        "scraping": ("Waste not, want not.", "Oh, my poor nerves!", "Just a crumb for me."),
        "out": ("I’ll put the kettle on.", "Back to my knitting.", "Oh, bother."),
        "winning": ("Cake for everyone!", "Little old me?", "Good things keep, dear."),
    },
    "otto": {
        "clubs": ("Clubs! Forward march!", "Clubs, by thunder!", "Fall in for clubs!"),
        "diamonds": ("Diamonds! On the double!", "Diamonds, I say!", "Salute the diamonds!"),
        "hearts": ("Brave hearts, advance!", "Hearts! That’s an order!", "Hearts, and no fuss!"),
        "spades": (
            "Spades! To the trenches!",
            "Spades, at the ready!",
            "Sound the call for spades!",
        ),
        "trumping": ("Send in the cavalry!", "Take that, by thunder!", "Fire the cannon!"),
        "scraping": ("Only a scratch!", "We hold the line!", "All part of the plan!"),
        "out": ("This is mutiny!", "A tactical retreat!", "I blame the map!"),
        "winning": ("Victory! Strike up the band!", "Another medal for me!", "The field is ours!"),
    },
    "juno": {
        "clubs": ("Clubs. Keep up!", "Clubs. Why not?", "Let’s hit the clubs!"),
        "diamonds": ("Diamonds. Buckle up!", "Diamonds. I dare you.", "Diamonds, full speed!"),
        "hearts": ("Hearts. Hold on tight!", "Let’s fly with hearts!", "Get those hearts racing!"),
        "spades": ("Spades. No brakes!", "Spades. Let’s go!", "Trouble, in spades!"),
        "trumping": ("Coming through!", "Didn’t see me, did you?", "Mind if I cut in?"),
        "scraping": ("Now that’s a landing!", "Inches to spare!", "I love a close one!"),
        "out": ("Totally worth it.", "Where’s my parachute?", "Well, that was quick."),
        "winning": ("Catch me if you can!", "What a ride!", "Too fast for you?"),
    },
    "felix": {
        "clubs": ("Clubs, in theory.", "Therefore, clubs.", "Let us assume clubs."),
        "diamonds": (
            "Diamonds are only carbon.",
            "Logic suggests diamonds.",
            "Diamonds, on balance.",
        ),
        "hearts": ("Hearts, says the head.", "The answer is hearts.", "Today’s topic is hearts."),
        "spades": ("Spades. Take notes.", "Carry the one. Spades.", "Spades, it follows."),
        "trumping": ("A small correction.", "See chapter nine.", "Just as I calculated."),
        "scraping": ("One is more than zero.", "A narrow pass.", "Improbable, but true."),
        "out": ("A rounding error!", "It worked on paper.", "I must check my sums."),
        "winning": ("Class dismissed.", "I shall publish this!", "And that is the proof."),
    },
    "vera": {
        "clubs": ("Clubs, if you please.", "Clubs. Shall we?", "Clubs will do."),
        "diamonds": ("Diamonds, naturally.", "Diamonds, darling.", "An evening for diamonds."),
        "hearts": (
            "Hearts. Look after yours.",
            "Hearts are always in style.",
            "Hearts, I believe.",
        ),
        "spades": ("Spades. So elegant.", "Spades, thank you.", "Spades go with anything."),
        "trumping": ("Allow me.", "Mine, I believe.", "Nothing personal."),
        "scraping": ("One is quite enough.", "Never in doubt.", "Fashionably late."),
        "out": ("How refreshing.", "Beautifully played.", "Until next time."),
        "winning": ("A pleasure, as always.", "You nearly had me.", "Same time tomorrow?"),
    },
}
