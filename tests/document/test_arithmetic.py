import random
from decimal import Decimal

import pytest

from coscribe_document.arithmetic import calculate, summarise_column
from coscribe_document.editing.page import Page
from coscribe_document.errors import DocumentError
from coscribe_document.markdown import MarkdownView, read_markdown


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("0.1 + 0.2", "0.3"),
        ("2 + 3 * 4 - 10 / 4 / 5", "13.5"),
        ("-(2 − 5) × -.5", "-1.5"),
        ("1 / 3 * 3", "1"),
        ("2 / 3", "about 0.666666666667"),
        ("1250 * (1 + 5.5%)", "1318.75"),
        ("10% + 5%", "0.15"),
        ("99999999999999999999 * 99999999999999999999", str((10**20 - 1) ** 2)),
    ],
)
def test_an_expression_is_exact(expression, value):
    assert calculate(expression) == value


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("", "found the end"),
        ("1,5 + 2", 'found ","'),
        ("1 200", 'found "200"'),
        ("2 ** 3", 'found "\\*"'),
        ("(1", 'Expected "\\)"'),
        ("1 / (2 - 2)", "zero"),
        ("200 + 10%", "ambiguous"),
        ("(" * 60 + "1" + ")" * 60, "nested"),
        ("-" * 1500 + "1", "nested"),
        ("1+" * 1001, "characters"),
        ("*".join(["9999999999"] * 7), "digits"),
    ],
    ids=lambda value: value[:12],
)
def test_a_refusal_names_its_cause(expression, cause):
    with pytest.raises(DocumentError, match=cause):
        calculate(expression)


def test_any_signs_give_a_number_or_a_refusal():
    rng = random.Random(1)
    answered = 0
    for _ in range(3000):
        try:
            value = calculate("".join(rng.choices("1207.+-*/()% ²", k=rng.randint(1, 7))))
        except DocumentError:
            continue
        answered += Decimal(value.removeprefix("about ")).is_finite()
    assert answered > 100


def page_of(markdown):
    return Page(read_markdown(markdown).tree, MarkdownView(markdown))


def column_of(cells):
    return page_of("| Item | Cost |\n|-|-|\n" + "".join(f"| a | {cell} |\n" for cell in cells))


@pytest.mark.parametrize(
    ("cells", "total"),
    [
        (["1 234,50 €", "**10 €**", "5 euros"], "1 249,50 €"),
        (["€1,234.50", "-€2,000"], "-€765.50"),
        (["1.234,50", "1.000"], "2.234,50"),
        (["CHF 1'234.50", "CHF 12.–"], "CHF 1'246.50"),
        (["−12", "2"], "−10"),
        (["(12)", "2"], "(10)"),
        (["12 %", "0,5 %"], "12,5 %"),
        (["1,234", "2.5"], "1,236.5"),
        (["1,234", "2,5"], "3,734"),
        (["1,234", "1,000,000"], "1,001,234"),
        (["1,234", "2 000"], "2 001,234"),
        (["1 jour", "3 jours", "2 à 3 jours", "12/03/2026", "06 12 34 56 78"], "4 jours"),
        (["~~12~~ 15 €", "5 € (estimé)", "1<sup>2</sup>"], "21 €"),
    ],
)
def test_numbers_are_read_and_written_as_people_do(cells, total):
    assert summarise_column(column_of(cells), "cost").sum == total


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["1,234", "12"], '"1,234" is ambiguous'),
        (["1,234", "1,5", "1.5"], "ambiguous"),
        (["12 €", "3 $"], 'mixes units.*"€", "\\$"'),
        (["12 k€", "3 €"], "mixes units"),
        (["none"], "No row has a number"),
    ],
)
def test_a_column_that_cannot_be_added_is_refused(cells, cause):
    with pytest.raises(DocumentError, match=cause):
        summarise_column(column_of(cells), "2")


BUDGET = """# Travaux

| Poste | Qté | Prix unitaire | TVA (%) |
|-|-|-|-|
| Portes | 3 | 1 200,50 € | 20 |
| Pose | 2,5 h | 40 €/h | 10 |
| Sous-total | | 1 240,50 € | |

# Fête

Les achats prévus :

| Poste | Prix unitaire |
|-|-|
| Somme | 10 € |
| Pain | 5 € |
| Fleurs | à voir |
| Jus | 5 € |
| **TOTAL TTC** | **99 €** |
| | |
| | **20 €** |
"""


@pytest.mark.parametrize("table", ["Fête", "## fête", "| Pain | 5 € |", "achats prévus"])
def test_totals_and_rows_without_a_number_are_left_out_and_named(table):
    assert summarise_column(page_of(BUDGET), "**Prix**", table=table) == (
        *("20 €", "6,67 €", "5 €", "10 €", 3),
        [("Somme", "10 €"), ("Pain", "5 €"), ("Jus", "5 €")],
        [("Fleurs", "à voir"), ("TOTAL TTC", "99 €"), ("row 6", ""), ("row 7", "20 €")],
    )


def test_each_row_is_multiplied_by_another_column():
    page = page_of(BUDGET.replace("€/h", "€"))
    cost = summarise_column(page, "qte", times="Prix unitaire")
    assert (cost.sum, cost.rows) == ("3 701,50 €", [("Portes", "3 601,50 €"), ("Pose", "100,00 €")])
    assert summarise_column(page, "3", table="Travaux", times="TVA").sum == "244,10 €"


@pytest.mark.parametrize(
    ("column", "table", "cause"),
    [
        ("Prix unitaire", "", 'Several tables.*"Travaux".*"Fête"'),
        ("Poids", "", 'No table has a column "Poids"'),
        ("9", "Fête", 'No column.*1 "Poste", 2 "Prix unitaire"'),
        ("2", "Quokka", "not in the document"),
    ],
)
def test_an_unclear_column_is_refused_with_the_choices(column, table, cause):
    with pytest.raises(DocumentError, match=cause):
        summarise_column(page_of(BUDGET), column, table=table)


def test_a_merged_cell_counts_once_and_shifts_no_column():
    page = page_of(
        "<table><tr><th>Site</th><th>Job</th><th>Cost</th></tr>"
        '<tr><td rowspan="2">Hall</td><td>Roof</td><td>1</td></tr>'
        '<tr><td>Door</td><td rowspan="2">20</td></tr><tr><td>Gym</td><td>Door</td></tr>'
        '<tr><td colspan="2">Grand total</td><td>21</td></tr></table>'
    )
    assert summarise_column(page, "Cost").rows == [("Hall", "1"), ("Hall", "20")]


@pytest.mark.parametrize(("names", "column"), [("", "2"), ("| Item | Cost |\n", "Cost")])
def test_a_table_whose_header_is_empty_loses_no_row(names, column):
    page = page_of(f"| | |\n|-|-|\n{names}| a | 1 |\n| b | 2 |\n")
    assert summarise_column(page, column).sum == "3"


def test_any_column_adds_up_in_its_own_notation():
    for seed in range(60):
        rng = random.Random(seed)
        signs = str.maketrans(",.", rng.choice([",.", ".,", " ,", "\u202f,", "'."]))
        form = rng.choice(["{}", "{} €", "£{}", "{} kg"])
        values = [Decimal(rng.randrange(10**5, 10**9)) / 100 for _ in range(rng.randint(1, 8))]
        *cells, total, largest = (
            form.format(f"{value:,.2f}".translate(signs))
            for value in (*values, sum(values), max(values))
        )
        summary = summarise_column(column_of(cells), "Cost")
        assert (summary.sum, summary.largest) == (total, largest), seed
