import io
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refml import InputError, read_table

NAMES = ["size", "weight", "colour", "kind"]
ROWS = [
    [1, 1.5, "rosé", "pear"],
    [2, 1200.25, "green", "fig"],
    [3, None, "rosé", "pear"],
    [4, -0.5, "green", "fig"],
    [5, 2.0, "rosé", "fig"],
]
HEADER = "size,weight,colour,kind\n"
BODY = "1,1.5,rosé,pear\n2,1200.25,green,fig\n3,?,rosé,pear\n4,-0.5,green,fig\n5,2,rosé,fig\n"
CLEAN = HEADER + BODY
SEMICOLONS = CLEAN.replace(",", ";")


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        (tmp_path / "table").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(tmp_path / "table", **options)

    return read


def each_cell(form, text=CLEAN, separator=","):
    lines = [separator.join(map(form.format, line.split(","))) for line in text.splitlines()]
    return "\n".join(lines)


SAME = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", " | "),
    "single spaces": CLEAN.replace(",", " "),
    "aligned": each_cell("{:>9}", separator=""),
    "aligned with decimal commas": each_cell("{:>9}", separator="").replace(".", ","),
    "BOM": "\ufeff" + CLEAN,
    "BOM and quotes": "\ufeff" + each_cell('"{}"'),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "double spaced": CLEAN.replace("\n", "\r\r\n"),
    "blank rows": "\n \n" + CLEAN.replace("pear\n", "pear\n\n,,,\n") + " , ,\n",
    "ruled": HEADER + "-,-,,\n" + BODY + "---,---,---,---\n",
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "trailing separator on rows": HEADER + BODY.replace("\n", ",\n"),
    "trailing separator on the header": HEADER.replace("\n", ",\n") + BODY,
    "padded": each_cell(" {}\u00a0 "),
    "padded quotes": each_cell(' "{}" '),
    "title": "Fruit\n\n" + CLEAN,
    "title with a comma": "Fruit, by size\n" + CLEAN,
    "title with a quote": '"Fruit\n' + CLEAN,
    "padded title": "Fruit,,,\nExported,today,,\n,,,\n" + CLEAN,
    "comments": "# one, two, three, four\n#five\n" + CLEAN,
    "commented header": "# " + CLEAN,
    "sep line": "sep=:\n" + CLEAN.replace(",", ":"),
    "decimal commas": SEMICOLONS.replace(".", ","),
    "quoted decimal commas": each_cell('"{}"').replace(".", ","),
    "thousands commas": CLEAN.replace("1200.25", '"1,200.25"'),
    "thousands points": SEMICOLONS.replace(".", ",").replace("1200", "1.200"),
    "thousands spaces": SEMICOLONS.replace(".", ",").replace("1200", "1\u202f200"),
    "1.0": CLEAN.replace("\n3,", "\n3.0,"),
    "exponent and minus sign": CLEAN.replace("-0.5", "\u22125E-1"),
    "full-width letters": CLEAN.replace("fig", "ｆｉｇ", 1),
    "decomposed accents": CLEAN.replace("é", unicodedata.normalize("NFD", "é"), 1),
    **{
        f"missing as {word!r}": CLEAN.replace("?", word)
        for word in ["", "NA", "n/a", "NaN", "null", "None", "-", "#N/A"]
    },
}


@pytest.mark.parametrize("form", SAME)
def test_the_same_as_the_clean_file(read, form):
    table = read(SAME[form])
    assert (table.columns, table.rows) == (NAMES, ROWS)


@pytest.mark.parametrize(
    "text", [BODY, "Fruit\n" + BODY, "# note\n" + BODY, BODY.replace("\n", ",\n")]
)
def test_no_header(read, text):
    table = read(text)
    assert (table.columns, table.rows, table.named) == (["x0", "x1", "x2", "x3"], ROWS, False)


@pytest.mark.parametrize("corner, start", [(",", 0), ('"",', 1), ("Unnamed: 0,", 0), ("", 1)])
def test_row_numbers_are_not_a_feature(read, corner, start):
    lines = [f"{i},{line}\n" for i, line in enumerate(BODY.splitlines(), start)]
    X, _ = read(corner + HEADER + "".join(lines)).split()
    assert (X.columns, X.rows) == (NAMES[:-1], [row[:-1] for row in ROWS])


