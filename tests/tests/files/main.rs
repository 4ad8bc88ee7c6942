//! The rules that hold for every file format, tried on a sample of each.
#![cfg(all(feature = "canal", feature = "eclipse", feature = "knights"))]

mod extremes;
mod mutated;
#[cfg(unix)]
mod own_inputs;
mod resaved;
#[cfg(feature = "schemas")]
mod schemas;
mod two_faults;

use std::fs;
use std::path::PathBuf;

use hexgeo_files::Report;
use serde_json::Value;

type Rewritten = Result<(String, Report), Report>;

/// A file format, whichever crate it belongs to.
struct Format {
    name: &'static str,
    /// Loads a file and writes it again; also gives its warnings.
    rewrite: fn(&[u8]) -> Rewritten,
    /// The same through `Deserialize`.
    through_serde: fn(&str) -> serde_json::Result<String>,
}

macro_rules! formats {
    (@name $file:ty) => { <$file>::FORMAT };
    (@name $file:ty, $name:ident) => { <$file>::$name };
    ($($file:ty $(as $name:ident)?),+ $(,)?) => {
        &[$(Format {
            name: formats!(@name $file $(, $name)?),
            rewrite: |bytes| {
                <$file>::from_json_with_warnings(bytes).map(|(file, notes)| (file.to_json(), notes))
            },
            through_serde: |text| serde_json::from_str(text).map(|file: $file| file.to_json()),
        }),+]
    };
}

const FORMATS: &[Format] = formats![
    canal_wfc::TileSet,
    canal_wfc::Config,
    canal_wfc::Map,
    canal_wfc::Map as REGION_FORMAT,
    eclipse_map::TileSet,
    eclipse_map::SpeciesSet,
    eclipse_map::ZoneLayout,
    eclipse_map::Setup,
    eclipse_map::Galaxy,
    eclipse_map::View,
    eclipse_map::Battle,
    knights_tactics::Rules,
    knights_tactics::Scenario,
    knights_tactics::Battle,
];

fn in_checkout(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn parse(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

impl Format {
    /// The released sample, as this build writes it.
    fn sample(&self) -> String {
        let game = self.name.split('_').next().unwrap();
        let path =
            |release| in_checkout(&format!("tests/released/{release}/{game}/{}.json", self.name));
        let first = ["v1", "v2", "v3"].into_iter().find_map(|release| fs::read(path(release)).ok());
        (self.rewrite)(&first.expect(self.name)).unwrap().0
    }

    fn schema(&self) -> Value {
        let path = in_checkout(&format!("data/schemas/{}.schema.json", self.name));
        parse(&fs::read_to_string(path).unwrap())
    }

    /// The errors of a file that must not load.
    fn refusal(&self, text: impl AsRef<[u8]>) -> String {
        (self.rewrite)(text.as_ref()).map(drop).expect_err(self.name).to_string()
    }
}

#[test]
fn every_readable_format_is_tried_here() {
    // `canal_placements` is only ever written.
    assert_eq!(fs::read_dir(in_checkout("data/schemas")).unwrap().count(), FORMATS.len() + 1);
}

#[test]
fn what_is_written_reads_back_to_the_same_bytes() {
    for format in FORMATS {
        let sample = format.sample();
        assert_eq!((format.rewrite)(sample.as_bytes()), Ok((sample.clone(), Report::new())));
        assert_eq!((format.through_serde)(&sample).unwrap(), sample);
    }
}

#[test]
fn headers_keys_and_limits_are_checked_alike() {
    for format in FORMATS {
        let (name, sample) = (format.name, format.sample());
        let version = parse(&sample)["version"].as_u64().unwrap();
        assert_eq!(format.schema()["properties"]["version"]["maximum"], version, "{name}");
        let [now, next] = [version, version + 1].map(|version| format!("\"version\": {version}"));
        let refusal = format.refusal(sample.replacen(&now, &next, 1));
        assert!(refusal.contains(&format!("{name} version {} is newer", version + 1)));
        // Maps and regions have one reader.
        let is_map = |name| ["canal_map", "canal_region"].contains(&name);
        for other in FORMATS
            .iter()
            .filter(|other| other.name != name && !(is_map(name) && is_map(other.name)))
        {
            assert!(other.refusal(&sample).contains(name), "{} took {name}", other.name);
        }
        let with_key = |key: &str| sample.replacen('{', &format!("{{{key},"), 1);
        assert!(format.refusal(with_key("\"version\": 1")).contains("\"version\" is repeated"));
        let deep = format!("\"x\": {}", "[".repeat(100_000));
        assert!(format.refusal(with_key(&deep)).contains("limit of 64 levels"));
        let (rewritten, warnings) =
            (format.rewrite)(with_key("\"verison\": 1").as_bytes()).unwrap();
        assert_eq!((rewritten, warnings.problems()[0].suggestion()), (sample, Some("version")));
        let limit = if is_map(name) || name == "knights_save" { 256 } else { 16 };
        assert!(
            format.refusal(vec![0; (limit << 20) + 1]).contains(&format!("limit of {limit} MiB"))
        );
    }
}
