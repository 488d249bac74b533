"""The readers, on one made-up pass in every layout."""

import json
import zipfile

import numpy as np
import openpyxl
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hashmark.errors import InputError
from hashmark.files import sheets as table_reader
from hashmark.files.source import Limits
from hashmark.files.tracking import File, PlayReader, read_plays
from hashmark.files.tracking.description import PASSER, TARGET, named
from hashmark.files.tracking.flight import flight_frames
from hashmark.throws.contract import play_from_json, play_to_json
from tests.tracking.made_up import (
    ARRIVAL,
    DESCRIPTION,
    GAME,
    PLAY,
    SNAP,
    THROW,
    changed,
    edition,
    with_second_play,
    write,
)

YEARS = [2019, 2021, 2023, 2024, 2025, 2026]
FRAME, PLAYER = pl.col("frameId"), pl.col("nflId")


def read(tables, limits=None):
    files = [File(f"{name}.csv", table.write_csv().encode(), limits=limits) for name, table in tables.items()]
    reader = PlayReader(files)
    return list(reader.plays()), reader.skipped


def only_play(tables):
    (play,), skipped = read(tables)
    assert not skipped
    return play


@pytest.mark.parametrize("ending", ["csv", "parquet"])
@pytest.mark.parametrize("year", YEARS)
def test_every_layout_gives_the_same_pass(tmp_path, year, ending):
    (play,) = read_plays([write(edition(year), tmp_path, ending)])
    assert play.situation == (2, 664, 3, 7, 70, -3)
    assert (play.direction, play.target, play.throw_time, play.arrival_time) == ("right", "2", 2.0, 2.8)
    assert (play.complete, play.week, play.times[0], play.times[-1]) == (True, 4, 0, 2.8)
    assert [play.names[i] for i in play.having("receiver")] == ["The Slot", "The Wideout"]
    assert [play.ids[i] for i in (*play.having("passer"), *play.having("defender"))] == ["1", "6", "7"]
    assert play.ball[-1].tolist() == [play.x[-1, 1], play.y[-1, 1]] == [53.0, 38.8]


@pytest.mark.parametrize(("year", "name"), [(2023, "tracking.csv"), (2026, "input_w01.csv")])
def test_naming_the_tracking_file_finds_the_files_beside_it(tmp_path, year, name):
    (play,) = read_plays([write(edition(year), tmp_path) / name])
    assert (play.target, play.arrival_time) == ("2", 2.8)


def test_2019_has_no_direction_so_it_comes_from_the_formation():
    tables = edition(2019)
    tables["tracking"] = tables["tracking"].with_columns(x=120 - pl.col("x"))
    assert only_play(tables).direction == "left"


def test_the_first_of_two_throw_tags_is_the_throw():
    tables = edition(2023)
    tables["tracking"] = changed(tables["tracking"], FRAME == THROW + 2, event="pass_forward")
    assert only_play(tables).throw_time == 2.0


def test_an_automatic_tag_only_stands_in_for_a_missing_one():
    tables = edition(2023)
    tables["tracking"] = changed(tables["tracking"], FRAME == THROW - 1, event="autoevent_passforward")
    assert only_play(tables).throw_time == 2.0
    tables["tracking"] = changed(tables["tracking"], FRAME == THROW, event=None)
    assert only_play(tables).throw_time == 1.9


def test_arrival_depends_on_no_tag_and_no_outcome():
    tables = edition(2024)
    tables["tracking"] = changed(tables["tracking"], FRAME > THROW, event=None)
    tables["tracking"] = changed(tables["tracking"], FRAME == ARRIVAL - 3, event="pass_arrived")
    tables["plays"] = changed(tables["plays"], True, passResult="I")
    play = only_play(tables)
    assert (play.arrival_time, play.complete) == (2.8, False)


@pytest.mark.parametrize(
    ("steps", "frames"),
    [
        ([(2, 0)] * 9 + [(0.6, 0)] * 5, 9),
        ([(2, 0)] * 9 + [(1.4, 1.4)] * 5, 9),
        ([(0.1, 0)] * 2 + [(3.5, 1.5)] + [(2, 0)] * 6 + [(0, 0)], 9),
        ([(2.6 * 0.985**i, 0) for i in range(30)] + [(0.9, 0)], 30),
        ([(2, 0)] * 5, None),
        ([(0.1, 0)] * 17 + [(2, 0)] * 9 + [(0, 0)], None),
        ([(2, 0)] * 5 + [(np.nan, 0)] + [(0, 0)] * 5, None),
    ],
    ids=["caught", "tipped", "late track", "drag", "still in the air", "ball lost", "hole"],
)
def test_a_pass_arrives_when_free_flight_ends(steps, frames):
    assert flight_frames(np.cumsum([(0, 0), *steps], axis=0)) == frames


