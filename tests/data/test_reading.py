"""Files as people save them."""

import datetime
import gzip
import io
import json
import pickle
from contextlib import suppress

import numpy as np
import openpyxl
import oracle
import pandas as pd
import pytest
from helpers import ROOT, USER_FILES, cli
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from strategies import damaged

import classeval_weka as cw
from classeval_weka.bridge.instances import from_instances, to_instances
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.cli.spelling import Flags
from classeval_weka.data.readers import arff
from classeval_weka.support import limits
from classeval_weka.support.spelling import spelled_by
from classeval_weka.tuning.grid_files import as_grid

EXPECTED = json.loads((USER_FILES / "expected.json").read_text())
CLEAN = (USER_FILES / "00-clean.csv").read_text()
HEADER, BODY = CLEAN.split("\n", 1)
TRICKY_ARFF = r"""% a comment
@RELATION 'a b'
@attribute "x y" REAL [0,9] % ignored
@attribute	w integer {0.5}
@attribute n {'?', "it's", 'a\tb\\', é, 1}
@attribute s string
@attribute d date "dd MMM yy h:mm a"
@attribute bag relational
  @attribute v numeric
@end bag
@attribute c{p,q}
@DATA
1e3, 2d,'?','two\nlines',"03 Feb 21 1:05 PM","1\n2",p
? 0x1p3 "it's" x '29 feb 96 12:00 am' '3' q {2.5}

-.5,+7,,é,'\101',?,?,? % trailing
{0 4, 2 1, 3 x, 4 '01 Jan 00 1:00 AM', 5 "3", 6 q}, {0}
"""


@pytest.mark.parametrize("name", EXPECTED)
def test_user_files(name):
    expected, path = EXPECTED[name], USER_FILES / name
    source = (
        [USER_FILES / expected["test_for"], "--test", path] if "test_for" in expected else [path]
    )
    ran = cli("evaluate", *source, "-c", "J48", "--json")
    if expected["outcome"] == "reads":
        assert ran.json["correct"] == expected["j48_correct"]
    else:
        assert ran.code == 2
    said = ran.err.replace(str(path), "").replace(path.stem, "")
    assert all(
        word in said for word in expected.get("must_mention", []) + expected.get("should_warn", [])
    )


@pytest.mark.parametrize(
    "path",
    [
        *sorted((ROOT / "data").glob("*.arff")),
        USER_FILES / "12-sparse.arff",
        USER_FILES / "15-date.arff",
        None,
    ],
    ids=str,
)
def test_arff_means_what_it_means_to_weka(path, write):
    path = path or write("tricky.arff", TRICKY_ARFF)
    ours, theirs = cw.load(path), from_instances(oracle.read(path), "theirs")
    plain = [[a for a in data.attributes if a.type != "relational"] for data in (ours, theirs)]
    assert plain[0] == plain[1]
    kept = [i for i, a in enumerate(ours.attributes) if a.type != "relational"]
    np.testing.assert_array_equal(ours.dense()[:, kept], theirs.dense()[:, kept])
    np.testing.assert_array_equal(ours.weights, theirs.weights)
    assert (ours.relation, ours.held_dense.tolist()) == (
        theirs.relation,
        theirs.held_dense.tolist(),
    )
    assert list(map(str, to_instances(ours))) == list(map(str, oracle.read(path)))


SAVINGS = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-be"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "gzip": gzip.compress(CLEAN.encode()),
    "tabs": CLEAN.replace(",", "\t"),
    "blanks": CLEAN.replace(",", "  "),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": "\n".join(
        '"' + line.replace(",", '","').replace(".", ",") + '"' for line in CLEAN.split()
    ),
    "padded": CLEAN.replace(",", " , "),
    "padded quotes": CLEAN.replace("clay", '"clay" '),
    "titles": "Seedlings, spring\n\nExported today,,,\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n,,,\n"),
    "margins": "".join(f",{line},,\n" for line in CLEAN.split()),
    "trailing separators": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "joined files": CLEAN.replace("\n7.6,2.8", f"\n{HEADER}\n7.6,2.8", 1),
    "fenced": f"```csv\n{CLEAN}```\n",
    "totals": CLEAN + "Total,120,,\n",
    "units": "\n".join([HEADER, *(f"${line}" for line in BODY.split())]),
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_a_table_reads_the_same_however_it_was_saved(saving, write):
    assert (
        cw.load(write("t.csv", SAVINGS[saving])).fingerprint
        == cw.load(USER_FILES / "00-clean.csv").fingerprint
    )


