"""HR's list, as spreadsheets really save it."""

import pytest

from controller.errors import BadInput
from controller.staff.importing import read_incoming
from controller.staff.members import Member
from controller.staff.secrets import NOBODY

KNOWN = {"0041": Member(id="0041", name="Dealer Ř", role="dealer", secret=NOBODY)}
CLEAN = "id,name,role\n0041,Dealer Ř,dealer\n2001,Pit Boss,supervisor\n"


def read(tmp_path, content, encoding=None):
    (path := tmp_path / "hr.csv").write_bytes(
        content if isinstance(content, bytes) else content.encode()
    )
    return [tuple(each.public.values()) for each in read_incoming(path, encoding, KNOWN).everyone]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Staff, by name;;\n;;\n" + CLEAN.replace(",", ";").replace("\n", ";\n;;\n"),
        CLEAN.replace("Ř", "R\u030c").replace("Pit ", " Pit\xa0 "),
        CLEAN.replace("0041", "41").replace("2001", "2001.0"),
        CLEAN.replace("0041", '="0041"').replace("2001", '"2001,00"'),
        CLEAN + CLEAN,
        ' ROLE ;Notes;Staff No.;Full_Name\nCroupier;"a;\nb";41;Dealer Ř\nInspector;;2001;Pit Boss',
        "Surname,First name,Badge #,Job title\nŘ,Dealer,0041,DEALER\nBoss,Pit,2001,Pit Supervisor",
        "id,name,surname,role\n0041,Dealer,Ř,dealer\n2001,Pit Boss,Boss,supervisor",
    ],
)
def test_it_reads_like_a_clean_file(tmp_path, content):
    assert read(tmp_path, content) == [
        ("0041", "Dealer Ř", "dealer"),
        ("2001", "Pit Boss", "supervisor"),
    ]


def test_a_last_name_that_repeats_the_first_is_kept(tmp_path):
    listed = read(tmp_path, "id,first name,last name,role\n7,Test,Test,dealer")
    assert listed == [("7", "Test Test", "dealer")]


def test_a_code_page_is_named_and_never_guessed(tmp_path):
    with pytest.raises(BadInput, match=r"line 2: name: .* save the list as CSV UTF-8"):
        read(tmp_path, CLEAN.encode("cp1250"))
    assert read(tmp_path, CLEAN.encode("cp1250"), "windows-1250") == read(tmp_path, CLEAN)
    for wrong in "utf-16", "ansi":
        with pytest.raises(BadInput, match=f"can't be read as '{wrong}'"):
            read(tmp_path, CLEAN, wrong)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "needs a row of headings"),
        ("1041,Dealer One,dealer", "needs a row of headings"),
        (b"PK\x03\x04\x14\x00", "is a workbook"),
        ("id,name\n1,A", "line 1: no column is headed role"),
        ("badge,staff id,name,role", "line 1: the id could be in 'badge' or 'staff id'"),
        (CLEAN + "1.04E+09,A,dealer", r"line 4: id: '1.04E\+09' is not up to 10 plain digits"),
        (CLEAN + "1.000,A,dealer", "line 4: id: '1.000'"),
        (CLEAN + "\n,A,dealer", "line 5: id: is empty"),
        (CLEAN + "7,A,cashier", "line 4: role: 'cashier' is not dealer or supervisor"),
        (CLEAN + "7,,dealer", "line 4: name: should not be blank"),
        (CLEAN + "7,A\x1b[2J,dealer", "line 4: name: should be one line"),
        (CLEAN + "7,One, Dealer,dealer", "line 4: has more cells than headings"),
        (CLEAN + '7,"A,dealer\n8,B,dealer', "line 4: can't be read as CSV"),
        (CLEAN + "2001,Another,dealer", "line 4: id 2001 is on line 3 too"),
        (CLEAN + "41,Another,dealer", "line 4: id: 41 may be 0041, Dealer Ř"),
        (CLEAN + "".join(f"{n},A,dealer\n" for n in range(5000, 7000)), "2,000 people at the most"),
    ],
    ids=lambda value: repr(value[-24:]),
)
def test_what_could_be_misread_is_refused_with_its_line(tmp_path, content, message):
    with pytest.raises(BadInput, match=message):
        read(tmp_path, content)