WRONG = {
    "encoding": (
        CLEAN.encode("cp1252"),
        "line 2, character 10 is not utf-8 text.*--encoding",
        {"encoding": "cp1252"},
    ),
    "UTF-16": (CLEAN.encode("utf-16"), "line 1 .*utf-16.*--encoding", {"encoding": "utf-16"}),
    "stray word": (
        CLEAN.replace("?", "oops"),
        "line 4, column 'weight': 'oops' is not a finite number.*--missing.*--categorical",
        {"missing": ["oops"]},
    ),
    "infinity": (CLEAN.replace("?", "inf"), "line 4, column 'weight': 'inf'", {"missing": ["inf"]}),
    "short row": (CLEAN + "6,7\n", "line 7 has 2 cells, and line 1 has 4.*--skip", {"skip": [7]}),
    "long row": (CLEAN + "6,7,a,b,c\n", "line 7 has 5 cells", {"skip": [7]}),
    "totals": (
        CLEAN + "Total,1203.25,,\n",
        "line 7, column 'size': 'Total' looks like a totals row.*--skip",
        {"skip": [7]},
    ),
    "bare totals": (
        CLEAN + "15,1203.25,,\n",
        "line 7 is the sum of the lines above",
        {"skip": [7]},
    ),
    "units": (
        HEADER + "cm,kg,,\n" + BODY,
        "line 2, column 'size': 'cm'.*row of units.*--skip",
        {"skip": [2]},
    ),
    "second header": (CLEAN + HEADER, "line 7 repeats the header", {"skip": [7]}),
    "case": (
        CLEAN.replace("2,rosé,fig", "2,rosé,Fig"),
        "line 6, column 'kind': 'Fig' differs from 'fig' only by case.*--case",
        {"case": "fold"},
    ),
    "full stop": (CLEAN.replace("fig", "fig.", 1), "line 3.*its spelling", {"case": "fold"}),
    "open quote": (
        CLEAN + '6,7,"red,fig\n7,8,red,fig\n',
        "line 7 has a quote that is not closed",
        {"skip": [7, 8]},
    ),
}


@pytest.mark.parametrize("form", WRONG)
def test_a_message_names_the_cause_and_its_option_settles_it(read, form):
    content, message, options = WRONG[form]
    with pytest.raises(InputError, match=message):
        read(content)
    assert read(content, **options).rows == ROWS


