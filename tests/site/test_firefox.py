from tests.browser.test_firefox import a_first_visit, firefox  # noqa: F401


def test_a_lesson_a_move_a_hint_a_chart_and_a_reload(firefox, server):  # noqa: F811
    a_first_visit(firefox, server.address)
