use hexgeo::{Direction, Hex};
use hexgeo_files::form::Form;
use hexgeo_files::json::{self, Format, Outline};
use proptest::prelude::*;
use serde_json::{Value, json};

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn read<T: Form>(text: impl AsRef<[u8]>) -> Result<T, String> {
    let loaded = json::load(text.as_ref(), json::MAX_BYTES, |node| node.read());
    loaded.map(|(value, _)| value).map_err(|report| report.to_string())
}

fn value(text: impl AsRef<[u8]>) -> Result<Value, String> {
    let loaded = json::load(text.as_ref(), json::MAX_BYTES, |node| node.to_value());
    loaded.map(|(value, _)| value).map_err(|report| report.to_string())
}

#[test]
fn every_encoding_reads_alike() {
    let text = "// caf\u{e9}\r\n{\"name\": \"\u{1f6a4}\", /* two */ \"list\": [1, 2,],}\r\n";
    let expected = Ok(json!({"name": "\u{1f6a4}", "list": [1, 2]}));
    for text in [text.to_owned(), format!("\u{feff}{text}"), text.replace("\r\n", "\r")] {
        assert_eq!(value(&text), expected);
        for unit in [u16::to_le_bytes, u16::to_be_bytes] {
            let read = value(text.encode_utf16().flat_map(unit).collect::<Vec<u8>>());
            if text.starts_with('\u{feff}') {
                assert_eq!(read, expected);
            } else {
                assert!(read.unwrap_err().contains("as UTF-8"));
            }
        }
    }
}

#[test]
fn whole_numbers_are_read_exactly() {
    for text in ["3", "3.0", "\"3\"", "\" 3.00 \"", "+3", "0.3e1", "300e-2"] {
        assert_eq!(read::<u8>(text), Ok(3), "{text}");
    }
    assert_eq!(read::<u64>("18446744073709551615.0"), Ok(u64::MAX));
    assert_eq!(read::<u64>("9007199254740993"), Ok(9_007_199_254_740_993));
    assert_eq!(read::<u8>("0e999999999"), Ok(0));
    for text in
        ["3.5", "3.0000000000000000001", "256", "-1", "1e999", "1e-999", "\"\"", "\"3,0\"", "true"]
    {
        assert!(
            read::<u8>(text).unwrap_err().contains("expected a whole number from 0 to 255"),
            "{text}"
        );
    }
    assert!(read::<f64>("1e-999").unwrap() > 0.0);
    assert!(["1e999", "\"NaN\"", "\"inf\""].iter().all(|text| read::<f64>(text).is_err()));
}

#[test]
fn words_are_read_in_any_case() {
    let all = r#"["north_east", "NORTH_EAST", "NorthEast", "north-east", "North East", "NE", 1]"#;
    assert_eq!(read(all), Ok([Direction::NorthEast; 7]));
    assert!(
        read::<Direction>("\"nort_east\"").unwrap_err().ends_with("did you mean \"north_east\"?")
    );
}

