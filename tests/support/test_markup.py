from cardgames.support.markup import render


def test_a_template_keeps_text_as_text(tmp_path, monkeypatch):
    package = tmp_path / "pages_to_render"
    package.mkdir()
    (package / "__init__.py").touch()
    (package / "page.html").write_text('<p title="{{ words }}">{{ words }}</p>{{ picture | safe }}')
    monkeypatch.syspath_prepend(tmp_path)
    page = render("pages_to_render", "page.html", words='<b>"\x00\ud800', picture="<svg/>")
    assert page == '<p title="&lt;b&gt;&#34;\ufffd\ufffd">&lt;b&gt;&#34;\ufffd\ufffd</p><svg/>'
