from nlpstudio.ui.lessons.changes import Changes


def test_trying_other_settings_is_not_work_to_keep_but_writing_is(user, corpus_page):
    page = user.visit("lm")
    changes = Changes(user.window.desk)
    for state in ({"order": 2}, {"method": "interpolation", "weights": [0.25, 0.25, 0.5]}):
        page.restore(state)
        user.wait()
    assert {("lm", "earlier"), ("lm", "weights")} <= changes.changed().keys()
    assert not changes.hold_work()
    page.restore({"Rank": {"alternatives": "mine"}})
    assert changes.hold_work()