@pytest.mark.parametrize(
    ("text", "passer", "target"),
    [
        ("T.Passer pass short left to Sl.Wide to VIS 40 (T.End).", 0, 1),
        ("T.Passer pass incomplete deep right to Sp.Wide.", 0, 2),
        ("T.Passer pass deep left intended for T.St. End INTERCEPTED by T.Corner", 0, 3),
        ("T.Passer pass short left to S.Wide to VIS 40", 0, None),
        ("T.Passer pass incomplete short left.", 0, None),
        ("T.Passer to T.O'Back. T.O'Back pass deep right to T.Passer for 9 yards", 4, 0),
    ],
)
def test_the_description_names_the_passer_and_the_target(text, passer, target):
    names = dict(enumerate(["The Passer", "Slot Wide", "Split Wide Jr.", "Tight St. End", "The O'Back"]))
    assert (named(PASSER, text, names), named(TARGET, text, names)) == (passer, target)


def test_a_back_who_is_thrown_to_is_a_receiver_wherever_he_stands():
    tables = edition(2025)
    tables["player_play"] = changed(tables["player_play"], PLAYER == 2, nflId=5)
    play = only_play(tables)
    assert (play.target, play.roles[4]) == ("5", "receiver")


@pytest.mark.parametrize(
    ("year", "name", "column", "ran", "did_not"),
    [
        (2025, "player_play", "wasRunningRoute", 1.0, None),
        (2023, "pffScoutingData", "pff_role", "Pass Route", "Pass Block"),
    ],
)
def test_charted_routes_overrule_positions_and_the_pocket(tmp_path, year, name, column, ran, did_not):
    charting = {"gameId": GAME, "playId": PLAY, "nflId": [2, 3, 4, 5], column: [ran, did_not, ran, ran]}
    folder = write(edition(year) | {name: pl.DataFrame(charting)}, tmp_path)
    (play,) = read_plays([folder / "tracking.csv"])
    assert [play.names[i] for i in play.having("receiver")] == ["The Slot", "The Guard", "The Back"]


def test_a_play_with_no_charted_route_is_read_as_if_uncharted():
    tables = edition(2025)
    tables["player_play"] = changed(tables["player_play"], True, wasRunningRoute=None)
    assert only_play(tables).having("receiver") == [1, 2]


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({"wasTargettedReceiver": 1}, "contradicts"),
        ({"wasRunningRoute": "maybe"}, "row 4: was_running_route"),
    ],
)
def test_unsound_charting_stops_its_play(values, reason):
    tables = edition(2025)
    tables["player_play"] = changed(tables["player_play"], PLAYER == 5, **values)
    assert reason in read(tables)[1][0].reason


@pytest.mark.parametrize("absent", [2, 7], ids=["target", "defender"])
def test_another_years_players_file_is_refused_where_the_tracking_has_no_names(absent):
    tables = edition(2023)
    plays, (skipped,) = read(tables | {"players": tables["players"].filter(absent != PLAYER)})
    assert not plays
    assert "add the one that came with this tracking" in skipped.reason


def test_another_player_with_the_same_id_does_not_lend_his_position():
    tables = edition(2024)
    tables["players"] = changed(tables["players"], PLAYER == 3, displayName="Some Tackle", position="T")
    assert only_play(tables).having("receiver") == [1, 2]


@pytest.mark.parametrize(
    ("year", "table", "column"), [(2021, "tracking", "playDirection"), (2026, "input_w01", "play_direction")]
)
def test_a_wrong_direction_in_a_file_stops_its_play(year, table, column):
    tables = edition(year)
    plays, (skipped,) = read(tables | {table: changed(tables[table], True, **{column: "left"})})
    assert not plays
    assert skipped.reason.startswith("play_direction: 'left' puts the passer 45 yards past the line")


