"""Pages with little height, or large type."""


def test_progress_beside_the_views_does_not_widen_the_window(user, corpus_page):
    page = user.visit("embeddings")
    user.window.resize(1280, 560)
    page.show_training("Step through")
    user.wait()
    least = page.minimumSizeHint().width()
    page.job_bar.show()
    user.wait()
    assert page.title.parentWidget().x() > page.views.tabBar().width()
    assert page.minimumSizeHint().width() == least


def test_a_hidden_table_takes_the_large_type_when_it_is_shown(user, corpus_page):
    table = corpus_page.table.view
    usual = table.rowHeight(0)
    corpus_page.views.visit("N-grams")
    user.press("F5")
    corpus_page.views.visit("Zipf")
    assert table.rowHeight(0) > 1.2 * usual


def test_every_view_of_the_corpus_is_in_sight_on_a_projector(user, corpus_page):
    user.press("F5")
    user.window.showNormal()
    user.window.resize(1280, 720)
    user.wait()
    titles = corpus_page.views.tabBar()
    assert titles.sizeHint().width() <= corpus_page.views.width() < 1280
