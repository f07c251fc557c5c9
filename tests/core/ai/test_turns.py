import threading

from kibitz.core.system.turns import turn


def test_the_second_to_ask_waits_until_the_first_is_done(tmp_path):
    order = []

    def second():
        with turn(tmp_path / "new" / "lock", 60):
            order.append("second")

    thread = threading.Thread(target=second)
    with turn(tmp_path / "new" / "lock", 60):
        thread.start()
        thread.join(0.3)
        order.append("first")
    thread.join()
    assert order == ["first", "second"]


def test_a_lock_that_cannot_be_had_holds_nobody_up_for_ever(tmp_path):
    (tmp_path / "file").write_text("Not a folder, and no database either. " * 9)
    entered = 0
    for file in (tmp_path / "file", tmp_path / "file" / "lock", tmp_path / "held"):
        with turn(file, 0.2), turn(file, 0.2):
            entered += 1
    assert entered == 3
