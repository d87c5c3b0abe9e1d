import gzip
import json
import zipfile
from datetime import UTC
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from scrubjay.importers import Hints, Skip, Unreadable, formats
from scrubjay.importers.files import own_header
from scrubjay.importers.items import Fact, Turn
from scrubjay.schemas.messages import NewMessage

SAMPLES = Path(__file__).with_name("samples")
MANIFEST = {"data_files": [{"export_url": "https://example.org/once", "filename": "conversations-000.zip"}]}


@pytest.fixture
def read(tmp_path):
    def items(content, **hints):
        (path := tmp_path / "chat").write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(formats.read(path, hints=Hints(**hints)))

    return items


def spoken(items):
    """Each turn's speaker or role, and its text."""
    messages = (item.message for item in items if isinstance(item, Turn))
    return [(message.get("name") or message["role"], message["content"]) for message in messages]


def times(items):
    return [f"{item.message['timestamp'].astimezone(UTC):%F %R}" for item in items if isinstance(item, Turn)]


def faults(items):
    return [(item.where, item.reason) for item in items if isinstance(item, Skip) and item.fault]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("2025-01-01 10:00:00.123456+00", "2025-01-01T10:00:00.123456+00:00"),
        ("2025-01-01 10:00:00-08", "2025-01-01T10:00:00-08:00"),
        ("2025-01-01 10:00:00.5+05:30", "2025-01-01T10:00:00.500000+05:30"),
        ("2025-01-01 10:00:00.000 +0100", "2025-01-01T10:00:00+01:00"),
        ("2025-01-01 10:00:00 UTC", "2025-01-01T10:00:00+00:00"),
    ],
)
def test_the_api_takes_times_as_databases_write_them(written, meant):
    assert NewMessage(role="user", content="Hi", timestamp=written).timestamp.isoformat() == meant


def test_a_table_gives_its_rows_with_their_users_and_times():
    items = list(formats.read(SAMPLES / "messages.csv"))
    assert spoken(items) == [
        ("user", "I live in Tromsø, near the bridge."),
        ("assistant", 'They call it "the Paris of the North".'),
        ("user", "I keep ferrets.\nTwo of them."),
    ]
    assert times(items) == ["2025-03-14 09:30", "2025-03-14 09:30", "2025-06-02 18:15"]
    assert items[2].request == {"user_id": "ana", "conversation_id": "c2"}


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ("Chat log\n\nRole;Text\nUser;Yes, twice\n;\n", [("user", "Yes, twice")]),
        ('role\tcontent\nuser\t"Hi," I said\nuser\t"Open\n', [("user", '"Hi," I said'), ("user", '"Open')]),
        ('role\tcontent\nuser\t"Two\nlines"\n', [("user", "Two\nlines")]),
        ("sender,message\nBo,Hi\nbot,Hello\n", [("Bo", "Hi"), ("assistant", "Hello")]),
        ("id,prompt,response\n7,Hi,Hello\n", [("user", "Hi"), ("assistant", "Hello")]),
        ("role,content,name\nuser,Hi,\\N\nrole,content,name\nuser,007,\n", [("user", "Hi"), ("user", "007")]),
    ],
)
def test_tables_as_people_save_them(read, table, said):
    items = read(table)
    assert (spoken(items), faults(items)) == (said, [])


