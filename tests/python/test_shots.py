"""Single shots, designs, errors and the analyses."""

import json
import math
import pickle

import pandas as pd
import pytest
import trebuchet
from command import ROOT, run_for_json


def test_a_typed_value_gives_the_shot_of_its_number():
    shot = trebuchet.shoot(preset="loose", sling_length="10 ft 6 in", pin_angle="−52,25°")
    assert shot.hash == trebuchet.shoot(preset="loose", sling_length=3.2004).hash
    assert trebuchet.shoot(preset="loose").range == pytest.approx(201.08062, rel=1e-6)


def test_a_misfire_is_a_result_that_pandas_and_pickle_accept():
    shots = [trebuchet.shoot(preset="loose", counterweight_mass=mass) for mass in (500, 1)]
    frame = pd.DataFrame(pickle.loads(pickle.dumps(shots)))
    assert list(frame.outcome) == ["ok", "no_release"]
    assert math.isnan(frame.range[1])


@pytest.mark.parametrize(
    "values, code, keys, text",
    [
        ({"sling_lenght": 3}, "unknown_key", (), "Did you mean sling_length"),
        ({"sling_length": "4,000"}, "bad_value", ("sling_length",), "could be 4 or 4000"),
        ({"sling_length": math.nan}, "bad_value", ("sling_length",), "must be a number"),
        ({"sling_length": "3 kg"}, "bad_value", ("sling_length",), "sling_length"),
        ({"long_arm": 500}, "out_of_range", ("long_arm",), "long_arm is 500 m"),
    ],
)
def test_an_error_names_its_parameter(values, code, keys, text):
    with pytest.raises(trebuchet.TrebuchetError, match=text) as raised:
        trebuchet.shoot(**values)
    assert (raised.value.code, raised.value.keys) == (code, keys)


def test_a_refusal_has_its_fix():
    with pytest.raises(trebuchet.TrebuchetError) as raised:
        trebuchet.shoot(preset="loose", link_length=2.5)
    assert pickle.loads(pickle.dumps(raised.value)).keys == raised.value.keys
    assert trebuchet.shoot(preset="loose", link_length=2.5, **raised.value.fix).hash


def test_a_saved_design_opens_in_the_command_and_resolves_its_auto_values(tmp_path):
    design = trebuchet.Design(preset="loose", arm_mass=48, hinged=True)
    design.save(tmp_path / "mine.json")
    expected_hash = run_for_json("shoot", "--preset", "loose", "--set", "arm_mass=48")["hash"]
    assert run_for_json("shoot", tmp_path / "mine.json")["hash"] == expected_hash
    values = {"preset": "loose", "arm_mass": 48}
    for source in (design, tmp_path / "mine.json", values, "/#preset=loose&arm_mass=48"):
        assert trebuchet.shoot(source).hash == expected_hash
    assert (design["arm_inertia"], design["field"]) == ("auto", "flat")
    assert design.resolve()["arm_inertia"] == pytest.approx(48 * 4**2 / 12)


def test_leftover_values_warn_at_the_calling_line():
    with pytest.warns(trebuchet.DesignWarning) as caught:
        trebuchet.shoot(ROOT / "tests/data/pumpkin.json")
    assert {warning.filename for warning in caught} == {__file__}


def test_a_conversion_warns_of_a_value_that_it_replaces():
    with pytest.warns(trebuchet.DesignWarning, match="replaced what you gave for pin_angle"):
        trebuchet.Design(preset="garden", kind="propped", pin_angle=-10, projectile_mass=0.15)


def test_a_sweep_takes_a_list_as_its_values():
    report = trebuchet.sweep(preset="loose", vary={"sling_length": [3, 3.5, 4]})
    assert list(report.table.sling_length) == [3, 3.5, 4]


def test_a_list_holds_its_full_count_of_values_with_every_digit():
    slings = [3 + index / 199 for index in range(200)]
    report = trebuchet.sweep(preset="loose", vary={"sling_length": slings})
    assert list(report.table.sling_length) == slings
    with pytest.raises(trebuchet.TrebuchetError, match="more than 200 values"):
        trebuchet.sweep(preset="loose", vary={"sling_length": [*slings, 5]})
    distances = [40 + index / 7 for index in range(100)]
    assert len(trebuchet.range_card(preset="garden", distances=distances).table.distance) == 100


def test_a_missing_field_is_refused_with_the_fields_that_exist():
    with pytest.raises(AttributeError, match="best_pin.*`table`"):
        trebuchet.survey(preset="loose").shots


def test_the_parameters_are_those_of_the_command():
    design = run_for_json("parameters")
    assert design.pop("preset") == "stormwind"
    assert dict(trebuchet.Design()) == design
    assert trebuchet.PARAMETERS["sling_length"].unit == "m"


@pytest.mark.parametrize(
    "name, options, arguments, rows_key",
    [
        ("survey", {"start": -30, "stop": "0°", "step": 5}, "--from -30 --to 0 --step 5", "shots"),
        ("cliffs", {}, "", "cliffs"),
        ("best_pin", {}, "", None),
        ("pin_for", {"angle": 50}, "--angle 50", None),
        ("ledger", {}, "", "lines"),
        ("loads", {}, "", "loads"),
        ("aim", {"distance": "80 ft"}, "--distance 80ft", "solutions"),
        ("scatter", {"shots": 9, "gust_speed": 2}, "--shots 9 --set gust_speed=2", "shots"),
        ("sweep", {"vary": {"pin_angle": (-30, 0, 4)}}, "--vary pin_angle=-30:0:4", "shots"),
        ("optimise", {"vary": {"pin_angle": (-30, 0)}}, "--vary pin_angle=-30:0", "designs"),
        ("build_sheet", {}, "", "cut_list"),
        ("range_card", {"distances": [15, 20]}, "--distances 15:20:2", "rows"),
        ("compare", {}, "", "kinds"),
    ],
)
def test_an_analysis_is_that_of_the_command(name, options, arguments, rows_key):
    report = getattr(trebuchet, name)(preset="pumpkin", **options)
    expected = run_for_json(name.replace("_", "-"), "--preset", "pumpkin", *arguments.split())
    if rows_key:
        rows = pd.DataFrame(report.table).to_dict("records")
        assert replace_missing(rows) == expected.pop(rows_key)
    if "design" in expected:
        del expected["design"]["preset"]
    assert replace_missing(report) == expected
    assert ("<svg" in report._repr_html_()) == (name != "optimise")


def replace_missing(value):
    """Return `value` as plain JSON data, with None for NaN."""
    return json.loads(json.dumps(value, default=dict), parse_constant=lambda name: None)


def test_throws_give_one_fit_from_a_frame_and_from_a_spreadsheet(tmp_path):
    path = tmp_path / "throws.csv"
    path.write_text("Pin (°);Range (m);Flight time\n-20;23,125;2,9\n-10;25;\n0;24;1,9\n", "cp1252")
    frame = pd.DataFrame(
        {"pin_angle": [-20, -10, 0], "range": [23.125, 25, 24], "flight_time": [2.9, None, 1.9]}
    )
    sources = (path, frame, frame.convert_dtypes())
    fits = [trebuchet.calibrate(preset="pumpkin", throws=throws) for throws in sources]
    assert fits[0].design == fits[1].design == fits[2].design
    assert trebuchet.shoot(fits[0].design, pin_angle=-10).range == pytest.approx(25, rel=0.03)


def test_a_plot_has_the_chosen_units():
    report = trebuchet.survey(preset="garden")
    assert "(ft)" in report.plot("imperial")._repr_svg_()
    assert "(ft)" not in report.plot()._repr_svg_()
