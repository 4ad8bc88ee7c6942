//! What users stored with a release opens whole. Add to the files in `tests/released`; never edit
//! them.

#[cfg(feature = "canal")]
mod canal;
#[cfg(feature = "canal")]
mod canal_art_v3;
#[cfg(feature = "eclipse")]
mod eclipse_v1;
#[cfg(feature = "eclipse")]
mod eclipse_v2;
#[cfg(feature = "eclipse")]
mod eclipse_v3;
#[cfg(feature = "knights")]
mod knights_v1;
#[cfg(feature = "knights")]
mod knights_v2;
#[cfg(feature = "knights")]
mod knights_v3;

use hexgeo_files::Report;
use serde::Serialize;
use serde_json::{Value, json};

/// A folder of `tests/released`.
struct Stored(&'static str);

impl Stored {
    fn text(&self, name: &str) -> String {
        let path = format!("{}/released/{}/{name}.json", env!("CARGO_MANIFEST_DIR"), self.0);
        std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    fn parsed(&self, name: &str) -> Value {
        self.text(name).parse().unwrap()
    }

    /// The stored galaxy with every action undone. Replaying them must give it again.
    #[cfg(feature = "eclipse")]
    fn undone_galaxy(&self) -> eclipse_map::Galaxy {
        let saved = eclipse_map::Galaxy::from_json(self.text("eclipse_galaxy")).unwrap();
        let mut start = saved.clone();
        let undone: Vec<_> = std::iter::from_fn(|| start.undo()).collect();
        let mut replayed = start.clone();
        for &action in undone.iter().rev() {
            replayed.apply(action).unwrap();
        }
        assert_eq!(replayed, saved);
        start
    }

    /// Loads a file, which must give no warning and lose nothing when it is written again.
    #[track_caller]
    fn opened<T: Serialize>(
        &self,
        name: &str,
        load: fn(String) -> Result<(T, Report), Report>,
    ) -> T {
        let (value, warnings) = load(self.text(name)).unwrap();
        assert!(warnings.is_empty(), "{name}: {warnings}");
        assert_keeps(&value, &self.parsed(name));
        let (again, _) = load(json!(value).to_string()).unwrap();
        assert_eq!(json!(again), json!(value), "{name}");
        value
    }
}

/// All that `released` says must still be said. `now` may have more keys, a later version with
/// its checksum, a large seed in quotes, and `grown` for the strategy `connected`.
#[track_caller]
fn assert_keeps(now: impl Serialize, released: &Value) {
    fn compare(now: &Value, released: &Value, path: &str) {
        match (now, released) {
            (Value::Object(_), Value::Object(keys)) => {
                for (key, old) in keys {
                    if !["version", "checksum"].contains(&key.as_str()) {
                        compare(&now[key], old, &format!("{path}.{key}"));
                    }
                }
            }
            (Value::Array(new), Value::Array(old)) if new.len() == old.len() => {
                (0..old.len()).for_each(|i| compare(&new[i], &old[i], &format!("{path}[{i}]")));
            }
            (Value::String(new), Value::Number(old)) if path.ends_with("seed") => {
                assert_eq!(*new, old.to_string(), "at {path}");
            }
            (_, Value::String(old)) if old == "connected" => assert_eq!(now, "grown", "at {path}"),
            _ => assert_eq!(now, released, "at {path}"),
        }
    }
    compare(&json!(now), released, "$");
}