def test_a_long_cell_metadata_and_memories(read):
    items = read(f'role,content,metadata\nuser,{"word " * 30_000},"{{""room"": 2}}"')
    assert [item.message["metadata"] for item in items] == [{"room": 2}] * 2
    [fact] = read("user_id,memory\nana,Keeps ferrets")
    assert isinstance(fact, Fact) and fact.request["fact"] == "Keeps ferrets"


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (b"user,2025-01-01,Yes, twice", "more cells"),
        (b'user,2025-01-01,"Hi" there', "quoted cell"),
        (b"user,2025-01-01,caf\xe9", "not UTF-8"),
        (b"narrator,2025-01-01,Hi", "neither user nor assistant"),
        (b"user,31/02/2025,Hi", "is none in the order"),
        (b"user,31/01/2025 10:00 EST,Hi", "not understood"),
        (b"user,45700.5,Hi", "1970"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_is_read(read, row, reason):
    items = read(b"role,time,content\n" + row + b"\nuser,2025-01-02,Fine.")
    [(where, cause)] = faults(items)
    assert (where, reason in cause, spoken(items)) == ("line 2", True, [("user", "Fine.")])


def test_a_tables_dates_take_their_order_from_any_row_and_their_zone_from_the_caller(read):
    table = "role,content,date,time\nuser,A,01/02/2025,2:05 PM\nuser,B,01/13/2025,09:00\nuser,C,2025-01-14,09:00"
    assert times(read(table, zone=ZoneInfo("Europe/Oslo"))) == [
        "2025-01-02 13:05",
        "2025-01-13 08:00",
        "2025-01-14 08:00",
    ]


@pytest.mark.parametrize("name", ["whatsapp-android.txt", "whatsapp-ios.txt"])
def test_whatsapp_gives_what_people_wrote(name):
    items = list(formats.read(SAMPLES / name, hints=Hints(me="Ana Reis")))
    assert spoken(items) == [
        ("user", "I live in Tromsø.\nNear the bridge: the long one."),
        ("Bo", "I keep ferrets."),
        ("user", "The view at midnight"),
    ]
    assert (times(items), faults(items)) == (["2025-03-14 09:30", "2025-06-02 20:15", "2025-06-03 00:01"], [])


@pytest.mark.parametrize(
    "stamp",
    [
        "31/01/2025, 14:05 - ",
        "1/31/25, 2:05 PM - ",
        "31/1/25 2:05\u00a0p.\u00a0m. - ",
        "31.01.25, 2:05 nachm. - ",
        "31-01-2025 14:05 - ",
        "31.1.2025 klo 14.05 - ",
        "2025-01-31, 2:05 p.m. - ",
        "2025. 1. 31. 오후 2:05 - ",
        "\u200f٣١\u200f/١\u200f/٢٠٢٥، ٢:٠٥ م - ",
        "[2025/1/31 下午2:05:00] ",
        "31/01/2025 à 14:05 - ",
        "14:05 31/01/2025 - ",
        "[2:05 PM, 1/31/2025] ",
        "Chat with Bo\n\n31/01/2025, 14:05 - ",
        "[31/01/2025, 2:05:00\u202fPM] ",
    ],
)
def test_whatsapp_in_each_locale(read, stamp):
    items = read(f"{stamp}Bo: Hi - there] you")
    assert (spoken(items), times(items)) == ([("Bo", "Hi - there] you")], ["2025-01-31 14:05"])


@pytest.mark.parametrize(
    "text",
    [
        "Use a <div>",
        "I love you <3",
        "Write <your name> here",
        "See ana.com (my site)",
        "Look:\n[1/1/24, 10:00:00] Cy: Hi",
    ],
)
def test_what_only_looks_like_whatsapps_own_words_is_kept(read, text):
    assert spoken(read(f"31/01/2025, 14:05 - Bo: {text}")) == [("Bo", text)]


def test_a_speaker_is_one_however_their_accents_are_stored(read):
    items = read("31/01/2025, 14:05 - Zo\u00eb: Hi\n31/01/2025, 14:06 - Zoe\u0308: Bye")
    assert spoken(items) == [("Zoë", "Hi"), ("Zoë", "Bye")]


def chat(*dates):
    return "\n".join(f"{date}, 10:00 - Bo: Hi" for date in dates)


@pytest.mark.parametrize(
    ("dates", "hints", "first"),
    [
        (["01/02/25", "13/02/25"], {}, "2025-02-01"),
        (["01/02/25", "01/13/25"], {}, "2025-01-02"),
        (["11/01/25", "02/03/25"], {}, "2025-01-11"),
        (["01.02.25"], {}, "2025-02-01"),
        (["02/02/25"], {}, "2025-02-02"),
        (["01/02/25"], {"dates": "mdy"}, "2025-01-02"),
        (["24/03/15", "24/03/16"], {"dates": "ymd"}, "2024-03-15"),
    ],
)
def test_the_order_of_dates(read, dates, hints, first):
    assert times(read(chat(*dates), **hints))[0] == f"{first} 10:00"


@pytest.mark.parametrize(
    ("content", "hints", "said"),
    [
        (
            chat("02/02/25", "02/03/25"),
            {},
            "02/03/25 in line 2 may be 2025-03-02 or 2025-02-03. Say which with --dates",
        ),
        (chat("24/03/15", "24/03/16"), {}, "--dates dmy or --dates ymd"),
        ("role,content,date\nuser,Hi,01/02/2025", {}, "--dates dmy or --dates mdy"),
        (chat("31/01/25"), {"me": "Ana"}, "one of: Bo"),
        (json.dumps(MANIFEST, indent=1), {}, "manifest of a Claude export"),
        ("Dear diary,\nit rained.\n" * 50, {}, "Scrubjay reads"),
        ("name,price\ntea,3\n", {}, "`role` and `content` columns"),
        ('{"level": "info"}\n' * 50, {}, "Scrubjay reads"),
        (b"%PDF-1.7\n\xff\x00\x01\n", {}, "Scrubjay reads"),
        (gzip.compress(b'{"role": "user", "content": "Hi"}', mtime=0)[:-9], {}, "ended before"),
    ],
)
def test_a_file_that_cannot_be_read_gets_one_line(read, content, hints, said):
    with pytest.raises(Unreadable) as raised:
        read(content, **hints)
    assert said in str(raised.value) and "\n" not in str(raised.value)


def test_open_webui_gives_the_current_branch_without_reasoning(read):
    items = list(formats.read(SAMPLES / "open-webui.json"))
    assert spoken(items) == [
        ("user", "I live in Tromsø."),
        ("assistant", "Wrap up warm."),
        ("user", "I keep ferrets."),
        ("assistant", "How many?"),
    ]
    assert (items[0].request["user_id"], times(items)[0]) == ("5e1f", "2025-03-14 09:30")
    [record] = json.loads((SAMPLES / "open-webui.json").read_bytes())
    del record["chat"]["history"]["currentId"]
    assert spoken(read(json.dumps([record["chat"] | {"messages": []}]))) == spoken(items)


@pytest.mark.parametrize("sample", sorted(SAMPLES.iterdir()), ids=lambda path: path.name)
def test_gzip_changes_nothing(tmp_path, sample):
    (path := tmp_path / f"{sample.name}.gz").write_bytes(gzip.compress(sample.read_bytes()))
    assert list(formats.read(path)) == list(formats.read(sample))


def test_a_gzipped_export_is_known(tmp_path):
    (path := tmp_path / "ana.jsonl.gz").write_bytes(gzip.compress(b'{"format": "scrubjay", "user_id": "ana"}\n'))
    assert own_header(path)["user_id"] == "ana"


def test_a_folder_gives_its_chats_at_any_depth_and_names_the_rest(tmp_path):
    def message(text):
        return json.dumps({"role": "user", "content": text}).encode()

    files = {
        "2024/q1/a.jsonl.gz": gzip.compress(message("Deep")),
        "2025/ambiguous.txt": chat("01/02/25").encode(),
        "app/conversations.json": message("Exported"),
        "app/uploads/b.json": message("Uploaded"),
        ".git/c.json": message("Hidden"),
        "broken.zip": b"PK",
        "manifest.json": json.dumps(MANIFEST).encode(),
        "photo.jpg": b"\xff\xd8",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    with zipfile.ZipFile(tmp_path / "whatsapp.zip", "w") as archive:
        archive.writestr("_chat.txt", chat("31/01/25"))
    items = list(formats.read(tmp_path))
    assert [text for _, text in spoken(items)] == ["Deep", "Exported", "Hi"]
    assert {item.where: item.fault for item in items if isinstance(item, Skip)} == {
        "2025/ambiguous.txt": True,
        "broken.zip": True,
        "app/uploads/b.json": False,
        "manifest.json": False,
    }