def test_windows_1252_and_paths_in_other_scripts(write):
    with pytest.warns(cw.Note, match="Windows-1252"):
        data = cw.load(write("данные 数据.csv", CLEAN.replace("keep", "gardé").encode("cp1252")))
    assert data.labels == ("gardé", "drop")
    assert (
        cw.load(
            write("r.csv", CLEAN.replace("keep", "да").encode("cp1251")), encoding="cp1251"
        ).labels[0]
        == "да"
    )


def test_invisible_differences_do_not_split_a_label(write):
    assert cw.load(write("t.csv", "x,c\n1,a\xa0b\n2,a b\n3,a\u200b b\n")).labels == ("a b",)


def test_a_last_column_of_remarks_is_no_silent_class(write):
    path = write("t.csv", f"{HEADER},Remarks\n" + BODY.replace("\n", ",fine\n"))
    assert "The class is 'Remarks'" in cli("compare", path, "-c", "ZeroR", "--repeats", 1).err


def test_a_table_without_a_header_loses_no_row(write):
    with pytest.warns(cw.Note, match="no header"):
        data = cw.load(write("t.csv", BODY))
    np.testing.assert_array_equal(data.values, cw.load(USER_FILES / "00-clean.csv").values)


@pytest.mark.parametrize(
    ("cells", "options", "values"),
    [
        (["1,234.5", "2,000"], {}, [1234.5, 2000]),
        (["1.234,5", "2.000"], {}, [1234.5, 2000]),
        (["1 234,5", "−2"], {}, [1234.5, -2]),
        (["1,234", "5"], {"decimal": "."}, [1234, 5]),
        (["1,234", "5"], {"decimal": ","}, [1.234, 5]),
        (["0.125", "1.250"], {}, [0.125, 1.25]),
        (["7", "none"], {"missing": ["none"]}, [7, np.nan]),
    ],
)
def test_spellings_of_numbers(cells, options, values, write):
    path = write("t.csv", "x;c\n" + "".join(f"{cell};a\n" for cell in cells))
    np.testing.assert_array_equal(cw.load(path, **options).column(0), values)


@pytest.mark.parametrize(
    "spelling",
    [
        "%Y-%m-%d",
        "%d/%m/%Y",
        "%m/%d/%Y",
        "%d.%m.%Y",
        "%Y/%m/%d",
        "%d %b %Y",
        "%B %d, %Y",
        "%d-%b-%y",
    ],
)
def test_spellings_of_dates(spelling, write):
    days = [datetime.datetime(2021, 3, 4), datetime.datetime(2021, 11, 25)]
    data = cw.load(
        write("t.csv", "day;c\n" + "".join(f"{day.strftime(spelling)};a\n" for day in days))
    )
    assert data.column(0).tolist() == [day.timestamp() * 1000 for day in days]


@pytest.mark.parametrize(
    ("content", "mentions"),
    [
        ("x;c\n1,234;a\n5;b\n", ["line 2", "'x'", "1,234", "--decimal"]),
        ("x;c\n1.234;a\n5;b\n", ["1.234", "--decimal"]),
        ("x,c\n01/02/2024,a\n03/04/2024,b\n", ["line 2", "01/02/2024", "--date-order"]),
        (CLEAN.replace("4.8,", "tall,", 1), ["line 3", "height", "tall", "--missing", "--nominal"]),
        (CLEAN.replace("6.7,", "tall,", 1), ["line 2", "tall"]),
        (CLEAN.replace("4.8,", "4_8,", 1), ["4_8"]),
        (CLEAN.replace("sand,drop", 'sand,"drop', 1), ["line 3", "quotation"]),
        (CLEAN.replace("sand,drop", "sand,wet,drop", 1), ["line 3", "5 cells"]),
        ("", ["empty"]),
        (HEADER, ["no rows"]),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0" * 9, ["not a text file"]),
        (gzip.compress(CLEAN.encode())[:60], ["gzip"]),
    ],
    ids=range(12),
)
def test_what_is_ambiguous_or_broken_is_refused(content, mentions, write):
    with spelled_by(Flags()), pytest.raises(cw.DataError) as refusal:
        cw.load(write("t.csv", content))
    assert all(word in str(refusal.value) for word in mentions), refusal.value


