import pytest
from django.conf import settings
from fontTools.ttLib import TTFont

from lessons.content.library import lessons
from practice.variants import variant
from tests.markup import Page, parsed


def signs_in(root):
    return {sign for maths in root.iterfind(".//{*}math") for sign in "".join(maths.itertext())}


@pytest.mark.parametrize(("language", "prefix"), [("en", ""), ("fr", "/fr")])
def test_the_web_fonts_have_every_sign_in_the_course(client, language, prefix):
    """A phone may have no font of its own for these."""
    fonts = (settings.ASSETS_DIR / "static/site/fonts").glob("*.woff2")
    held = {chr(point) for font in fonts for point in TTFont(font).getBestCmap()}
    used = set()
    for lesson in lessons(language).values():
        used |= signs_in(Page(client.get(f"{prefix}/lessons/{lesson.slug}/")).root)
        for question in lesson.all_questions.values():
            drawn = variant(question, 0)
            used |= signs_in(parsed("".join([drawn.prompt, *drawn.explanation])))

    assert {"μ", "σ", "∈"} <= used
    assert used - held == set()
