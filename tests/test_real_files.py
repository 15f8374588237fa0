"""Files as survey programs, spreadsheets and people save them: read rightly, or asked about."""

import bz2
import io
import json
import re

import docx
import openpyxl
import pytest
from fpdf import FPDF

from course_utils import documents
from course_utils.datasets import read_corpus
from course_utils.errors import CourseError, CourseWarning
from tests.test_read_corpus import as_csv, as_xlsx, as_zip

pytestmark = pytest.mark.filterwarnings("ignore::course_utils.errors.CourseWarning")

TEXTS = [
    "The bus came ten minutes late again.",
    "A driver helped me lift the pram.",
    "Tickets cost more than a taxi now.",
    "Clean seats and a smooth ride home.",
]
LABELS = ["Poor", "Good", "Poor", "Good"]
PAIRS = [list(pair) for pair in zip(TEXTS, LABELS)]
RECORDS = [{"answer": text, "rating": label} for text, label in PAIRS]
DATED = [[f"2026-05-0{n} 09:30:00", *pair] for n, pair in enumerate(PAIRS, 1)]


def workbook(change, *sheets):
    book = openpyxl.load_workbook(io.BytesIO(as_xlsx(*sheets)))
    change(*book.worksheets[1:])
    book.save(out := io.BytesIO())
    return out.getvalue()


def as_pdf(*pages, password=None):
    pdf = FPDF()
    pdf.set_font("helvetica")
    for page in pages:
        pdf.add_page()
        pdf.write(text=page) if page else pdf.rect(10, 10, 50, 50, "F")
    if password:
        pdf.set_encryption(password, password)
    return bytes(pdf.output())


def as_docx(*paragraphs):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.add_table(1, 1).cell(0, 0).text = "In a table."
    document.save(out := io.BytesIO())
    return out.getvalue()


SAVED = {
    "questions.csv": as_csv([["How was your journey?", "How would you rate it?"], *PAIRS]),
    "google_forms.csv": as_csv(
        [["Timestamp", "Please tell us about your trip.", "Rating"], *DATED]
    ),
    "microsoft_forms.xlsx": as_xlsx(
        [["ID", "Email", "Name", "Start time", "Tell us more about it", "Your rating"]]
        + [[n, "anonymous", None, *row] for n, row in enumerate(DATED, 1)]
    ),
    "qualtrics.csv": as_csv(
        [
            ["EndDate", "Q4", "Q5"],
            ["End Date", "Say why, in a few words.", "Rate the trip"],
            [json.dumps({"ImportId": name}) for name in ("endDate", "QID4_TEXT", "QID5")],
            *DATED,
        ]
    ),
    "qualtrics.xlsx": as_xlsx([["EndDate", "Q4", "Q5"], ["End Date", "Say why.", "Rate"], *DATED]),
    "surveymonkey.csv": as_csv(
        [["End", "Why?", "Rate"], ["", "Open-Ended Response", "Response"], *DATED]
    ),
    "years.csv": as_csv([["Antwort", "Urteil", "2025"], *[[*p, n] for n, p in enumerate(PAIRS)]]),
    "numbered.csv": as_csv([["Avis", "label", 1, 2, 3], *[[*pair, 1, 2, 3] for pair in PAIRS]]),
    "japanese.csv": as_csv([["感想", "評価"], *PAIRS]),
    "titled.csv": as_csv([["Umfrage im Mai", "", ""], ["Datum", "Antwort", "Urteil"], *DATED]),
    "dated_no_header.csv": as_csv(DATED),
    "spaced.csv": "text, label\n" + "".join(f"{text}, {label}\n" for text, label in PAIRS),
    "spaced_last.csv": "label, text\n" + "".join(f"{label}, {text}\n" for text, label in PAIRS),
    "commas.txt": as_csv([["Antwort", "Urteil"], *PAIRS]),
    "label_first": as_csv([pair[::-1] for pair in PAIRS], delimiter="\t"),
    "label_last.txt": as_csv(PAIRS, delimiter="\t"),
    "fasttext.train": "".join(f"__label__{label} {text}\n" for text, label in PAIRS),
    "fasttext_last.txt": "".join(f"{text} __label__{label}\n" for text, label in PAIRS),
    "array.json": json.dumps(RECORDS, indent=2),
    "wrapped.json": json.dumps({"version": 2, "data": RECORDS}),
    "columns.json": json.dumps({"answer": TEXTS, "rating": LABELS}),
    "pandas_numbers.csv": as_csv([[0, 1], *PAIRS]),
    "records.txt": "\n".join(map(json.dumps, RECORDS)),
    "packed.csv.bz2": bz2.compress(as_csv(PAIRS).encode()),
    "introduced.xlsx": as_xlsx([["Our survey"], ["The answers are on the next sheet."]], PAIRS),
    "hidden.xlsx": workbook(
        lambda first, _: setattr(first, "sheet_state", "hidden"), DATED[:2], PAIRS
    ),
}


