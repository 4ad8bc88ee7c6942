//! A damaged file is refused, or read as what it now says: never a panic or a silent other reading.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::{Value, json};

use crate::{FORMATS, Format, parse};

pub(crate) fn runner(cases: u32) -> TestRunner {
    let rng_seed = RngSeed::Fixed(1);
    TestRunner::new(ProptestConfig {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    })
}

/// The JSON pointer of every value inside `value`.
pub(crate) fn pointers(value: &Value, own: &str) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => {
            items.iter().enumerate().map(|(i, item)| (i.to_string(), item)).collect()
        }
        Value::Object(members) => members.iter().map(|(key, item)| (key.clone(), item)).collect(),
        _ => Vec::new(),
    };
    let below = |(step, child): (String, &Value)| {
        let pointer = format!("{own}/{}", step.replace('~', "~0").replace('/', "~1"));
        [pointers(child, &pointer), vec![pointer]].concat()
    };
    children.into_iter().flat_map(below).collect()
}

/// Other types, numbers at the edges of every integer width, and deep nesting.
fn replacements() -> Vec<Value> {
    let nested = |depth| (0..depth).fold(json!(1), |inner, _| json!([inner]));
    let others = json!([
        null, true, false, "", "zzz", "<script>\"&\u{1b}[2J", [], {}, [null], {"zzz": 1},
        0, 1, 2, 7, -1, 0.5, 255, 256, 65_535, 65_536, 100_000_000, i32::MAX, i32::MIN, u32::MAX,
        1u64 << 32, i64::MAX, i64::MIN, u64::MAX, 1e308, -1e308
    ]);
    others
        .as_array()
        .unwrap()
        .iter()
        .cloned()
        .chain([nested(55), nested(61), nested(100)])
        .collect()
}

/// Equal but for the way that numbers are written.
fn same(a: &Value, b: &Value) -> bool {
    let number = |value: &Value| value.as_f64().or_else(|| value.as_str()?.parse().ok());
    match (a, b) {
        (Value::Object(a), Value::Object(b)) => {
            a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| same(a, b))
        }
        _ => a == b || number(a).is_some() && number(a) == number(b),
    }
}

/// Whether `file` has `wanted` anywhere, as a value or inside one. Lists may be sorted on loading.
fn holds(file: &Value, wanted: &Value) -> bool {
    match file {
        _ if same(file, wanted) => true,
        Value::Array(items) => items.iter().any(|item| holds(item, wanted)),
        Value::Object(members) => members.values().any(|item| holds(item, wanted)),
        _ => false,
    }
}

/// Loads `bytes`, and if that succeeds gives the file as it is written again, which must load too.
fn load(format: &Format, bytes: &[u8]) -> Result<Option<(String, hexgeo_files::Report)>, String> {
    match (format.rewrite)(bytes) {
        Err(report) if report.to_string().contains("could not be read") => {
            Err("no cause is given".into())
        }
        Err(report) if report.to_string().contains('\u{1b}') => {
            Err("an escape is passed on".into())
        }
        Err(_) => Ok(None),
        Ok((text, warnings)) => match (format.rewrite)(text.as_bytes()) {
            Ok((again, _)) if again == text => Ok(Some((text, warnings))),
            Ok(_) => Err("it changes when written and read again".into()),
            Err(report) => Err(format!("what was written does not load: {report}")),
        },
    }
}

