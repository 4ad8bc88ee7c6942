//! The schemas describe what we write.

use std::fs;

use crate::{FORMATS, in_checkout, parse};

#[test]
fn samples_and_shipped_files_fit_their_schemas() {
    let folders = ["canal", "eclipse", "knights", "knights/scenarios"];
    let entries =
        folders.iter().flat_map(|folder| fs::read_dir(in_checkout("data").join(folder)).unwrap());
    let shipped: Vec<Vec<u8>> =
        entries.filter_map(|entry| fs::read(entry.unwrap().path()).ok()).collect();
    for format in FORMATS {
        let schema = jsonschema::validator_for(&format.schema()).unwrap();
        let ours =
            shipped.iter().filter_map(|bytes| (format.rewrite)(bytes).ok()).map(|(text, _)| text);
        for text in ours.chain([format.sample()]) {
            let mut file = parse(&text);
            let errors: Vec<_> =
                schema.iter_errors(&file).map(|e| format!("{}: {e}", e.instance_path())).collect();
            assert!(errors.is_empty(), "{}: {errors:#?}", format.name);
            let is_body = |key: &&String| !["format", "version"].contains(&key.as_str());
            let keys: Vec<String> =
                file.as_object().unwrap().keys().filter(is_body).cloned().collect();
            for key in keys.iter().filter(|key| *key != "meta") {
                let old = std::mem::replace(&mut file[key], (-0.5).into());
                assert!(!schema.is_valid(&file), "{}: {key} is not described", format.name);
                file[key] = old;
            }
        }
    }
}