@pytest.mark.parametrize(("told", "seconds"), [("(2:09) ", 129), ("(:25) (Shotgun) ", 25)])
def test_a_missing_clock_comes_from_the_description(told, seconds):
    tables = edition(2021)
    description = DESCRIPTION.replace("(11:04) ", told)
    tables["plays"] = changed(tables["plays"], True, gameClock=None, playDescription=description)
    assert only_play(tables).situation.quarter_seconds_remaining == seconds


@pytest.mark.parametrize("name", ["tracking", "plays"])
def test_a_row_that_is_cut_off_stops_its_play(name):
    tables = edition(2024)
    tables["tracking"] = tables["tracking"].select("gameId", "playId", pl.exclude("gameId", "playId"))
    files = {name: table.write_csv().encode() for name, table in tables.items()}
    files[name] = files[name].rpartition(b",")[0]
    reader = PlayReader(File(name, content) for name, content in files.items())
    assert not list(reader.plays())
    assert f"row {tables[name].height + 1}" in reader.skipped[0].reason


@pytest.mark.parametrize("ending", ["xlsx", "zip", "csv.zip", "tsv"])
@pytest.mark.parametrize(("year", "name"), [(2023, "tracking"), (2026, "input_w01")])
def test_tables_saved_in_other_ways_are_found_in_a_folder_and_beside_a_file(tmp_path, year, name, ending):
    for stem, table in edition(year).items():
        path = tmp_path / f"{stem}.{ending}"
        if ending == "xlsx":
            book = openpyxl.Workbook()
            for row in [table.columns, *table.rows()]:
                book.active.append(row)
            book.save(path)
            path.with_name(f"~${path.name}").write_bytes(b"Excel has it open")
        elif ending == "tsv":
            path.write_text(table.write_csv(separator="\t"), encoding="utf-16")
        else:
            with zipfile.ZipFile(path, "w") as archive:
                archive.writestr(f"{stem}.csv", table.write_csv())
    for path in tmp_path, tmp_path / f"{name}.{ending}":
        skipped = []
        (play,) = read_plays([path], skipped)
        assert (play.target, play.arrival_time, skipped) == ("2", 2.8, [])


def test_a_play_wiped_out_by_a_penalty_has_no_outcome():
    tables = edition(2024)
    tables["plays"] = tables["plays"].with_columns(playNullifiedByPenalty=pl.lit("Y"))
    assert only_play(tables).complete is None


@pytest.mark.parametrize(("spot", "to_goal"), [("LAR 30", 70), ("HOM 30", 30), ("50", 50)])
def test_the_yard_line_may_spell_a_club_another_way(spot, to_goal):
    tables = edition(2026)
    tables["supplementary_data"] = tables["supplementary_data"].with_columns(
        yard_line=pl.lit(spot), possessionTeam=pl.lit("LA"), visitorTeamAbbr=pl.lit("LA")
    )
    tables["input_w01"] = tables["input_w01"].with_columns(pl.col("x") + 70 - to_goal)
    assert only_play(tables).situation.yardline_100 == to_goal


def test_without_its_output_file_a_2026_play_ends_at_the_throw():
    tables = edition(2026)
    del tables["output_w01"]
    play = only_play(tables)
    assert (play.times[-1], play.throw_time, play.arrival_time) == (2.0, 2.0, None)


@pytest.mark.parametrize(
    ("table", "where", "values", "reason"),
    [
        ("tracking", (FRAME == 9) & (PLAYER == 2), {"frameId": 8}, "The Slot (2) is in frame 8 twice"),
        ("tracking", (FRAME == 9) & (PLAYER == 2), {"x": "4O.1"}, "row 67: x: '4O.1' is not a number"),
        ("tracking", (FRAME == 9) & (PLAYER == 2), {"x": 4010.0}, "row 67: x: 4010 is outside"),
        ("tracking", (FRAME == 9) & (PLAYER == 2), {"nflId": None}, "row 67: nfl_id: has no value"),
        ("tracking", FRAME == SNAP, {"event": None}, "tagged as the snap"),
        ("tracking", FRAME == THROW, {"event": None}, "tagged as the throw"),
        ("tracking", FRAME == 9, {"playDirection": "up"}, "left or right"),
        ("plays", True, {"gameClock": "00:11:04"}, "not minutes:seconds"),
        ("plays", True, {"down": 5}, "down: should be less than or equal to 4"),
        ("plays", True, {"down": "third"}, "plays.csv, row 2: down: 'third'"),
        ("plays", True, {"yardlineSide": "XYZ"}, "'XYZ' is neither HOM nor VIS"),
        ("plays", True, {"playId": 1}, "no plays file has a row"),
    ],
)
def test_a_bad_play_is_named_with_its_reason_and_the_rest_go_on(table, where, values, reason):
    tables = with_second_play(edition(2024))
    tables[table] = changed(tables[table], (pl.col("playId") == PLAY) & where, **values)
    (play,), (skipped,) = read(tables)
    assert play.play_id == str(PLAY + 1)
    assert skipped.play.endswith(f"play {PLAY}")
    assert reason in skipped.reason


