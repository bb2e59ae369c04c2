"""The JSON Schema of YAML puzzles, held to the reader."""

import copy
import json
import re
from collections import Counter
from random import Random

import pytest
import yaml
from click.testing import CliRunner

from csp_engine.cli.main import commands
from csp_engine.language.reading.yaml_puzzle import KEYS, parse_yaml
from csp_engine.model.errors import PuzzleError
from csp_engine.model.source import Source
from tests.conftest import CHECKOUT
from tests.fuzz.readers import Yaml

jsonschema = pytest.importorskip("jsonschema")

SCHEMA = json.loads(CliRunner().invoke(commands, ["lsp", "--schema"]).stdout)
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)
OF_SHAPE = (
    r"unknown key|the key `\w+` is missing|needs an `if`|expected `key: value`|YAML reads this as"
)
VALUES = ["x", 1, True, None, [], ["x"], [["x"]], {"x": "y"}, [{"x": "y"}], {"label": "x"}]


def complaint(text):
    try:
        parse_yaml(Source("puzzle.yaml", text))
    except PuzzleError as error:
        return error
    return None


def sound_documents():
    frozen = [path.read_bytes() for path in sorted(CHECKOUT.glob("tests/compatibility/*/*.yaml"))]
    found = []
    for text in [data.decode() for data in Yaml().seeds() + frozen]:
        if complaint(text) is None and "\uff1a" not in text and "\t" not in text:
            found.append(json.loads(json.dumps(yaml.safe_load(text), default=str)))
    return found


def collections(value):
    if isinstance(value, dict | list) and value:
        yield value
        for part in value.values() if isinstance(value, dict) else value:
            yield from collections(part)


def test_the_schema_is_one_and_has_the_readers_keys():
    VALIDATOR.check_schema(SCHEMA)
    assert list(SCHEMA["properties"]) == list(KEYS)
    places = {
        "rules: {for: i in 1..2, ZZZ: 1}": SCHEMA["definitions"]["block"],
        "moves: {ZZZ: 1}": SCHEMA["properties"]["moves"]["then"]["items"],
        "include: {ZZZ: 1}": SCHEMA["properties"]["include"]["then"]["items"]["then"],
    }
    for text, part in places.items():
        keys = complaint(text).hint.removeprefix("the keys here are ").split(", ")
        assert set(keys) == set(part["properties"])


def test_what_the_reader_takes_fits_the_schema():
    documents = sound_documents()
    assert {key for document in documents for key in document or {}} == set(KEYS)
    for document in documents:
        VALIDATOR.validate(document)


def test_they_agree_on_changed_documents():
    """The schema refuses only what the reader does, and all but a few faults of shape."""
    random, documents, counts = Random(1), list(filter(None, sound_documents())), Counter()
    for _ in range(1500):
        document = copy.deepcopy(random.choice(documents))
        part = random.choice(list(collections(document)))
        key = random.choice(list(part) if isinstance(part, dict) else range(len(part)))
        change = random.randrange(3)
        if change == 0:
            part[key] = copy.deepcopy(random.choice(VALUES))
        elif change == 1 or isinstance(part, list):
            del part[key]
        else:
            part[random.choice(["zzz", "for", "else", *KEYS])] = part.pop(key)
        text = yaml.safe_dump(document, allow_unicode=True).replace(" null\n", "\n")
        error, fits = complaint(text), VALIDATOR.is_valid(document)
        assert fits or error is not None, text
        if error is not None and re.search(OF_SHAPE, error.message):
            counts[fits] += 1
    assert counts[False] > 100 and counts[True] < counts[False] / 10
