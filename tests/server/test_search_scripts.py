"""Each script is searched as its readers expect."""

import random
import unicodedata

import pytest

from coscribe_document.terms import terms, words

# A text, then each query that finds it with what that lights, then queries that do not.
CASES = {
    "korean": (
        "학생들이 운동장에서 축구를 합니다. 시장 운영",
        {
            "운동장": "운동장",
            "축구": "축구",
            "학생": "학생",
            "운동장을": "운동장",
            "축구를": "축구를",
        },
        ["장운동", "구축", "운장", "학새"],
    ),
    "chinese": (
        "明天下午在图书馆开会，讨论预算。",
        {"图书馆": "图书馆", "预算": "预算", "讨论预算": "讨论预算", "下午预算": "下午"},
        ["会议", "天下图", "算预"],
    ),
    "japanese": (
        "ﾊﾟﾝとｺｰﾋｰ、カメラとバスでがっこうへ。",
        {"パン": "ﾊﾟﾝ", "コーヒー": "ｺｰﾋｰ", "ﾊﾞｽ": "バス", "がっこう": "がっこう"},
        ["ハン", "バン", "パス", "ハス", "カス", "かっこう"],
    ),
    "arabic": (
        "قَرَأَ الطُّلَّابُ بالمدرسة وللمعلمين سيارتهم فبقلم كتـــاب إلى ٢٠٢٦",
        {
            "طلاب": "الطُّلَّابُ",
            "مدرسة": "بالمدرسة",
            "المدرسه": "بالمدرسة",
            "معلمين": "وللمعلمين",
            "سيارة": "سيارتهم",
            "قلم": "فبقلم",
            "الكتاب": "كتـــاب",
            "قرا": "قَرَأَ",
            "الي": "إلى",
            "2026": "٢٠٢٦",
        },
        ["درس", "علم"],
    ),
    "hebrew": (
        "וּבַבַּיִת יש סֵפֶר־תורה והילדים",
        {"בית": "וּבַבַּיִת", "ספר": "סֵפֶר", "תורה": "תורה", "ילדים": "והילדים"},
        ["דים"],
    ),
    "devanagari": (
        "दिल की ज़मीन पर हँसी और काम",
        {"दिल": "दिल", "जमीन": "ज़मीन", "हंसी": "हँसी", "काम": "काम"},
        ["दाल", "दल", "कम", "मीन"],
    ),
    "tamil and bengali": ("பள்ளி কলম", {"பள்ளி": "பள்ளி", "কলম": "কলম"}, ["புள்ளி", "কলাম"]),
    "thai": (
        "ฉันกินข้าวที่โรงเรียนและดื่มน้ำ",
        {"ข้าว": "ข้าว", "โรงเรียน": "โรงเรียน", "น้ำ": "น้ำ"},
        ["ขาว", "ข่าว", "กัน"],
    ),
    "european": (
        "Ёжик мой, GRÜẞE, Diyarbakır, İzmir, Wrocław, Tromsø, Đà Nẵng, ΟΔΌΣ, co\u00adop",
        {
            "ежик": "Ёжик",
            "grusse": "GRÜẞE",
            "DIYARBAKIR": "Diyarbakır",
            "izmir": "İzmir",
            "wroclaw": "Wrocław",
            "tromso": "Tromsø",
            "da nang": "Đà Nẵng",
            "οδος": "ΟΔΌΣ",
            "coop": "co\u00adop",
        },
        ["мои"],
    ),
}


@pytest.mark.parametrize("script", CASES)
def test_a_word_is_found_and_lit_and_a_look_alike_is_not(server, script):
    text, present, absent = CASES[script]
    seeker = server.person("Seeker")
    seeker.create(f"# Notes\n\n{text}")
    for typed, expected in present.items():
        results = seeker.search(typed)
        assert results, typed
        start, end = results[0]["highlights"][0]
        assert results[0]["snippet"][start:end] == expected, typed
    for typed in absent:
        assert seeker.search(typed) == [], typed


@pytest.mark.parametrize("script", CASES)
def test_a_decomposed_text_has_the_same_terms(script):
    text = CASES[script][0]
    assert terms(unicodedata.normalize("NFD", text)) == terms(text)


@pytest.mark.parametrize("seed", range(5))
def test_any_text_gives_terms_that_are_safe_in_a_query(seed):
    chance = random.Random(seed)
    ends = chance.choices([0x80, 0x3200, 0x20000], k=5000)
    text = "".join(chr(chance.randrange(end)) for end in ends)
    found = terms(text)
    assert found == [word.term for word in words(text)]
    assert all(found)
    assert {unicodedata.category(character)[0] for character in "".join(found)} <= set("LMN")