def test_a_workbook_with_a_title_a_margin_and_a_cover_sheet(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Trial")
    for row in (
        ["Seedlings"],
        [],
        *(
            [None, *row]
            for row in [HEADER.split(","), *pd.read_csv(io.StringIO(CLEAN)).to_numpy().tolist()]
        ),
    ):
        sheet.append(row)
    book.save(tmp_path / "t.xlsx")
    assert (
        cw.load(tmp_path / "t.xlsx").fingerprint == cw.load(USER_FILES / "00-clean.csv").fingerprint
    )
    sheet["B4"] = "=1+1"
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(cw.DataError, match="B4"):
        cw.load(tmp_path / "t.xlsx")


def test_frames_and_arrays():
    clean, frame = cw.load(USER_FILES / "00-clean.csv"), pd.read_csv(USER_FILES / "00-clean.csv")
    assert cw.load(frame).fingerprint == pickle.loads(pickle.dumps(clean)).fingerprint
    assert cw.load(frame.astype({"grade": "category"})).labels == ("drop", "keep")
    assert cw.evaluate(cw.load("iris").dense(), "J48").accuracy == 0.96
    with pytest.raises(cw.DataError, match="tall"):
        cw.load(frame.astype(object).replace(4.8, "tall"))


def test_inspect_tells_what_was_read(write):
    leaky = "".join(f"{line},{line[-4:]}ed\n" for line in CLEAN.replace("sand", "Clay", 1).split())
    ran = cli("inspect", write("t.csv", leaky + leaky.split()[1]), "--class", "grade", "--json")
    found = ran.json
    assert (found["rows"], found["class"], found["labels"], found["duplicates"]) == (
        41,
        "grade",
        ["keep", "drop"],
        1,
    )
    assert [(a["name"], a["type"]) for a in found["attributes"]][1:3] == [
        ("width", "numeric"),
        ("soil", "nominal"),
    ]
    assert "letter case" in ran.err
    assert "leaks" in ran.err


@pytest.mark.parametrize("scale", [1e-170, 1, 1e170])
@pytest.mark.parametrize("is_copy", [False, True])
def test_a_leak_of_a_numeric_class_is_told_at_any_scale(scale, is_copy, write):
    y, other = np.random.default_rng(1).normal(size=(2, 60))
    rows = (f"{x * scale},{target}\n" for x, target in zip(y if is_copy else other, y, strict=True))
    assert ("leaks" in cli("inspect", write("t.csv", "x,y\n" + "".join(rows))).out) == is_copy


def test_a_test_table_is_matched_by_names(write):
    test = cw.load(USER_FILES / "00-clean-test.arff")
    spell = [
        [a.labels[int(v)] if a.labels else v for a, v in zip(test.attributes, row, strict=True)]
        for row in test.values
    ]
    frame = pd.DataFrame(spell, columns=test.names).iloc[::-1, ::-1].assign(extra="x")
    for train in ("00-clean.arff", "00-clean.csv", "08-string-id.arff"):
        ran = cli(
            "evaluate",
            USER_FILES / train,
            "-c",
            "J48",
            "--test",
            write("t.csv", frame.assign(tag=range(20)).to_csv(index=False)),
            "--json",
        )
        assert ran.json["correct"] == 15
    ran = cli(
        "evaluate",
        USER_FILES / "00-clean.csv",
        "-c",
        "J48",
        "--test",
        write("t.csv", CLEAN.replace("keep", "hold")),
    )
    assert ran.code == 2
    assert "hold" in ran.err


@pytest.mark.parametrize(
    "name",
    [
        "03-excel-semicolon.csv",
        "04-apostrophe.csv",
        "07-numeric-class.csv",
        "19-na-marker.csv",
        "14-weights.arff",
    ],
)
def test_weka_scores_a_converted_file_the_same(name, tmp_path):
    assert cli("convert", USER_FILES / name, tmp_path / "out.arff").code == 0
    theirs = oracle.cross_validate(oracle.read(tmp_path / "out.arff"), "weka.classifiers.trees.J48")
    assert theirs.correct() == EXPECTED[name]["j48_correct"]


def test_sparse_data_stays_sparse(write):
    names = "".join(f"@attribute w{i} numeric\n" for i in range(20_000))
    rows = "".join(f"{{{i % 2} 1, {100 + i} 1, 20000 {'ab'[i % 2]}}}\n" for i in range(100))
    data = cw.load(write("t.arff", f"@relation r\n{names}@attribute c {{a,b}}\n@data\n{rows}"))
    assert (data.is_sparse, data.values.nnz) == (True, 250)
    assert cw.evaluate(data, "NaiveBayesMultinomial", cw.CrossValidation(2)).accuracy == 1


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["0", "1", "2", "3", "01", "+1", "x"]),
            st.sampled_from(["0", "-0", "2.5", "1e3", "1f", "1_0", "nan", "?", "a", "'b'", "{"]),
        ),
        max_size=3,
    ),
    st.sampled_from(["", ", {2}", " % said"]),
)
def test_the_quick_way_through_a_sparse_row_gives_what_the_careful_one_does(pairs, ending):
    header = "@relation r\n@attribute x real\n@attribute t string\n@attribute c {a,b}\n@data\n"
    row = "{" + ",".join(f"{index} {value}" for index, value in pairs) + "}" + ending

    def outcome(comment):
        try:
            text = io.StringIO(f"{header}{{0 1,1 u,2 b}}\n{row}\n{comment}")
            return arff.read_arff(text, "t.arff", []).fingerprint
        except cw.DataError as error:
            return str(error)

    quick = outcome("")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(arff._Rows, "plain_pairs", lambda *_: None)
        assert outcome("% A comment makes the whole block go through the tokenizer.") == quick


