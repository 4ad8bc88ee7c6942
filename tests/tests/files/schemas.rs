//! The schemas take what we write, ship and show, and mark what is wrong.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use hexgeo_files::{Code, json};
use jsonschema::Validator;
use serde_json::{Value, json};

use crate::mutated::pointers;
use crate::{FORMATS, in_checkout, parse};

static SCHEMAS: LazyLock<BTreeMap<String, Validator>> = LazyLock::new(|| {
    let compile = |path: PathBuf| {
        let schema = parse(&fs::read_to_string(path).unwrap());
        (schema["title"].as_str().unwrap().to_owned(), jsonschema::validator_for(&schema).unwrap())
    };
    files(&in_checkout("data/schemas"), "json").into_iter().map(compile).collect()
});

fn files(path: &Path, ending: &str) -> Vec<PathBuf> {
    let is_built = ["target", "node_modules"].iter().any(|name| path.ends_with(name));
    match fs::read_dir(path) {
        Ok(entries) if !is_built => {
            entries.flat_map(|e| files(&e.unwrap().path(), ending)).collect()
        }
        _ => Vec::from_iter(path.extension().filter(|end| *end == ending).map(|_| path.into())),
    }
}

/// What a schema finds wrong with `text`, as an editor would read it; `None` if it is of no format.
/// Its format is the one that it names, or else the first that has all its keys.
fn faults(text: &str) -> Option<Vec<String>> {
    let (file, _) = json::load(text.as_bytes(), json::MAX_BYTES, |root| root.to_value()).ok()?;
    let is_foreign = |p: &hexgeo_files::Problem| {
        p.code() == Code::UnknownKey || p.path() == "$" && p.code() != Code::Conflict
    };
    let by_keys = FORMATS.iter().find(|format| match (format.rewrite)(text.as_bytes()) {
        Ok((_, report)) | Err(report) => !report.problems().iter().any(is_foreign),
    });
    let name = file["format"].as_str().or(by_keys.map(|format| format.name))?;
    let errors = SCHEMAS.get(name)?.iter_errors(&file);
    Some(errors.map(|e| format!("{name} {}: {:.300}", e.instance_path(), e.to_string())).collect())
}

#[test]
fn every_example_in_the_manual_fits_its_schema() {
    let pages =
        ["README.md", "docs", "crates"].map(|path| files(&in_checkout(path), "md")).concat();
    let (mut wrong, mut examples) = (Vec::new(), 0);
    for page in pages {
        for block in fs::read_to_string(&page).unwrap().split("```json\n").skip(1) {
            let text = block.split("```").next().unwrap();
            let found = faults(text).unwrap_or_else(|| vec![format!("of no format: {text:.60}")]);
            wrong.extend(found.iter().map(|fault| format!("{}: {fault}", page.display())));
            examples += 1;
        }
    }
    assert!(wrong.is_empty() && examples >= 9, "{wrong:#?}");
}

#[test]
fn every_shipped_and_released_file_fits_its_schema() {
    let paths = ["data", "tests/released"].map(|path| files(&in_checkout(path), "json")).concat();
    let (mut wrong, mut checked) = (Vec::new(), 0);
    for path in paths.iter().filter(|path| !path.starts_with(in_checkout("data/schemas"))) {
        // A release also keeps what its seeds and commands gave, which is of no format.
        let found = faults(&fs::read_to_string(path).unwrap());
        let found = found.filter(|_| !path.ends_with("tally.json"));
        assert!(found.is_some() || !path.starts_with(in_checkout("data")), "{}", path.display());
        checked += usize::from(found.is_some());
        wrong.extend(found.iter().flatten().map(|fault| format!("{}: {fault}", path.display())));
    }
    assert!(wrong.is_empty() && checked >= 35, "{checked} files: {wrong:#?}");
}

#[test]
fn a_misspelt_key_and_a_value_out_of_range_fail() {
    let config = &SCHEMAS["canal_config"];
    assert!(config.is_valid(&json!({"width": 8, "seed": "18446744073709551615"})));
    for wrong in [json!({"widht": 8}), json!({"width": 0}), json!({"width": 4097})] {
        assert!(!config.is_valid(&wrong), "{wrong}");
    }
    for format in FORMATS {
        let (schema, sample) = (&SCHEMAS[format.name], parse(&format.sample()));
        assert!(schema.is_valid(&sample), "{}", format.name);
        let mut shapes = std::collections::BTreeSet::new();
        for pointer in pointers(&sample, "").into_iter().chain([String::new()]) {
            if pointer.contains("/meta") || !shapes.insert(pointer.replace(char::is_numeric, "")) {
                continue;
            }
            let mut file = sample.clone();
            match file.pointer_mut(&pointer).unwrap() {
                Value::Object(members) => drop(members.insert("widht".into(), json!([[0.5]]))),
                number @ Value::Number(_) => *number = json!(-1e19),
                other => *other = json!(-0.5),
            }
            assert!(!schema.is_valid(&file), "{}: {pointer} is not described", format.name);
        }
    }
}
