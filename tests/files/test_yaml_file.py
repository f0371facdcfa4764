import pytest

from controller.errors import BadInput
from controller.files.yaml_file import YamlFile

TEXT = "name: Crème\nodds:\xa03:2\ncode: 010\nnothing:\nlist: [no, 1.50]\n"
LAUGHS = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1},' * 9}]\n" for n in range(1, 12))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_values_stay_as_typed_however_the_file_was_saved(tmp_path, encoding, line_end):
    (path := tmp_path / "a.yaml").write_bytes(TEXT.replace("\n", line_end).encode(encoding))
    file = YamlFile(path)
    assert file.data == {
        "name": "Crème",
        "odds": "3:2",
        "code": "010",
        "nothing": None,
        "list": ["no", "1.50"],
    }
    assert file.where(("list", 1)) == f"{path}, line 5"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"a: 1\nb: 2\na: 3", "line 3: a is already set on line 1"),
        (b"a: 1\nb: [1,\nc: }", "line 3: not valid YAML"),
        (b"a:\n\tb: 1", "line 2: .*indent with spaces"),
        ("a: 1\nb: café".encode("cp1252"), "line 2: .*save the file as UTF-8"),
        (b"\x89PNG\0\0\1", "not a text file"),
        (b"[" * 30 + b"]" * 30, "nested more than 20 deep"),
        (b"[" * 100_000, "nest"),
        (b"a: &a [*a]", "past the limit"),
        (LAUGHS.encode(), "past the limit of 200,000 values"),
        (b"a: &a " + b"x" * 100_000 + b"\nb: [" + b"*a," * 20_000 + b"]", "line 1: its aliases"),
        (b"a: &a " + b"x" * 100_000 + b"\nb: [" + b"{*a : 1}," * 20_000 + b"]", "a key is over"),
        (b"a: &a {b: 1}\nc: {<<: [*a, *a]}", "line 2: << doesn't merge"),
        (b"#" * 2_000_000, "over the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, message):
    (path := tmp_path / "a.yaml").write_bytes(content)
    with pytest.raises(BadInput, match=message):
        YamlFile(path)
