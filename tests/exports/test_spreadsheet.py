import io
from decimal import Decimal

import pytest
from django.utils import translation

from apps.exports import spreadsheet
from apps.exports.shape import Row, Table
from apps.exports.text import standings_text


def table(*rows, title="Cup", total=None):
    total = len(rows) if total is None else total
    return Table("🏁", title, "Final", "/cup/", ["Points"], total, lambda n: rows[:n], str)


def written(language, *rows):
    spreadsheet.write_csv(table(*rows), spreadsheet.marks_for(language), file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "name",
    [
        *("=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1", "\u200b=1", "'ada", "\u22121"),
        *("\uff1d1", "\uff0b1", "\uff0d1", "\uff20a", "\uff10\uff10\uff17", "٠٠٧"),
        *("007", "42", "1e5", "1E-5", "1-2", "1.5", "1.2.3", "2027-01-31", "9am", "9p"),
        *("TRUE", "false", "Wahr", "FAUX", "verdadero"),
        *("jan1", "Mar-1", "SEPT2", "1-may", "3dic", "août15", "Okt.4"),
    ],
)
def test_a_name_that_would_be_changed_is_marked_as_text(name):
    assert spreadsheet.as_text(name) == f"'{name}"


@pytest.mark.parametrize(
    "name", ["ada", "ada2", "2pac", "e5", "May", "maya1", "_7", "a-1", "Zoë", "truman", "王1"]
)
def test_other_names_are_left_alone(name):
    assert spreadsheet.as_text(name) == name


@pytest.mark.parametrize(
    ("languages", "line"),
    [
        ("en en-GB ja es-MX es-419 xx ../de", '1,"Zoë",1234.5,"No"'),
        ("de de-AT es es-ES fr-CA nl pt-BR", '1;"Zoë";"1234,5";"No"'),
        ("de-CH", '1;"Zoë";1234.5;"No"'),
    ],
)
def test_the_marks_are_those_of_the_devices_language(languages, line):
    for language in languages.split():
        file = written(language, Row(1, "Zoë", False, [1234.5]))
        assert file.startswith(b"\xef\xbb\xbf")
        assert file.decode("utf-8-sig").split("\r\n")[1:] == [line, ""], language


def test_whole_numbers_have_no_decimals_and_a_missing_figure_is_empty():
    row = Row(None, "007", True, [2.0, Decimal("50.00"), Decimal("61.97"), 0, None])
    assert written("de", row).decode().split("\r\n")[1] == '"";"\'007";2;50;"61,97";0;"";"Yes"'


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Summit Solitaire #12 · Été", "Summit-Solitaire-12-Été.csv"),
        ('../"a"\r\nSet-Cookie: b\u202e.exe', "a-Set-Cookie-b-exe.csv"),
        ("🏆", "standings.csv"),
        ("a" * 59 + " b", "a" * 59 + ".csv"),
    ],
)
def test_a_files_name_has_only_the_words_of_its_title(title, name):
    assert spreadsheet.file_name(table(title=title)) == name


def test_the_text_keeps_ties_and_counts_the_rest():
    rows = [Row(rank, f"p{n}", n == 1, [9]) for n, rank in enumerate([1, 2, 2, *[4] * 9])]
    text = standings_text(table(*rows, total=1_012), "http://site").split("\n")
    assert text[:5] == ["🏁 Cup", "Final", "🥇 p0 · 9", "🥈 p1 🤖 · 9", "🥈 p2 · 9"]
    assert text[5:] == [
        *(f"4\ufe0f\u20e3 p{n} · 9" for n in range(3, 10)),
        *("…and 1,002 more players", "http://site/cup/"),
    ]


def test_a_name_that_runs_leftwards_keeps_its_figure_after_it():
    assert "🥇 \u2068שרה\u2069 · 9" in standings_text(table(Row(1, "שרה", False, [9])), "")


def test_the_headings_are_in_the_readers_language(pseudo_language):
    with translation.override(pseudo_language):
        assert written("en").decode("utf-8-sig") == '"⟦Rank⟧","⟦Player⟧","Points","⟦Bot⟧"\r\n'