def pairs_in(path, **options):
    return read_corpus(path, **options)[["text", "label"]].fillna("?").values.tolist()


@pytest.mark.parametrize("name", SAVED)
def test_every_export_gives_the_same_texts_and_labels(write, name):
    assert pairs_in(write(name, SAVED[name])) == PAIRS


@pytest.mark.parametrize(
    ("name", "content", "wanted"),
    [
        ("a.csv", as_csv([["Tell us what you liked about it."], *zip(TEXTS)]), "header=1"),
        ("a.csv", "\n".join(text.replace(" ", ", ", 1) for text in TEXTS), "header=False"),
        (
            "a.csv",
            as_csv([["When", "Why", "Remark"], *[[*r[:2], f"we rang {r[1]}"] for r in DATED]]),
            "text=",
        ),
        ("a.xlsx", as_xlsx(PAIRS, PAIRS), "sheet="),
        ("a.csv", "\n".join(["Fine", "Fine", *TEXTS]), "header=1"),
    ],
    ids=range(5),
)
def test_a_doubt_is_a_question_with_a_call_that_settles_it(write, name, content, wanted):
    with pytest.raises(CourseError) as caught:
        read_corpus(write(name, content))
    (call,) = re.findall(rf"read_corpus\(.*{wanted}.*", str(caught.value))
    assert [text.split()[-1] for text in eval(call)["text"]] == [t.split()[-1] for t in TEXTS]


def test_the_header_can_be_on_any_line_and_each_row_says_where_it_came_from(write):
    rows = [
        ["Saved", "today"],
        ["Ticket", "Reply"],
        ["a", "Two\nlines of text"],
        [],
        ["b", "One more"],
    ]
    result = read_corpus(write("a.csv", as_csv(rows)), header=2)
    assert result[["Ticket", "line"]].values.tolist() == [["a", 3], ["b", 6]]
    for header in (4, 0, True, "first"):
        with pytest.raises(CourseError, match="header|line 4"):
            read_corpus(write("a.csv", as_csv(rows)), header=header)


@pytest.mark.parametrize(
    "answers",
    [
        ["车来得很准时", "座位太脏了", "司机态度很好"],
        ["รถมาช้ามาก", "ที่นั่งสะอาดดี", "แพงเกินไป"],
        ["Too slow", "Fine", "Not cheap enough"],
    ],
    ids=["Chinese", "Thai", "short"],
)
def test_texts_without_many_spaces_are_found(write, answers):
    rows = [[f"R_{n}x", f"2026-05-0{n}", answer] for n, answer in enumerate(answers, 1)]
    assert (
        list(read_corpus(write("a.csv", as_csv([["Nr", "Tag", "Q7"], *rows])))["text"]) == answers
    )


def test_cells_are_read_as_the_spreadsheet_shows_them(write):
    def change(sheet):
        sheet.merge_cells("A2:A3")
        sheet["A2"].number_format = sheet["A4"].number_format = "000"

    rows = [["label", "text"], [7, "One\r\ntwo"], [None, "Three"], [12, "Four"], [None, "Five"]]
    expected = [["One\ntwo", "007"], ["Three", "007"], ["Four", "012"], ["Five", "?"]]
    assert pairs_in(write("a.xlsx", workbook(change, rows))) == expected


def test_an_array_of_strings_and_a_tsv_with_bare_quotes(write):
    assert list(read_corpus(write("a.json", json.dumps(TEXTS)))["text"]) == TEXTS
    rows = [['"So it begins', "a"], ["and so it goes on", "b"], ['until it ends"', "a"]]
    for separator in "\t|;":
        assert pairs_in(write("a.txt", "\n".join(map(separator.join, rows)))) == rows