def test_limits(write, monkeypatch):
    with pytest.raises(cw.DataError, match="line longer"):
        cw.load(write("t.csv.gz", gzip.compress(b"1," * limits.LINE_BYTES, 1)))
    with pytest.raises(cw.SchemeError, match="nested"):
        cw.WekaLearner("Bagging" + " -W Bagging --" * 30)
    monkeypatch.setattr(limits, "FILE_BYTES", 1 << 20)
    monkeypatch.setattr(limits, "COLUMNS", 3)
    with pytest.raises(cw.DataError, match="unpacked"):
        cw.load(write("t.csv.gz", gzip.compress(b"1,2\n" * 10**6)))
    for name in ("00-clean.csv", "00-clean.arff"):
        with pytest.raises(cw.DataError, match="limit"):
            cw.load(USER_FILES / name)


@st.composite
def any_dataset(draw):
    texts = st.text(st.characters(codec="utf-8"), max_size=6) | st.sampled_from(
        ["?", "{", "'", "\\", "%", " a", "a,b"]
    )
    rows, attributes, columns = draw(st.integers(1, 5)), [], []
    for name in draw(st.lists(texts, min_size=1, max_size=4, unique=True)):
        kind = draw(st.sampled_from(["numeric", "nominal", "string", "date"]))
        labels = (
            tuple(draw(st.lists(texts, min_size=1, max_size=rows, unique=True)))
            if kind in ("nominal", "string")
            else ()
        )
        pattern = "yyyy-MM-dd'T'HH:mm:ss.SSSXXX" * (kind == "date")
        attributes.append(cw.Attribute(name, kind, labels, pattern))
        cell = {"numeric": st.floats(), "date": st.integers(-(10**12), 10**13)}.get(
            kind, st.integers(0, max(0, len(labels) - 1))
        )
        column = draw(st.lists(cell | st.just(np.nan), min_size=rows, max_size=rows))
        columns.append(np.arange(rows) % len(labels) if kind == "string" else column)
    values = np.array(columns, float).T + 0.0
    weights = np.array(draw(st.lists(st.floats(0, 9), min_size=rows, max_size=rows)))
    return cw.Dataset(
        tuple(attributes),
        sparse.csr_array(values) if draw(st.booleans()) else values,
        weights=weights,
    )