#[test]
fn syntax_errors_give_line_and_column() {
    let cases: [(&[u8], &str); 7] = [
        (b"", "$ (line 1, column 1): the file is empty; expected JSON"),
        (b"{\"a\": [1\r\n  2]}", "$.a (line 2, column 3): expected `,` or `]`, found `2`"),
        (b"{\"a\" 1}", "$ (line 1, column 6): expected `:` after the key, found `1`"),
        (b"[1,,2]", "$ (line 1, column 4): expected a value, found `,`"),
        (b"{} {}", "$ (line 1, column 4): expected the end of the file, found `{`"),
        (
            b"[\"caf\xe9\"]",
            "$ (line 1, column 6): this is not UTF-8, or is cut off; save the file as UTF-8",
        ),
        (
            b"{\"a\": {\"b\":1,\n\"b\":2}}",
            "$.a.b (line 2, column 5): the key \"b\" is repeated; keep one",
        ),
    ];
    for (text, message) in cases {
        assert_eq!(value(text), Err(format!("error: {message}")));
    }
    assert!(value("{\"a\": [1, ").unwrap_err().contains("cut off"));
    assert!(value("# note\n{}").unwrap_err().contains("at `# note`; start a comment with //"));
    assert!(value("{“a”: 1}").unwrap_err().contains("straight quotes"));
    assert!(value(r#"["C:\maps\a.png"]"#).unwrap_err().contains("backslash"));
    assert!(
        read::<Hex>(r#"{"q": 1, "Q": 2, "r": 0}"#)
            .unwrap_err()
            .contains("\"Q\" repeats the key \"q\"")
    );
}

#[test]
fn limits_are_refused_by_name() {
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    assert!(value(nested(64)).is_ok());
    for depth in [65, 1_000_000] {
        assert!(value(nested(depth)).unwrap_err().contains("limit of 64 levels"));
    }
    assert!(value(vec![b' '; json::MAX_BYTES + 1]).unwrap_err().contains("limit of 16 MiB"));
    let report = read::<Vec<bool>>(format!("[{}]", "0,".repeat(1500))).unwrap_err();
    assert_eq!(
        (report.lines().count(), report.lines().last()),
        (1001, Some("error: $: 500 more are not listed"))
    );
}

hexgeo_files::draft! { struct Typed => [format = Format::typed("camp")] {} }
hexgeo_files::draft! { struct Written => [format = Format::written("camp")] {} }

#[test]
fn the_header_is_checked_first() {
    let open = |read: fn(json::Node<'_>) -> Option<()>, text: &str| {
        let loaded = json::load(text.as_bytes(), json::MAX_BYTES, read);
        loaded.map_or_else(|report| report.to_string(), |((), warnings)| warnings.to_string())
    };
    let typed = |node: json::Node<'_>| node.read().map(|Typed {}| ());
    let written = |node: json::Node<'_>| node.read().map(|Written {}| ());
    assert_eq!(open(typed, r#"{"$schema": "camp.json"}"#), "");
    assert_eq!(open(written, &json::to_string(&Written {})), "");
    assert!(open(written, "{}").ends_with("the key \"format\" is missing; expected \"camp\""));
    assert!(
        open(typed, r#"{"format": "fort", "x": 1}"#).ends_with("expected camp, found \"fort\"")
    );
    assert!(
        open(typed, r#"{"version": 2, "x": 1}"#)
            .contains("camp version 2 is newer than this build")
    );
    assert!(open(typed, r#"{"version": 0}"#).starts_with("error: $.version"));
    let outline = Outline::of(br#"{"Format": "Camp", "a": 1, "a": 2}"#).unwrap();
    assert!(outline.is("camp") && outline.has("A") && !outline.has("b"));
}

#[test]
fn deserialize_runs_the_same_checks() {
    let through_serde = |text| {
        json::deserialize(&mut serde_json::Deserializer::from_str(text), |node| node.read::<Hex>())
    };
    assert_eq!(through_serde(r#"{"q": "1", "r": 2.0}"#).unwrap(), Hex::new(1, 2));
    assert!(
        through_serde(r#"{"q": 1, "r": 2, "r": 3}"#).unwrap_err().to_string().contains("repeated")
    );
}

#[test]
fn terminal_escapes_stay_text() {
    let name = "\u{1b}[2J\u{9b}\u{7f}\u{202e}";
    let shown = [read::<u8>(json!(name).to_string()).unwrap_err(), json::to_line(name)];
    assert!(shown.iter().all(|text| text.contains("\\u001b[2J\\u009b\\u007f\\u202e")), "{shown:?}");
}

#[test]
fn short_things_are_written_on_one_line() {
    let text =
        json::to_string(&json!({"at": {"q": 1, "r": [2, 3]}, "cells": vec![10; 40], "none": []}));
    let cells = ["10"; 40].join(",");
    assert_eq!(
        text,
        format!(
            "{{\n  \"at\": {{\"q\": 1, \"r\": [2, 3]}},\n  \"cells\": [{cells}],\n  \"none\": []\n}}\n"
        )
    );
}

fn any_value() -> impl Strategy<Value = Value> {
    let text = "[a-c\\\\\"{}\\[\\],:é\u{1b}\u{9b} ]{0,12}";
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        text.prop_map(Value::from),
    ];
    leaf.prop_recursive(5, 80, 8, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..8).prop_map(Value::from),
            prop::collection::btree_map(text, inner, 0..8).prop_map(|map| json!(map)),
        ]
    })
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn what_we_write_we_read(written in any_value()) {
        let text = json::to_string(&written);
        prop_assert_eq!(&serde_json::from_str::<Value>(&text).unwrap(), &written);
        prop_assert_eq!(value(text), Ok(written));
    }

    #[test]
    fn damaged_text_is_refused_or_read_as_serde_reads_it(
        written in any_value(), at: prop::sample::Index, junk in "[\\[\\]{}\"'\\\\/*,:eu0-9.+é“ -]{0,4}"
    ) {
        let mut bytes = json::to_string(&written).into_bytes();
        let at = at.index(bytes.len());
        bytes.splice(at..=at, junk.bytes());
        if let (Ok(ours), Ok(theirs)) = (value(&bytes), serde_json::from_slice::<Value>(&bytes)) {
            prop_assert_eq!(ours.to_string().replace("-0.0", "0"), theirs.to_string().replace("-0.0", "0"));
        }
    }
}
