//! One fault does not hide another.

use hexgeo_files::{Code, Problem};
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use crate::mutated::{pointers, runner};
use crate::{FORMATS, Format, parse};

/// A value put in the place of another.
#[derive(Debug)]
struct Fault<'a> {
    pointer: &'a str,
    value: Value,
}

impl<'a> Fault<'a> {
    /// One of the wrong type, or else one that is out of range or names nothing. `mark` tells it
    /// from every other value of the file.
    fn new(sample: &Value, pointer: &'a str, wrong_type: bool, mark: u8) -> Fault<'a> {
        let value = match (sample.pointer(pointer).unwrap().is_string(), wrong_type) {
            (true, true) => json!(f64::from(mark) + 0.125),
            (false, false) => json!(-7_000_000_000 - i64::from(mark)),
            _ => json!(format!("zq{mark}zq")),
        };
        Fault { pointer, value }
    }

    fn path(&self) -> String {
        let step = |step: &str| match step.parse::<usize>() {
            Ok(index) => format!("[{index}]"),
            Err(_) => format!(".{step}"),
        };
        "$".to_owned() + &self.pointer.split('/').skip(1).map(step).collect::<String>()
    }

    /// Whether this value says how `other` is to be read, or is part of an embedded file without
    /// which the `problem` of `other` cannot be known.
    fn governs(&self, other: &Fault<'_>, problem: &Problem) -> bool {
        let (parent, key) = self.pointer.rsplit_once('/').unwrap();
        let is_header = ["format", "version", "type"].contains(&key);
        let is_compared =
            [Code::UnknownName, Code::Conflict, Code::Damaged].contains(&problem.code());
        let files = ["/tileset/", "/tile_set/", "/species_set/", "/rules/", "/scenario/"];
        let is_apart = |file| self.pointer.starts_with(file) && !other.pointer.starts_with(file);
        is_header && other.pointer.starts_with(&format!("{parent}/"))
            || is_compared && files.into_iter().any(is_apart)
    }
}

/// The problem at each fault's own path and line, in the sample with all of `faults`.
fn problems(format: &Format, sample: &Value, faults: &[&Fault<'_>]) -> Vec<Option<Problem>> {
    let mut file = sample.clone();
    for fault in faults {
        *file.pointer_mut(fault.pointer).unwrap() = fault.value.clone();
    }
    let text = format!("{file:#}");
    let report = (format.rewrite)(text.as_bytes()).err().unwrap_or_default();
    let own = |fault: &&Fault<'_>| {
        let line = text.lines().position(|line| line.contains(&fault.value.to_string())).unwrap();
        let is_on_line = |p: &&Problem| p.position().is_some_and(|at| at.line as usize == line + 1);
        report.errors().filter(is_on_line).find(|p| p.path() == fault.path()).cloned()
    };
    faults.iter().map(own).collect()
}

#[test]
fn two_spoilt_values_give_two_problems_with_their_paths_and_lines() {
    for format in FORMATS {
        let sample = parse(&format.sample());
        let is_leaf = |pointer: &String| {
            let value = sample.pointer(pointer).unwrap();
            !(value.is_array() || value.is_object() || value.is_null() || pointer.contains("/meta"))
        };
        // Each key gets its turn, however long the lists beside it.
        let mut shapes = std::collections::BTreeMap::<_, Vec<_>>::new();
        for pointer in pointers(&sample, "").into_iter().filter(is_leaf) {
            shapes.entry(pointer.replace(char::is_numeric, "")).or_default().push(pointer);
        }
        let shapes: Vec<_> = shapes.into_values().collect();
        let pairs = std::cell::Cell::new(0);
        let tried = runner(300).run(&any::<[(Index, Index, bool); 2]>(), |picks| {
            let [a, b] = [0, 1].map(|n| {
                let (shape, item, wrong_type) = picks[n];
                Fault::new(
                    &sample,
                    item.get::<String>(shape.get::<Vec<_>>(&shapes)),
                    wrong_type,
                    n as u8 + 1,
                )
            });
            let alone = [&a, &b].map(|fault| problems(format, &sample, &[fault]).remove(0));
            for (problem, (fault, pick)) in alone.iter().zip([&a, &b].iter().zip(picks)) {
                prop_assert!(problem.is_some() || !pick.2, "{fault:?} is not reported");
                prop_assert!(problem.as_ref().is_none_or(|p| p.code() != Code::Other));
            }
            let [Some(of_a), Some(of_b)] = &alone else { return Ok(()) };
            if a.pointer == b.pointer || a.governs(&b, of_b) || b.governs(&a, of_a) {
                return Ok(());
            }
            pairs.set(pairs.get() + 1);
            let both = problems(format, &sample, &[&a, &b]);
            prop_assert!(!both.contains(&None), "{a:?} and {b:?} give {both:?}");
            Ok(())
        });
        tried.expect(format.name);
        assert!(pairs.get() >= 50, "{}: only {} pairs", format.name, pairs.get());
    }
}