@pytest.mark.parametrize(
    "content, message",
    [
        ("", "empty"),
        ("\n,,\n", "empty"),
        (HEADER, "only one"),
        (b"PK\x03\x04\x14\x00\x00", "spreadsheet"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "spreadsheet"),
        (CLEAN.replace("weight", "size"), "line 1 has 2 columns named 'size'"),
        ("a,b\nc,d\ne,f\n", "line 1 .* could be a header or data.*--header"),
        ("0,1,2\n1.5,2.5,3.5\n4.5,5.5,6.5\n", "could be a header or data"),
        (
            "a;b\n1,234;x\n2,345;y\n",
            "line 2, column 'a': '1,234' could be 1234 or 1.234.*--decimal",
        ),
        ("a;b\n1,5;x\n2.5;y\n", "another decimal mark"),
        ("1,1.5\n" + BODY, "line 2 has 4 cells, and line 1 has 2"),
        ("size,weight,colour\n" + BODY.replace("1,1.5", "7,1.5"), "line 2 has 4 cells"),
        ("a,b\n" + "".join(f"{i} kg,x\n" for i in range(12)), "'0 kg' is a number with a unit"),
        ("a,b\n1,x\n2,x\nthree,y\n", "'three' is not a finite number"),
        ("1," * 100_000 + "1\n", "past the limit of 100000"),
        ("x" * 10_000_001, "line 1 is past the limit"),
    ],
    ids=range(16),
)
def test_other_messages(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_stray_word_far_down_is_found(read):
    with pytest.raises(InputError, match="line 2002, column 'size': 'l2'"):
        read(HEADER + BODY * 400 + "l2,1,green,fig\n")


def test_a_scale_that_ends_in_a_word_is_categorical(read):
    assert read("doors,y\n" + "2,a\n4,b\nmore,a\n" * 5).rows[:3] == [
        ["2", "a"],
        ["4", "b"],
        ["more", "a"],
    ]


def test_none_is_a_category_among_words(read):
    assert read("x,y\n1,none\n2,None\n3,NA\n", case="keep").split()[1] == ["none", "None", None]
    assert read("x,y\n1,NA\n2,\n", missing=[]).split()[1] == ["NA", None]


def test_labels_stay_as_they_were_written(read):
    assert repr(read("x,y\n1.5,1\n2.5,2\n").split()[1]) == "[1, 2]"
    assert read("x,y\n1,007\n2,7\n3,12\n").split()[1] == ["007", "7", "12"]
    assert read("x,y\n01,a\n2,b\n", categorical=["x"]).rows == [["01", "a"], ["2", "b"]]


def test_cells_may_hold_separators_quotes_and_line_breaks(read):
    assert read('n,text\n1,"a, ""b""\nc"\n2,5" nail\n').split()[1] == ['a, "b"\nc', '5" nail']
    assert read("n  kind\n1  no lenses\n2  soft\n").split()[1] == ["no lenses", "soft"]
    assert read("#f00,1\n#0f0,2\n#00f,5\n").rows == [["#f00", 1], ["#0f0", 2], ["#00f", 5]]


def test_a_dropped_column_is_not_checked(read):
    assert read(CLEAN.replace("?", "oops"), drop=["weight"]).columns == ["size", "colour", "kind"]


PIECES = [
    *'\n\n\r,,;\t |"#-.01ae?\ufeffé',
    "sep=",
    "total",
    "1,234",
    "1e999",
    "9" * 20,
    "\x1c",
    "\x85",
    "²",
]


@settings(max_examples=settings().max_examples * 10)
@given(
    st.binary() | st.lists(st.sampled_from(PIECES), max_size=40).map("".join),
    st.sampled_from(["", HEADER, CLEAN]),
    st.sampled_from(
        [{}, {}, {"header": True}, {"header": False}, {"encoding": "utf-16"}, {"decimal": ","}]
    ),
)
def test_any_bytes_end_in_a_table_or_an_input_error(read, content, before, options):
    try:
        table = read(
            before.encode() + (content.encode() if isinstance(content, str) else content), **options
        )
    except InputError as error:
        assert "table: " in str(error)
    else:
        assert {len(row) for row in table.rows} == {len(table.columns)}


def test_an_open_stream():
    assert read_table(io.StringIO(CLEAN)).rows == ROWS


@pytest.mark.parametrize(
    "text, options, names, n_rows",
    [
        (
            "name,age,y\n\nBob,unknown,b\nCy,40,a\nDi,50,b\n",
            {"missing": "unknown"},
            "name age y",
            3,
        ),
        ("Bob,unknown,b\nCy,40,a\nDi,50,b\n", {"missing": "unknown"}, "x0 x1 x2", 3),
        ("a,b,y\nr,s,t\nr,s,t\n\ng,h,i\n" + "b,c,d\n" * 4, {}, "a b y", 7),
        ("Made by,Al\nOn,Monday\n\nkind,n\nfig,1\npear,2\nfig,3\n", {}, "kind n", 3),
        ("# sepal length,kind\n1,a\n2,b\n3,a\n", {}, "sepal length kind", 3),
        ('mpg cyl\n"Mazda RX4" 21 6\n"Datsun 710" 22.8 4\n"Hornet" 21.4 6\n', {}, " mpg cyl", 3),
        ("city\nNew York\nLos Angeles\nNew York\n", {}, "city", 3),
        ("| a | b |\n|---|---|\n| 1 | x |\n| 2 | y |\n", {}, "a b", 2),
        ("n,rating\n1,good\n2,good\n3,average\n", {}, "n rating", 3),
    ],
)
def test_no_row_is_lost_and_none_is_gained(read, text, options, names, n_rows):
    table = read(text, **options)
    assert (" ".join(table.columns), len(table)) == (names, n_rows)


@pytest.mark.parametrize(
    "text, message",
    [
        ("land,2000,2010,2020\nFrance,1.5,2.5,3\nSpain,3.1,4,3\nItaly,2,3,3\n", "header or data"),
        ("By,Al\nOn,Monday\n\nkind,size\n" + "fig,big\n" * 5, "may begin at line 1 or at line 4"),
        ("price\n1,5\n2,5\n3,25\n", "one column with decimal commas"),
        ("a;y\n1.200;x\n950;x\n12.000;y\n", "could be 1.2 or 1200"),
        ("a,y\n-$9.50,x\n" + "".join(f"${i}.50,x\n" for i in range(12)), "with a unit"),
        ("a,y\n12 kg,a\n13 kg,a\n50 kg,b\n55 kg,b\n", "with a unit"),
        ("a,y\n" + "1,a\n2,a\n3,b\nunknown,b\n" * 5, "'unknown' is not a finite number"),
    ],
)
def test_what_could_be_misread_is_not(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_number_may_mark_a_missing_value(read):
    assert read("a,y\n1.5,lo\n-999.0,lo\n-999,hi\n", missing=-999).split("a")[1] == [
        1.5,
        None,
        None,
    ]


def test_versions_are_not_merged(read):
    text = "n,v\n1,3.1\n2,3.10\n"
    with pytest.raises(InputError, match="'3.10' differs from '3.1'"):
        read(text, categorical="v")
    assert read(text, categorical="v", case="keep").split()[1] == ["3.1", "3.10"]