def test_a_play_given_twice_is_read_once():
    tables = edition(2024)
    (_,), (skipped,) = read(tables | {"copy": tables["tracking"]})
    assert "already been read" in skipped.reason


def test_two_situations_for_one_play_are_not_chosen_between():
    tables = edition(2024)
    tables["plays"] = pl.concat([tables["plays"], changed(tables["plays"], True, down=1)])
    assert "contradicts an earlier row" in read(tables)[1][0].reason


def test_rows_may_come_in_any_order(monkeypatch):
    tables = with_second_play(edition(2024))
    expected = [play_to_json(play) for play in read(tables)[0]]
    monkeypatch.setattr(table_reader, "BATCH_CHARS", 5_000)
    tables["tracking"] = tables["tracking"].sample(fraction=1, shuffle=True, seed=0)
    assert [play_to_json(play) for play in sorted(read(tables)[0], key=lambda p: p.play_id)] == expected


def test_an_upload_may_not_hold_too_many_unfinished_rows(monkeypatch):
    monkeypatch.setattr(table_reader, "BATCH_CHARS", 5_000)
    monkeypatch.setattr("hashmark.files.tracking.reader.MAX_HELD_TRACKING_ROWS", 400)
    tables, limits = with_second_play(edition(2024)), Limits(10**6, 10**6)
    assert len(read(tables, limits)[0]) == 2
    with pytest.raises(InputError, match="sort it by game and play"):
        read(tables | {"tracking": tables["tracking"].sort("frameId")}, limits)


@pytest.mark.parametrize(
    ("keep", "message"),
    [(["tracking"], "add the edition's plays.csv"), (["plays", "games"], "no tracked play")],
)
def test_a_missing_file_is_asked_for(keep, message):
    with pytest.raises(InputError, match=message):
        read({name: edition(2024)[name] for name in keep})


def test_a_tracking_file_without_a_column_names_it():
    tables = edition(2024)
    with pytest.raises(InputError, match="no column named y"):
        read(tables | {"tracking": tables["tracking"].drop("y")})


def test_our_own_json_is_read_alone_in_an_array_or_by_the_line(tmp_path):
    play = play_to_json(only_play(edition(2024)))
    first, second, third = ({**play, "play_id": name} for name in "abc")
    (tmp_path / "a.json").write_text(json.dumps({"play": first}))
    (tmp_path / "b.json").write_text(json.dumps([second, {"frames": []}]))
    (tmp_path / "c.jsonl").write_text(f"{{broken\n\n{json.dumps(third)}\n")
    skipped = []
    assert [play_to_json(play) for play in read_plays([tmp_path], skipped)] == [first, second, third]
    assert [s.play.rpartition("/")[2] for s in skipped] == ["b.json, play 2", "c.jsonl, line 1"]


CELLS = st.sampled_from([None, "0", "-1", "1e308", "9007199254740991", "inf", "football", "é", "2", "999"])


@given(st.sampled_from(YEARS), st.data())
def test_damaged_files_give_valid_plays_or_reasons(year, data):
    tables = edition(year)
    for _ in range(data.draw(st.integers(1, 3))):
        name = data.draw(st.sampled_from(sorted(tables)))
        table = tables[name].cast(pl.String)
        column = data.draw(st.sampled_from(table.columns))
        rows = pl.int_range(pl.len()) % data.draw(st.sampled_from([1, 7, 61])) == 0
        tables[name] = changed(table, rows, **{column: data.draw(CELLS)})
    try:
        plays, skipped = read(tables)
    except InputError as error:
        assert error.message
        return
    assert plays or skipped
    for play in plays:
        assert play_from_json(play_to_json(play)).situation == play.situation
