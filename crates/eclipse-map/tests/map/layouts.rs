use eclipse_map::hexgeo::Layout;
use eclipse_map::*;
use serde_json::{Value, json};

use crate::scene::*;

fn cell(layout: &ZoneLayout, id: &str) -> Result<Hex, String> {
    layout.cell(id.parse().map_err(|e: ParseError| e.to_string())?).map_err(|e| e.to_string())
}

#[test]
fn the_regular_layout_is_one_to_one_and_runs_clockwise_on_screen() {
    let layout = ZoneLayout::regular();
    let cells = ["GC", "101", "102", "201", "301", "1601"].map(|id| cell(&layout, id).unwrap());
    assert_eq!(cells, [at(0, 0), at(1, -1), at(1, 0), at(2, -2), at(3, -3), at(16, -16)]);
    assert_eq!((layout.zones().len(), layout.defects()), (817, vec![]));
    assert_eq!(layout.id(at(17, 0)), None);
    let zones: Vec<_> = layout.zones().collect();
    for pair in zones.windows(2).filter(|pair| pair[0].0.ring() == pair[1].0.ring()) {
        let [a, b] = [pair[0].1, pair[1].1].map(|cell| Layout::pointy(1.0).centre(cell));
        assert!(a.x * b.y - a.y * b.x > 0.0, "y grows downward, so this is clockwise");
        assert_eq!((pair[0].1.distance(pair[1].1), layout.id(pair[1].1)), (1, Some(pair[1].0)));
    }
}

#[test]
fn the_legacy_layout_is_looked_up_both_ways_and_never_guesses() {
    let layout = ZoneLayout::legacy();
    assert_eq!(["GC", "center", "Centre"].map(|id| cell(&layout, id).unwrap()), [Hex::ORIGIN; 3]);
    assert_eq!(cell(&layout, "239"), Ok(at(1, 2)));
    assert_eq!(layout.ids(at(2, -2)), [201, 322].map(ZoneId::Number));
    assert_eq!(cell(&layout, "215").unwrap_err(), "the layout \"legacy\" has no zone 215");
    assert!(cell(&layout, "north").unwrap_err().contains("expected a zone id"));
}

#[test]
fn the_defects_of_the_legacy_layout_are_computed() {
    let defects = ZoneLayout::legacy().defects();
    assert_eq!(defects.iter().filter(|d| matches!(d, Defect::SharedCell(_))).count(), 10);
    assert_eq!(defects.iter().filter(|d| matches!(d, Defect::WrongRing(_))).count(), 18);
    assert_eq!(defects[28..], [at(1, -2), at(1, 1)].map(Defect::UnnamedCell));
}

#[test]
fn a_layout_whose_defects_differ_from_the_known_ones_does_not_load() {
    let errors = |edit: fn(&mut Value)| {
        let mut file: Value = serde_json::from_str(&ZoneLayout::legacy().to_json()).unwrap();
        edit(&mut file);
        let report = ZoneLayout::from_json(file.to_string()).unwrap_err();
        report.errors().map(|problem| problem.message().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(
        errors(|file| file["known_defects"]["unnamed_cells"] = json!([{"q": 1, "r": -2}])),
        ["(1, 1) has no id, which \"known_defects\" does not list"]
    );
    assert_eq!(
        errors(|file| file["zones"]
            .as_array_mut()
            .unwrap()
            .push(json!({"id": 215, "q": 1, "r": 1}))),
        ["this known defect is not in the table: (1, 1) has no id"]
    );
    assert_eq!(errors(|file| file["known_defects"] = Value::Null).len(), 30);
    assert_eq!(errors(|file| file["zones"][2]["id"] = json!(101)), ["zone 101 is listed twice"]);
}
