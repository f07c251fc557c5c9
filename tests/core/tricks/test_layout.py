import pytest

from kibitz.core import tricks as kit
from kibitz.core.game import PERSON, Refused
from kibitz.core.scene import Button, Click, Label
from kibitz.core.testing import geometry
from tests.core.tricks.games import game_with
from tests.tricks import layout_of, options_of, play, rigged, shuffler, steps


def table_of(*before_play, **members):
    game = game_with(*before_play, **members)
    rules = game.rules(options_of(game))
    return rules, layout_of(game, rules)


def marked(scene, word):
    """The pile on which a badge lies."""
    (x, y), *others = [
        item.at for item in scene.items if isinstance(item, Label) and item.text == word
    ]
    assert not others
    played = [pile for name, pile in scene.piles.items() if name.startswith("played")]
    return next(p.name for p in played if 0 <= x - p.at[0] <= 1 and 0 <= y - p.at[1] <= 1.4)


def test_the_card_led_and_the_card_that_is_winning_are_marked():
    rules, layout = table_of()
    state = play(rules, rigged("2C", "5H", "KH", "2S", trumps="S", dealer=0), "5H KH")
    scene = layout.scene(rules.view(state, PERSON))
    assert (marked(scene, "Led"), marked(scene, "Winning")) == ("played1", "played2")
    scene = layout.scene(rules.view(play(rules, state, "2S 2C"), PERSON))
    assert (marked(scene, "Led"), marked(scene, "Takes it")) == ("played1", "played3")


def test_cards_are_picked_and_put_back_until_the_button_passes_them():
    rules, layout = table_of(kit.Passing(2, to=-1))
    view = rules.view(rules.start(shuffler(1)), PERSON)
    for index in (2, 1, 1, 0):
        view = layout.interpret(view, Click("hand", index)).view
    (button,) = [item for item in layout.scene(view).items if isinstance(item, Button)]
    assert (button.text, button.action) == ("Pass Right", f"pass {view.hand[0]} {view.hand[2]}")
    assert [down for _across, down in layout.scene(view).piles["hand"].offsets][:2] == [0, 0.28]
    with pytest.raises(Refused, match="Put one back"):
        layout.interpret(view, Click("hand", 1))


def test_of_two_equal_cards_each_is_picked_by_itself():
    rules, layout = table_of(kit.Passing(2, to=1), pack=rigged("2C").pack[:1] * 12)
    view = rules.view(rules.start(tuple), PERSON)
    for index in (0, 2):
        view = layout.interpret(view, Click("hand", index)).view
    scene = layout.scene(view)
    assert [down == 0 for _across, down in scene.piles["hand"].offsets] == [True, False, True]
    assert rules.refusal(view, layout.offer(view).action) is None


@pytest.mark.parametrize(("players", "size"), [(2, 25), (3, 17), (4, 12)])
def test_large_hands_keep_to_a_wide_table_and_to_a_tall_one(players, size):
    before_play = kit.Passing(1, to=1), kit.Naming(0), kit.Bidding()
    rules, layout = table_of(*before_play, size=size, players=(players,))
    for _, _, state in list(steps(rules, 1))[:16]:
        scene = layout.scene(rules.view(state, PERSON))
        assert (geometry.fault(scene), geometry.fault(scene.upright())) == (None, None)
        assert scene.prompt.endswith((".", "?"))


def test_a_long_game_shows_its_last_hands_and_level_seats_share_a_place():
    rules, layout = table_of(size=1, is_over=lambda self, public: len(public.sheet) == 9)
    *_, (_, _, end) = steps(rules, 1)
    end = end._replace(public=end.public._replace(scores=(1, 4, 4, 0)))
    sheet = layout.scene(rules.view(end, PERSON)).sheet
    assert (sheet.heads, sheet.title) == (
        (*"456789", "Total"),
        "Aunt Mabel and Colonel Otto share the win!",
    )
    assert [(row.place, row.winner) for row in sheet.rows] == [
        (1, True),
        (1, True),
        (3, False),
        (4, False),
    ]