@pytest.mark.parametrize(
    "lines",
    [
        ["It cost 1,200 euros", "We drove 3,400 miles", "Over 5,000 people came"],
        ["房间很安静,早餐不错", "服务太差,不会再来", "位置很好,价格合适"],
        ["Yes, it was late", "No, it came early", "Yes, very late", "No, not at all"],
    ],
)
def test_a_comma_in_every_line_does_not_make_a_table(write, lines):
    assert list(read_corpus(write("a.txt", "\n".join(lines)))["text"]) == lines


def test_one_stray_byte_does_not_change_the_encoding(write):
    with pytest.raises(CourseError, match="line 4: not valid utf-8"):
        read_corpus(write("a.txt", "Déjà vu\n".encode() * 3 + b"It cost \xa35"))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("feed.txt", '<?xml version="1.0"?>\n<posts>\n<post>Hello there</post>\n</posts>'),
        ("script", "function add(a, b) {\n  return a + b;\n}\nconsole.log(add(1, 2));"),
        ("tool.py", "print('hello')"),
        ("notes.txt", "{\\rtf1\\ansi\nDear all, the bus was late\\par\nYours\\par\n}"),
    ],
)
def test_markup_and_code_are_not_lines_of_text(write, name, content):
    with pytest.raises(CourseError, match="markup or program code"):
        read_corpus(write(name, content))


@pytest.mark.parametrize(
    "pattern",
    [
        "{split}/{label}",
        "all/v2/{split}/{label}",
        "{label}/{split}",
        "news-{split}/{label}",
        "{split}ing/{label}",
    ],
)
def test_wrappers_and_splits_are_not_labels(write, tmp_path, pattern):
    splits = ["train", "train", "test", "test"]
    for number, (text, label, split) in enumerate(zip(TEXTS, LABELS, splits)):
        write(f"posts/{pattern.format(split=split, label=label)}/{number}", text)
    write("posts/loose.txt", "Unsorted.")
    got = read_corpus(tmp_path / "posts")[["text", "label", "split"]].fillna("?").values.tolist()
    assert sorted(got) == sorted([*map(list, zip(TEXTS, LABELS, splits)), ["Unsorted.", "?", "?"]])


def test_documents_give_their_text_and_page_and_every_other_file_is_named(write, tmp_path):
    readable = {
        "a.pdf": as_pdf(TEXTS[0], "", TEXTS[1]),
        "b.docx": as_docx("Minutes", "First\nsecond"),
        "c.html": "<script>let a</script><h1>Fares &amp; times</h1><p>All <b>up</b>.",
        "d.md": "# Plan\n\nSee [the map](map.png), *soon*.",
    }
    reasons = {
        "scan.pdf": (as_pdf(""), "OCR"),
        "locked.pdf": (as_pdf("Secret", password="word"), "password"),
        "cut.pdf": (b"%PDF-1.4", "damaged"),
        "cut.docx": (as_zip({"[Content_Types].xml": ""}), "damaged"),
        "photo.jpg": (b"\xff\xd8", "not a document"),
        "blank.txt": ("", "empty"),
    }
    for name, content in (readable | {name: pair[0] for name, pair in reasons.items()}).items():
        write(f"papers/{name}", content)
    with pytest.warns(CourseWarning) as caught:
        result = read_corpus(tmp_path / "papers")
    assert result.fillna({"page": 0}).values.tolist() == [
        [TEXTS[0], 1, "a.pdf"],
        [TEXTS[1], 3, "a.pdf"],
        ["Minutes\nFirst\nsecond\nIn a table.", 0, "b.docx"],
        ["Fares & times\nAll up.", 0, "c.html"],
        ["Plan\nSee the map, soon.", 0, "d.md"],
    ]
    said = "\n".join(str(warning.message) for warning in caught)
    assert "a.pdf: left out page(s) 2" in said
    assert all(re.search(f"{name} .*{reason}", said) for name, (_, reason) in reasons.items())
    for name in readable:
        alone = read_corpus(tmp_path / "papers" / name)
        assert list(alone["text"]) == list(result["text"][result["file"] == name])


def test_documents_past_a_limit_are_refused(write, monkeypatch):
    monkeypatch.setattr(documents, "MAX_PAGES", 1)
    with pytest.raises(CourseError, match="2 pages, past the limit"):
        read_corpus(write("a.pdf", as_pdf(*TEXTS[:2])))
    with pytest.raises(CourseError, match="once unpacked"):
        read_corpus(write("a.docx", as_zip({"[Content_Types].xml": bytes(10**8)})))