@given(data=any_dataset())
def test_writing_and_reading_back_keeps_a_dataset_whole(data, tmp_path_factory):
    path = tmp_path_factory.mktemp("arff") / "t.arff"
    cw.save_arff(data, path)
    for back in (cw.load(path), from_instances(oracle.read(path), "t")):
        assert (back.attributes, back.is_sparse) == (data.attributes, data.is_sparse)
        np.testing.assert_array_equal(back.dense(), data.dense())
        np.testing.assert_array_equal(back.weights, data.weights)


GRID = (
    'scheme = "SMO"\n[parameters]\nC = "0.5:1:0.5"\n[[case]]\nparameters = {K = ["RBFKernel"], '
    'K.G = "0.1:10:x10"}\n'
)
PARSERS = {
    "t.arff": (TRICKY_ARFF, cw.load),
    "t.csv": ("Title\n" + CLEAN[:200].replace("clay", "2021-03-04"), cw.load),
    "t.toml": (GRID, lambda path: as_grid(path).sampled(3).configurations(cw.load("weather"))),
    "scheme": (
        'Bagging -I 3 -W SMO -- -C 2 -K "RBFKernel -G 0.1"',
        lambda path: cw.WekaLearner(Scheme.parse(path.read_text())),
    ),
    "buffer": (
        (ROOT / "tests/fixtures/weka-gui/explorer/12_breast-cancer_j48_cv10_cost.txt").read_text(),
        lambda path: cw.parse_buffers(path.read_text()),
    ),
    "scores.csv": (
        "fold,a,b\n1,0.5,0.6\n2,0.7,0.6\n3,0.1,0.2\n",
        lambda path: cw.compare(cw.read_scores(path)).to_dict(),
    ),
}


@pytest.mark.parametrize("name", PARSERS)
@given(source=st.data())
def test_damaged_input_is_read_or_ends_in_a_typed_error(name, source, tmp_path_factory):
    sound, parse = PARSERS[name]
    path = tmp_path_factory.mktemp("damaged") / name
    path.write_text(source.draw(damaged(sound)))
    with suppress(cw.ClassevalError):
        assert parse(path) is not None


@pytest.mark.parametrize(("cell", "label"), [("a|x", "a|x"), ('"a;x"', "a;x"), ("a;x", "a;x")])
def test_another_separator_in_every_row_does_not_split_a_comma_file(cell, label, write):
    rows = "".join(f"{20 + n},{cell},{'yn'[n % 2]}\n" for n in range(30))
    data = cw.load(write("d.csv", "age,genres,class\n" + rows))
    assert (data.names, data.attributes[1].labels) == (("age", "genres", "class"), (label,))


def test_a_test_file_keeps_the_training_files_decimal_mark(write):
    train = cw.load(write("a.tsv", "x\tc\n1.234,5\ta\n2.500\tb\n900\ta\n"))
    test = cw.load(write("b.tsv", "x\tc\n2.500\tb\n900\ta\n"), like=train)
    assert test.X.ravel().tolist() == [2500, 900]


def test_a_doubtful_header_or_type_gets_a_note(write):
    rows = "green,small,maybe\n" + "red,small,yes\nblue,big,no\n" * 6
    assert "taken for the header" in cw.load(write("a.csv", rows)).notes[0]
    rows = "x,c\n" + "0.5,a\n1.5,b\nlow,a\nlow,b\nlow,a\n" * 4
    assert "mixes numbers and words" in cw.load(write("b.csv", rows)).notes[0]


def test_without_a_header_a_row_of_gaps_is_no_title(write):
    rows = "1,,,a\n2,3,4,z\n" + "5,6,7,a\n8,9,1,b\n" * 5
    assert len(cw.load(write("a.csv", rows), header=False)) == 12


def test_a_data_set_does_not_share_writable_memory():
    attributes, values = cw.load("iris").attributes[:2], np.ones((2, 2))
    view, stored = values.view(), sparse.csr_array(values)
    view.flags.writeable = False
    made = [cw.Dataset(attributes, view), cw.Dataset(attributes, stored)]
    values[0, 0] = stored.data[0] = 9
    assert [(data.X[0, 0], data.y.flags.writeable) for data in made] == [(1, False)] * 2
