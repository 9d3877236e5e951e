"""Record files as people save them."""

import contextlib
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import sized
from rules.tables import review

from intrigo_balance.records import RecordError, check_file, read_records, record_at
from intrigo_balance.records.files import MAX_FAULTS
from intrigo_balance.records.lines import MAX_GAME_SIZE

GAME = review() | {"note": 'Håkon said "}]"'}
LINE = json.dumps(GAME, ensure_ascii=False)
PRETTY = json.dumps(GAME, indent=2)


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "på fredag.jsonl"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_encodings_and_line_ends(saved, encoding, end):
    path = saved(f"{LINE}{end} {end}{LINE}".replace(" ", "\xa0").encode(encoding))
    assert list(read_records(path)) == [(1, GAME), (3, GAME)]


@pytest.mark.parametrize(
    ("names", "encoding"), [(["Łukasz", "Małgorzata", "Józef"], "cp1250"), (["Иван", "Ольга", "Пётр"], "cp1251")]
)
def test_names_in_a_code_page_far_into_the_file(saved, names, encoding):
    plain, named = json.dumps(review()), json.dumps(review() | {"names": names}, ensure_ascii=False)
    assert record_at(saved((f"{plain}\n" * 2_000 + named).encode(encoding)), 2_001)[0]["names"] == names


@pytest.mark.parametrize(
    "text",
    [
        f"{PRETTY}\n{PRETTY}\n",
        json.dumps([GAME, GAME]),
        json.dumps([GAME, GAME], indent=0),
        f"{LINE},\n{LINE},\n",
        f"\ufeff{LINE}\n\ufeff{LINE}\n\x1a",
    ],
    ids=["pretty", "list", "pretty list", "commas", "joined files"],
)
def test_layouts(saved, text):
    assert [record for _, record in read_records(saved(text))] == [GAME, GAME]


REFUSED = {
    "holds no games": "\n \n",
    "line 2: the key 'format' is given twice": f'{LINE}\n{{"format": 1, "format": 1}}',
    "line 1: this record is in format 2": '{"format": 2, "turns": []}',
    "line 1: expected a game, which starts with '{', not 'Friday'": f"Friday\n{LINE}",
    "line 1: the game that starts here is cut short": f"{LINE[:-1]}\n{LINE}",
    "line 2: the game that starts here is cut short": f"\n{PRETTY[:300]}",
    "line 3, column 3: not valid JSON": PRETTY.replace(",", "", 1),
    "straight double quotes": LINE.replace('"format"', "“format”"),
    "a comma too many": '{"format": 1,}',
    "no comments": '{"format": 1, // Friday\n}',
    "nested more than 20 deep": '{"a":' * 100_000,
    "more than 100 digits": f'{{"format": {"9" * 5000}}}',
    "formatted document": "{\\rtf1 hello}",
    "this is not readable text": b"\x1f\x8b\x08 zipped",
    "not readable text": LINE.encode("utf-16")[:-1],
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals_name_the_file_and_the_cause(saved, message):
    with pytest.raises(RecordError, match=f"på fredag.jsonl.*{re.escape(message)}"):
        list(read_records(saved(REFUSED[message])))


@pytest.mark.parametrize(("lines", "what"), [(1, "line"), (11, "game")])
def test_the_size_limit(saved, lines, what):
    path = saved("{" + (" " * (MAX_GAME_SIZE // lines + 1) + "\n") * lines + "}")
    with pytest.raises(RecordError, match=f"line 1: too long: a {what} may hold 10 MB"):
        check_file(path)


def test_what_is_no_file(tmp_path):
    with pytest.raises(RecordError, match="is a folder"):
        check_file(tmp_path)
    with pytest.raises(RecordError, match="cannot be read"):
        check_file(tmp_path / "missing.jsonl")


def test_a_game_is_picked_without_reading_past_it(saved):
    path = saved(f"{LINE}\n\n{LINE}\nrubbish")
    assert record_at(path, 2) == (GAME, f"{path}, line 3")


@pytest.mark.parametrize("number", [0, 3])
def test_a_game_that_is_not_there(saved, number):
    with pytest.raises(RecordError, match=f"no game {number}; the file holds 2 games"):
        record_at(saved(f"{LINE}\n{LINE}"), number)


def test_every_bad_game_is_reported(saved):
    assert check_file(saved(f"{LINE}\n{LINE}")) == 2
    with pytest.raises(RecordError) as refusal:
        check_file(saved("\n".join([LINE.replace("blue2 6", "blue2 5"), LINE[:200], LINE, "{}"])))
    assert re.findall(r"line (\d)", str(refusal.value)) == ["1", "2", "4"]
    assert (refusal.value.round_number, refusal.value.move_number) == (1, 3)


def test_the_list_of_bad_games_has_an_end(saved):
    with pytest.raises(RecordError, match="There are more faults") as refusal:
        check_file(saved("{}\n" * 1000))
    assert len(str(refusal.value).splitlines()) == MAX_FAULTS + 1


@settings(derandomize=True, deadline=None, max_examples=sized(60, 300))
@given(
    start=st.integers(0, len(LINE)),
    length=st.integers(0, 20),
    patch=st.binary(max_size=6) | st.text('{}[]",:\\\n 1e', max_size=6).map(str.encode),
)
def test_a_damaged_file_is_read_or_refused(tmp_path_factory, start, length, patch):
    path = tmp_path_factory.getbasetemp() / "damaged.jsonl"
    path.write_bytes(LINE.encode()[:start] + patch + LINE.encode()[start + length :])
    with contextlib.suppress(RecordError):
        check_file(path)
