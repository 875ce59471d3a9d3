import re
import string
import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domains.security.taint.regexes import backtracks_badly, characters_admitted, characters_removed

ASCII = set(map(chr, range(128)))
WORD = set(string.ascii_letters + string.digits + "_")


@pytest.mark.parametrize(
    ("pattern", "verdict"),
    [
        (r"((a)+)+$", "exponential"),
        (r"(a|a)*$", "exponential"),
        (r"(a|aa)+b", "exponential"),
        (r"(a?b?)*$", "exponential"),
        (r"(\w+\s?)*$", "exponential"),
        (r"(\w+\s?){1,50}$", "exponential"),
        (r"(a{1,30})+$", "exponential"),
        (r'"(\\.|[^"])*"', "exponential"),
        (r"(?i)(ab|AB)*$", "exponential"),
        (r"((a+)+b)*", "exponential"),
        (r"(?=(a+)+b)", "exponential"),
        (r"(?>(a+)+b)", "exponential"),
        (r"(?<word>\p{L}+)*$", "exponential"),
        (r"([\u{400}-\u{4ff}]+-?)+$", "exponential"),
        (r"((a)+)+", "latent"),
        (r"(a+)+b*", "latent"),
        (r"(a+)+[^]*$", "latent"),
        (r"\d+\d+$", "polynomial"),
        (r".*=.*;", "polynomial"),
        (r"\s*,?\s*x", "polynomial"),
        (r"(\w+\s)*$", None),
        (r"([a-z]+\.)*[a-z]+$", None),
        (r"(a|b)*$", None),
        (r"(ab|AB)*$", None),
        (r'"(\\.|[^"\\])*"', None),
        (r"(\b\w+\b\s*)*$", None),
        (r"(\w+(?!\w),?)*$", None),
        (r"(a++)+$", None),
        (r"(?>a+)+$", None),
        (r"(?>a|a)*$", None),
        (r"(?>(a+)+)b", None),
        (r"([0-9a-f]{32})+$", None),
        (r"(\d{1,3}\.?){4}$", None),
        (r"\w{1,64}\w{1,64}$", None),
        (r"\d+\d+", None),
    ],
)
def test_backtracking_of_a_match_at_the_start(pattern, verdict):
    assert backtracks_badly(pattern, True, False) == verdict


def test_a_full_match_can_fail_after_the_ambiguous_part():
    assert backtracks_badly(r"(a+)+", True, True) == "exponential"


@pytest.mark.parametrize(
    ("pattern", "verdict"),
    [
        (r"\s+$", "polynomial"),
        (r"<[^>]*>", "polynomial"),
        (r"(?m)^\s*x", "polynomial"),
        (r"^\s+$", None),
        (r"\s+", None),
        (r"\b\w+@", None),
        (r"(?<!\d)\d+x", None),
        (r'".*?"', None),
        (r"(?:[0-9a-f]{2}:){1,15}x", None),
    ],
)
def test_a_search_tries_every_start(pattern, verdict):
    assert backtracks_badly(pattern, False, False) == verdict


@pytest.mark.parametrize(
    ("pattern", "start", "end", "admitted"),
    [
        (r"\w+", True, True, WORD),
        (r"^\w+$", False, False, WORD | {"\n"}),
        (r"^\w+$", True, True, WORD),
        (r"\A\w+\Z", False, False, WORD),
        (r"^a$|^b\Z", False, False, set("ab\n")),
        (r"(?i)a[b-c]", True, True, set("abcABC")),
        (r"[^/]+", True, True, ASCII - {"/"}),
        (r"[^]]+", True, True, ASCII - {"]"}),
        (r"[^][]+", True, True, ASCII - set("[]")),
        (r"[^]+[a]", True, True, ASCII),
        (r"(?<x>[\p{Lu}\d])\k<x>\u{2d}", True, True, set(string.ascii_uppercase + string.digits + "-")),
        (r"(?=([ab]))\1", True, True, set("ab")),
        (r"\w+", True, False, None),
        (r"\w+$", False, False, None),
        (r"^a|b$", False, False, None),
        (r"^a($)?", False, False, None),
        (r"(?m)^\w+$", False, False, None),
    ],
)
def test_characters_admitted(pattern, start, end, admitted):
    assert characters_admitted(pattern, start, end) == admitted


@pytest.mark.parametrize(
    ("pattern", "removed"),
    [
        (r"[^\w.-]", ASCII - WORD - set(".-")),
        (r"\W", ASCII - WORD),
        (r"[<>]+", set("<>")),
        (r"[<>]*", set("<>")),
        (r"\r|\n", set("\r\n")),
        (r"\r?\n", {"\n"}),
        (r"\.\.|/", {"/"}),
        (r" *; *", {";"}),
        (r"(?i)x", set("xX")),
        (r"<[^>]*>", set()),
        (r"^/+", set()),
        (r"/{2,}", set()),
        (r"/*?", set()),
        (r"/?+/", set()),
        (r"(?<!\\)'", set()),
    ],
)
def test_characters_removed(pattern, removed):
    assert characters_removed(pattern) == removed


@pytest.mark.parametrize(
    "pattern", ["(a+", "[z-a]", r"\p{Unheard}", r"\u{zz}", "a{99999999999999}", "(" * 999 + ")" * 999]
)
def test_nothing_is_known_of_a_faulty_pattern(pattern):
    assert backtracks_badly(pattern, True, True) is None
    assert characters_admitted(pattern, True, True) is None
    assert characters_removed(pattern) == set()


def test_a_pattern_that_python_warns_of_is_read_in_silence():
    with warnings.catch_warnings(action="error"):
        assert characters_removed("[[a]") == set("[a")


def test_work_is_bounded_when_counts_multiply():
    assert backtracks_badly("(" * 20 + "ab" + "){4}" * 20, True, True) is None


patterns = st.recursive(
    st.sampled_from(["a", "b", "<", "[ab]", "[^a]", ".", r"\W", "^", "$", r"\Z", r"\b", "(?!a)", ""]),
    lambda inner: st.one_of(
        st.builds("{}{}".format, inner, inner),
        st.builds("(?:{}|{})".format, inner, inner),
        st.builds("(?>{})".format, inner),
        st.builds("(?:{}){}".format, inner, st.sampled_from(["*", "+", "?", "*?", "+?", "{2}"])),
    ),
    max_leaves=6,
)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(patterns, st.lists(st.text("ab<\n", max_size=4), min_size=5, max_size=5))
def test_answers_agree_with_the_real_matcher(pattern, subjects):
    for subject in subjects:
        assert not characters_removed(pattern) & set(re.sub(pattern, "", subject))
        for run, anchors in [
            (re.search, (False, False)),
            (re.match, (True, False)),
            (re.fullmatch, (True, True)),
        ]:
            admitted = characters_admitted(pattern, *anchors)
            assert admitted is None or not run(pattern, subject) or set(subject) <= admitted
