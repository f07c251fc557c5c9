"""What each character says. After a change, run scripts/make_voices.py.

A line is picked without regard to the speaker's cards, so it must claim nothing about them.
"""

from collections.abc import Callable

OCCASIONS = ("clubs", "diamonds", "hearts", "spades", "trumping", "scraping", "out", "winning")


def script(_: Callable[[str], str]) -> dict[str, dict[str, tuple[str, ...]]]:
    """By character and occasion, as `_` words them. With `str`, in the English of the voices."""
    return {
        "pip": {
            "clubs": (_("Clubs! The little trees!"), _("Can I pick clubs?"), _("I choose clubs!")),
            "diamonds": (_("Diamonds! So shiny!"), _("Diamonds, I think?"),
                         _("Let’s try diamonds!")),
            "hearts": (_("I know! Hearts!"), _("Everyone loves hearts!"), _("Can it be hearts?")),
            "spades": (_("Spades! Like at the beach!"), _("My turn? Spades!"),
                       _("Spades sound fun!")),
            "trumping": (_("Is that allowed?"), _("Look, I did a trump!"),
                         _("I practised this one!")),
            "scraping": (_("I got one! I got one!"), _("Wait, I’m still in?"),
                         _("That was close!")),
            "out": (_("Oh no! Already?"), _("Can I stay and watch?"), _("I nearly had it!")),
            "winning": (_("Best day ever!"), _("I’m telling everyone!"), _("How did I do that?")),
        },
        "mabel": {
            "clubs": (_("Clubs, my dears."), _("Clubs, and then tea."), _("Clubs would be cosy.")),
            "diamonds": (_("Diamonds, like my ring."), _("Diamonds, for a treat."),
                         _("Diamonds, I think, dear.")),
            "hearts": (_("Shall we have hearts?"), _("Bless your hearts."),
                       _("Hearts. How lovely.")),
            "spades": (_("Spades, for the garden."), _("Spades, if nobody minds."),
                       _("Spades would be nice.")),
            "trumping": (_("So sorry, dear."), _("I was saving that."),
                         _("Out comes the good china.")),
            "scraping": (_("Waste not, want not."), _("Oh, my poor nerves!"),
                         _("Just a crumb for me.")),
            "out": (_("I’ll put the kettle on."), _("Back to my knitting."), _("Oh, bother.")),
            "winning": (_("Cake for everyone!"), _("Little old me?"), _("Good things keep, dear.")),
        },
        "otto": {
            "clubs": (_("Clubs! Forward march!"), _("Clubs, by thunder!"), _("Fall in for clubs!")),
            "diamonds": (_("Diamonds! On the double!"), _("Diamonds, I say!"),
                         _("Salute the diamonds!")),
            "hearts": (_("Brave hearts, advance!"), _("Hearts! That’s an order!"),
                       _("Hearts, and no fuss!")),
            "spades": (_("Spades! To the trenches!"), _("Spades, at the ready!"),
                       _("Sound the call for spades!")),
            "trumping": (_("Send in the cavalry!"), _("Take that, by thunder!"),
                         _("Fire the cannon!")),
            "scraping": (_("Only a scratch!"), _("We hold the line!"), _("All part of the plan!")),
            "out": (_("This is mutiny!"), _("A tactical retreat!"), _("I blame the map!")),
            "winning": (_("Victory! Strike up the band!"), _("Another medal for me!"),
                        _("The field is ours!")),
        },
        "juno": {
            "clubs": (_("Clubs. Keep up!"), _("Clubs. Why not?"), _("Let’s hit the clubs!")),
            "diamonds": (_("Diamonds. Buckle up!"), _("Diamonds. I dare you."),
                         _("Diamonds, full speed!")),
            "hearts": (_("Hearts. Hold on tight!"), _("Let’s fly with hearts!"),
                       _("Get those hearts racing!")),
            "spades": (_("Spades. No brakes!"), _("Spades. Let’s go!"), _("Trouble, in spades!")),
            "trumping": (_("Coming through!"), _("Didn’t see me, did you?"),
                         _("Mind if I cut in?")),
            "scraping": (_("Now that’s a landing!"), _("Inches to spare!"),
                         _("I love a close one!")),
            "out": (_("Totally worth it."), _("Where’s my parachute?"), _("Well, that was quick.")),
            "winning": (_("Catch me if you can!"), _("What a ride!"), _("Too fast for you?")),
        },
        "felix": {
            "clubs": (_("Clubs, in theory."), _("Therefore, clubs."), _("Let us assume clubs.")),
            "diamonds": (_("Diamonds are only carbon."), _("Logic suggests diamonds."),
                         _("Diamonds, on balance.")),
            "hearts": (_("Hearts, says the head."), _("The answer is hearts."),
                       _("Today’s topic is hearts.")),
            "spades": (_("Spades. Take notes."), _("Carry the one. Spades."),
                       _("Spades, it follows.")),
            "trumping": (_("A small correction."), _("See chapter nine."),
                         _("Just as I calculated.")),
            "scraping": (_("One is more than zero."), _("A narrow pass."),
                         _("Improbable, but true.")),
            "out": (_("A rounding error!"), _("It worked on paper."), _("I must check my sums.")),
            "winning": (_("Class dismissed."), _("I shall publish this!"),
                        _("And that is the proof.")),
        },
        "vera": {
            "clubs": (_("Clubs, if you please."), _("Clubs. Shall we?"), _("Clubs will do.")),
            "diamonds": (_("Diamonds, naturally."), _("Diamonds, darling."),
                         _("An evening for diamonds.")),
            "hearts": (_("Hearts. Look after yours."), _("Hearts are always in style."),
                       _("Hearts, I believe.")),
            "spades": (_("Spades. So elegant."), _("Spades, thank you."),
                       _("Spades go with anything.")),
            "trumping": (_("Allow me."), _("Mine, I believe."), _("Nothing personal.")),
            "scraping": (_("One is quite enough."), _("Never in doubt."), _("Fashionably late.")),
            "out": (_("How refreshing."), _("Beautifully played."), _("Until next time.")),
            "winning": (_("A pleasure, as always."), _("You nearly had me."),
                        _("Same time tomorrow?")),
        },
    }  # fmt: skip
