import pytest
from bs4 import BeautifulSoup

from course_utils import datasets, text
from course_utils.errors import CourseError


@pytest.mark.parametrize(
    ("markup", "plain"),
    [
        ("fine<br /><BR>dull", "fine dull"),
        ("in<i>cred</i>ible", "incredible"),
        ("<ul><li>one<li>two</ul>", "one two"),
        ('<a href="x?a>b" title=y>link</a>', "link"),
        ("<review><o:p>kept</o:p></review>", "kept"),
        ("salt &amp; pepper&nbsp;&#33; &lt;b&gt;", "salt & pepper ! <b>"),
        ("a<style>p {}</style><!-- <b>x</b> --><script>1 < 2</script>b", "a b"),
        ("one<hr noshade size=1>two", "one two"),
        ("<!DOCTYPE html>\n<html>page</html>", "page"),
    ],
)
def test_markup_is_removed(markup, plain):
    assert text.clean(markup) == plain


@pytest.mark.parametrize(
    "plain",
    [
        "we <3 it, and 1 < 2 > 0",
        "p <q and so on",
        "if a <b and c> d",
        "when i<b and n=3 then j>0",
        "a <p value near .01 with df=4 and t>2",
        "oh well <sigh> write to <jo@example.org>",
        "https://example.org/?a=1&copy=2",
        "R&D; AT&T",
        "an unclosed <script> and <!-- lose nothing",
    ],
)
def test_what_only_resembles_markup_stays(plain):
    assert text.clean(plain) == plain


def test_clean_agrees_with_beautifulsoup_on_real_reviews():
    reviews = [r for r in datasets.load_imdb()["text"][:800] if r.count("<") == r.count("<br />")]
    for review in reviews:
        if "&" not in review:
            assert (
                text.clean(review).split()
                == BeautifulSoup(review, "html.parser").get_text(" ").split()
            )
    assert len(reviews) > 700


@pytest.mark.parametrize(
    ("string", "tokens"),
    [
        ("Don't, won’t, can´t!", "don't won't can't"),
        ("'Quoted' dogs' ''bones'' rock'n'roll a''b", "quoted dogs bones rock'n'roll a b"),
        ("well-made_film 9/10 ½", "well made film 9 10"),
        ("Cafe\u0301 CAFÉ ﬁlm Straße", "café café film strasse"),
        ("अच्छी कहानी। நல்ல படம்", "अच्छी कहानी நல்ல படம்"),
        ("Хороший фильм; ΟΔΟΣ İstanbul", "хороший фильм οδος istanbul"),
        ("می\u200cخواهم، فِيلْم", "می\u200cخواهم فِيلْم"),
        ("love❤️it 👨\u200d👩 hy\u00adphen col·lecció", "love it hyphen col·lecció"),
        (" ... ", ""),
    ],
)
def test_tokens(string, tokens):
    assert text.tokenize(string) == tokens.split()


@pytest.mark.parametrize(
    "spellings",
    [
        "IŞIK ışık Işık",
        "İZMİR izmir İzmir",
        "STRASSE Straße STRAẞE",
        "ΟΔΟΣ οδος οδοσ",
        "ǄEP ǅep džep",
    ],
)
def test_every_spelling_of_a_word_gives_one_token(spellings):
    tokens = text.tokenize(spellings)
    assert len(tokens) == 3 and len(set(tokens)) == 1


@pytest.mark.parametrize("function", [text.clean, text.tokenize])
@pytest.mark.parametrize("value", [None, float("nan"), ["a list"], b"bytes"])
def test_only_strings_are_taken(function, value):
    with pytest.raises(CourseError, match="one string"):
        function(value)