fn replace(format: &Format, sample: &Value, pointer: &str, value: &Value) -> Result<(), String> {
    let mut file = sample.clone();
    let old = std::mem::replace(file.pointer_mut(pointer).unwrap(), value.clone());
    let text = file.to_string();
    let loaded = load(format, text.as_bytes())?;
    if (format.through_serde)(&text).ok() != loaded.as_ref().map(|(text, _)| text.clone()) {
        return Err("Deserialize reads it differently".into());
    }
    let Some((written, warnings)) = loaded else { return Ok(()) };
    let is_blank =
        [json!(null), json!([]), json!({}), json!(""), json!(false), json!(0)].contains(value);
    let is_direction_index =
        old.as_str().and_then(hexgeo::Direction::from_name).is_some() && value.is_u64();
    // A blank stands for the default, which need not be written.
    // A file is written as the newest version.
    let is_older_version = pointer.ends_with("/version") && (value == 1 || value == 2);
    // A negative seed counts back from 2⁶⁴.
    let is_signed_seed = pointer.ends_with("/seed") && value.as_i64().is_some_and(|seed| seed < 0);
    if is_blank
        || is_older_version
        || is_signed_seed
        || is_direction_index
        || same(&old, value)
        || !warnings.is_empty()
    {
        return Ok(());
    }
    let written = parse(&written);
    let top = written.get(pointer.split('/').nth(1).unwrap());
    match top {
        _ if written == *sample => Err("it was ignored".into()),
        Some(top) if !holds(top, value) && written.pointer(pointer).is_some() => {
            Err(format!("it was read as {}", written.pointer(pointer).unwrap()))
        }
        _ => Ok(()),
    }
}

#[test]
fn a_replaced_value_is_refused_or_kept() {
    let values = replacements();
    for format in FORMATS {
        let sample = parse(&format.sample());
        let pointers = pointers(&sample, "");
        let tried = runner(300).run(&any::<(Index, Index)>(), |(pointer, value)| {
            let (pointer, value) = (pointer.get(&pointers), value.get(&values));
            let fault = |fault| TestCaseError::fail(format!("{pointer} = {value}: {fault}"));
            replace(format, &sample, pointer, value).map_err(fault)
        });
        tried.expect(format.name);
    }
}

#[test]
#[ignore = "takes minutes: cargo test --release -p workspace-tests --test files -- --ignored"]
fn every_replacement_of_every_kind_of_value_is_refused_or_kept() {
    let mut faults = Vec::new();
    for format in FORMATS {
        let sample = parse(&format.sample());
        let mut tried = std::collections::BTreeMap::new();
        for pointer in pointers(&sample, "") {
            // Long lists are sampled: a few of each shape of path.
            let count = tried.entry(pointer.replace(char::is_numeric, "")).or_insert(0);
            *count += 1;
            for value in replacements().iter().filter(|_| *count <= 8) {
                let outcome =
                    std::panic::catch_unwind(|| replace(format, &sample, &pointer, value));
                if let Err(fault) = outcome.unwrap_or(Err("it panics".into())) {
                    faults.push(format!(
                        "{} {pointer} = {:.40}: {fault}",
                        format.name,
                        value.to_string()
                    ));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_cut_off_file_is_refused() {
    for format in FORMATS {
        let sample = format.sample();
        let whole = sample.trim_end().as_bytes();
        let tried = runner(60).run(&any::<Index>(), |end| {
            prop_assert!(format.refusal(&whole[..end.index(whole.len())]).contains("(line "));
            Ok(())
        });
        tried.expect(format.name);
    }
}

#[test]
fn lost_repeated_and_damaged_lines_cause_no_panic() {
    for format in FORMATS {
        let sample = serde_json::to_string_pretty(&parse(&format.sample())).unwrap();
        let edits = prop::collection::vec(any::<(Index, Index, u8)>(), 1..4);
        let tried = runner(200).run(&edits, |edits| {
            let mut lines: Vec<Vec<u8>> = sample.lines().map(|line| line.into()).collect();
            for (line, place, byte) in edits {
                let at = line.index(lines.len());
                let place = place.index(lines[at].len());
                match byte % 4 {
                    0 => drop(lines.remove(at)),
                    1 => lines.insert(at, lines[at].clone()),
                    2 => lines[at][place] = byte,
                    _ => lines[at]
                        .iter_mut()
                        .filter(|b| b.is_ascii_digit())
                        .for_each(|b| *b = b'0' + byte % 9),
                }
            }
            load(format, &lines.join(&b'\n')).map(drop).map_err(TestCaseError::fail)
        });
        tried.expect(format.name);
    }
}
