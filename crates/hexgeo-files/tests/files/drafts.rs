//! What follows from a draft: reading, writing, versions, builders and the schema.

use std::collections::BTreeMap;

use hexgeo_files::form::{self, At, Either, Field};
use hexgeo_files::json::{self, Format};
use hexgeo_files::{Code, Report, checked, draft, file_type, words};
use serde_json::{Value, json};

const CAMP: Format = Format::typed("camp").up_to(2);

words! {
    enum Beast {
        Horse = "horse" | "pony",
        Mule = "mule",
        Camel = "camel",
    }
}

draft! {
    #[derive(Clone, Debug, Default, PartialEq)]
    struct TentDraft => [short = "name"] {
        /// What its people call it.
        name: Field<String> => [chars = 1..=8, alias = "TentName"],
        beds: u8 = 2 => [range = 1..=9, omit],
    }
}

draft! {
    #[derive(Clone, Debug, Default, PartialEq)]
    struct CampDraft => [format = CAMP] {
        tents: Vec<Field<TentDraft>> => [least = 1, most = 3],
        beasts: BTreeMap<Beast, u8> => [omit, range = 0..=5],
        gate: Option<Either<u8, [u8; 2]>> => [omit],
        seed: u64 => [omit],
        moat: bool => [omit],
    }
}

#[derive(Debug)]
struct Camp(CampDraft);

fn check(camp: CampDraft, at: &At<'_>) -> Option<Camp> {
    for (index, tent) in camp.tents.iter().enumerate() {
        if tent.0.as_ref().is_some_and(|tent| tent.name.0.as_deref() == Some("mess")) {
            at.key("tents").index(index).key("name").error(Code::Conflict, "taken");
        }
    }
    Some(Camp(camp))
}

checked!(Camp as CampDraft, check, |camp| camp.0.clone());
file_type!(Camp, CAMP);

fn places(report: &Report) -> Vec<(Code, &str, Option<u32>)> {
    report.problems().iter().map(|p| (p.code(), p.path(), p.position().map(|p| p.line))).collect()
}

#[test]
fn no_fault_hides_another() {
    let text =
        "{tents: [{beds: 0},\n{TentName: 'mess', bed: 1},\n7],\nbeasts: {pony: 6, horse: 1}}";
    assert_eq!(
        places(&Camp::from_json(text).unwrap_err()),
        [
            (Code::Missing, "$.tents[0]", Some(1)),
            (Code::OutOfRange, "$.tents[0].beds", Some(1)),
            (Code::Conflict, "$.tents[1].TentName", Some(2)),
            (Code::UnknownKey, "$.tents[1].bed", Some(2)),
            (Code::WrongType, "$.tents[2]", Some(3)),
            (Code::Repeated, "$.beasts.pony", Some(4)),
        ]
    );
}

#[test]
fn every_version_is_read_and_the_newest_is_written() {
    let written = |text: &str| json::to_line(&Camp::from_json(text).unwrap());
    assert_eq!(
        written("{version: 1, tents: ['a'], moat: false, gate: null}"),
        r#"{"format":"camp","version":2,"tents":[{"name":"a"}]}"#
    );
    let report = Camp::from_json("{version: 3}").unwrap_err();
    assert_eq!(places(&report), [(Code::Version, "$.version", Some(1))]);
    assert_eq!(Camp::FORMAT, "camp");
    assert!(Camp::from_json("{tents: ['a']}").unwrap().to_json().ends_with("}\n"));
}

#[test]
fn a_builder_gets_the_problems_of_a_file_without_lines() {
    let tent = |name: &str, beds| TentDraft { name: name.to_owned().into(), beds }.into();
    let draft = CampDraft {
        tents: vec![tent(" ", 10), tent("mess", 1)],
        beasts: [(Beast::Mule, 9)].into(),
        ..CampDraft::default()
    };
    let said = |report: Report| {
        let mut said: Vec<_> = report
            .into_iter()
            .map(|p| (p.path().to_owned(), p.code(), p.message().to_owned()))
            .collect();
        said.sort();
        said
    };
    let from_file = Camp::from_json(json::to_string(&draft)).unwrap_err();
    let built = form::build(draft, check).unwrap_err();
    assert!(built.problems().iter().all(|problem| problem.position().is_none()));
    assert_eq!(built.problems().len(), 4);
    assert_eq!(said(built), said(from_file));
}

#[test]
fn the_schema_has_the_keys_ranges_and_defaults() {
    let schema: Value = serde_json::from_str(&form::schema::<Camp>(CAMP).1).unwrap();
    assert_eq!(schema["required"], json!(["tents"]));
    assert_eq!(schema["additionalProperties"], false);
    assert_eq!(schema["properties"]["tents"]["maxItems"], 3);
    let tent = &schema["definitions"]["Tent"]["anyOf"][1]["properties"];
    assert_eq!(
        tent["beds"],
        json!({"type": ["integer", "null"], "minimum": 1, "maximum": 9, "default": 2})
    );
    assert_eq!(tent["TentName"]["description"], "What its people call it.");
}

#[test]
fn a_word_that_is_near_none_gets_the_whole_list() {
    let message = |text| serde_json::from_str::<Beast>(text).unwrap_err().to_string();
    assert!(message("\"yak\"").contains("expected horse, mule or camel, found"));
    assert!(message("\"camle\"").contains("did you mean \"camel\"?"));
}
