//! No command writes over a file that it reads.
//!
//! This runs the three binaries that `cargo test --workspace` builds.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

/// `<` marks an input, `>` an output, and `^` the output that is an update of the first input.
/// After ` + ` come the inputs that only another file names.
const LINES: &[&str] = &[
    "canal-wfc generate --tiles <tiles.json --config <config.json EXPORTS --out >o + <a.png",
    "canal-wfc world --tiles <tiles.json --config <world.json --from 0,0 --size 4x4 EXPORTS --out >o + <a.png",
    "canal-wfc world --tiles <tiles.json --keep <region.json --from 0,0 --size 4x4 --out >o + <a.png",
    "canal-wfc batch --tiles <tiles.json --config <config.json --seeds 1 --out-dir d --out >o + <a.png",
    "canal-wfc regenerate <map.json --around 1,1 --config <world.json EXPORTS --out ^o + <a.png",
    "canal-wfc mend <map.json --config <pin.json EXPORTS --out ^o + <a.png",
    "canal-wfc mend <map.json --refit <config.json EXPORTS --out ^o + <a.png",
    "canal-wfc mend <map.json --edited <painted.tmx --out ^o + <a.png",
    "canal-wfc learn <painted.tmx --out >o + <painted.tiles.png",
    "canal-wfc schema config --out >o",
    "canal-wfc check <map.json --out >o + <a.png",
    "canal-wfc render <map.json EXPORTS + <a.png",
    "canal-wfc render <map.json --out >o + <a.png",
    "canal-wfc lint <tiles.json --out >o + <a.png",
    "canal-wfc describe <tiles.json --svg >o.svg --out >o + <a.png",
    "eclipse-map new SETUP --svg >o.svg --out >o",
    "eclipse-map simulate SETUP --svg >o.svg --out >o",
    "eclipse-map actions <galaxy.json --player 1 --out >o",
    "eclipse-map apply <galaxy.json --actions <actions.json --layout <layout.json --out ^o",
    "eclipse-map undo <played.json --out ^o",
    "eclipse-map view <galaxy.json --out >o",
    "eclipse-map deal <galaxy.json --out >o",
    "eclipse-map odds <galaxy.json --player 1 --out >o",
    "eclipse-map reach <galaxy.json --player 1 --out >o",
    "eclipse-map battle <fight.json --out >o",
    "eclipse-map schema setup --out >o",
    "eclipse-map tally <galaxy.json --out >o",
    "eclipse-map check <galaxy.json --out >o",
    "eclipse-map render <galaxy.json --svg >o",
    "eclipse-map zone 1,0 --layout <layout.json --out >o",
    "eclipse-map data species --out >o",
    "knights-tactics play <scenario.json --rules <rules.json --save >o --html >o.html",
    "knights-tactics play <save.json --save ^o --html >o.html",
    "knights-tactics serve <scenario.json --rules <rules.json --save >o --html >o.html",
    "knights-tactics serve <save.json --save ^o --html >o.html",
    "knights-tactics run <scenario.json --rules <rules.json --save >s --html >o.html --out >o",
    "knights-tactics run <save.json --save ^s --html >o.html --out >o",
    "knights-tactics run <scenario.json --carry <ended.json --save >s --html >o.html --out >o",
    "knights-tactics import <painted.tmx --out >o",
    "knights-tactics schema rules --out >o",
    "knights-tactics replay <save.json --html >o.html --out >o",
    "knights-tactics render <scenario.json --rules <rules.json --svg >o",
    "knights-tactics check <scenario.json --rules <rules.json --out >o",
    "knights-tactics tournament <scenario.json --rules <rules.json --seeds 1 --out >o",
];
const EXPORTS: &str = "--svg >o.svg --png >o.png --tiled >o.tmx --placements >o.json --hex-size 4";
const SETUP: &str = "--setup <setup.json --tiles <sectors.json --species-file <species.json";

const TYPED: &[(&str, &str)] = &[
    (
        "tiles.json",
        r#"{"tiles": [{"id": "a", "sockets": ["bank", "bank", "bank", "bank", "bank", "bank"],
                       "image": "a.png", "meta": {"terrain": "plains"}},
                      {"id": "b", "sockets": ["bank", "bank", "bank", "bank", "bank", "bank"],
                       "image": "a.png", "meta": {"terrain": "forest"}}]}"#,
    ),
    ("config.json", r#"{"width": 12, "height": 8}"#),
    ("pin.json", r#"{"pins": [{"q": 1, "r": 1, "tile": "a"}]}"#),
    (
        "fight.json",
        r#"{"attacker": {"ships": [{"class": "cruiser"}]}, "defender": {"ships": [{"class": "ancient"}]}}"#,
    ),
    ("world.json", "{}"),
    ("setup.json", r#"{"players": 2}"#),
    ("actions.json", r#"[{"type": "explore", "player": 1, "zone": {"q": 1, "r": 0}}]"#),
    ("rules.json", "{}"),
    (
        "scenario.json",
        r#"{"turns": 2, "units": [{"name": "A", "type": "warrior", "x": 1, "y": 0, "player": 1},
                                  {"name": "B", "type": "warrior", "x": 5, "y": 0, "player": 2}]}"#,
    ),
];
const MADE: &[&str] = &[
    "canal-wfc generate --tiles v0 --size 4x4 --plain --hex-size 4 --png a.png",
    "canal-wfc generate --tiles tiles.json --config config.json --tiled painted.tmx --out map.json",
    "canal-wfc world --tiles tiles.json --from 0,0 --size 4x4 --out region.json",
    "eclipse-map data second-dawn --out sectors.json",
    "eclipse-map data species --out species.json",
    "eclipse-map data legacy --out layout.json",
    "eclipse-map new --players 4 --seed 1 --out galaxy.json",
    "eclipse-map apply galaxy.json --actions actions.json --out played.json",
    "knights-tactics serve scenario.json --seed 1 --save save.json",
    "knights-tactics run scenario.json --save ended.json",
];

fn run(folder: &Path, line: &str) -> Output {
    let mut words = line.split(' ').map(|word| word.trim_start_matches(['<', '>', '^']));
    let built = std::env::current_exe().unwrap().ancestors().nth(2).unwrap().to_owned();
    let mut command = Command::new(built.join(words.next().unwrap()));
    let ran = command.args(words).current_dir(folder).stdin(Stdio::null()).output();
    ran.expect("`cargo test --workspace` builds the commands")
}

#[track_caller]
fn succeed(folder: &Path, line: &str) -> String {
    let done = run(folder, line);
    assert!(done.status.success(), "{line}\n{}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8_lossy(&done.stdout).into_owned()
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let each = paths.flat_map(|path| match fs::read(&path) {
        Ok(bytes) => BTreeMap::from([(path, bytes)]),
        Err(_) => contents(&path),
    });
    each.collect()
}

#[test]
fn every_subcommand_is_tried() {
    for binary in ["canal-wfc", "eclipse-map", "knights-tactics"] {
        let help = succeed(Path::new("."), &format!("{binary} --help"));
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
        let names = listed.take_while(|line| !line.is_empty()).filter_map(|line| {
            line.strip_prefix("  ")?.split(' ').next().filter(|name| !["", "help"].contains(name))
        });
        let tried = LINES.iter().filter_map(|line| line.strip_prefix(binary)?.split(' ').nth(1));
        assert_eq!(names.collect::<BTreeSet<_>>(), tried.collect(), "{binary}");
    }
}

#[test]
fn each_output_pointed_at_each_input_leaves_it_whole() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    TYPED.iter().for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
    MADE.iter().for_each(|line| drop(succeed(folder, line)));
    let before = contents(folder);

    for whole in LINES.iter().map(|line| line.replace("EXPORTS", EXPORTS).replace("SETUP", SETUP)) {
        let line = whole.split(" + ").next().unwrap();
        let inputs: Vec<&str> = whole.split(' ').filter_map(|it| it.strip_prefix('<')).collect();
        let refuse = |line: &str, how: &str| {
            let said = String::from_utf8(run(folder, line).stderr).unwrap();
            assert!(said.contains("is an input"), "{line}, {how}: {said}");
        };
        // What a clean run leaves are its outputs, also those that no flag names.
        succeed(folder, line);
        let outputs: Vec<PathBuf> =
            contents(folder).into_keys().filter(|path| !before.contains_key(path)).collect();
        assert!(outputs.len() >= line.matches(['>', '^']).count(), "{line}");
        outputs.iter().for_each(|output| fs::remove_file(output).unwrap());

        for output in &outputs {
            let name = output.strip_prefix(folder).unwrap().to_str().unwrap();
            let flag = line.split(' ').find(|it| it.strip_prefix(['>', '^']) == Some(name));
            let is_update = flag.is_some_and(|flag| flag.starts_with('^'));
            for &input in &inputs[usize::from(is_update)..] {
                if let Some(flag) = flag {
                    let words = line.split(' ').map(|word| if word == flag { input } else { word });
                    refuse(&words.collect::<Vec<_>>().join(" "), "directly");
                }
                for link in [symlink::<PathBuf, &PathBuf>, fs::hard_link] {
                    link(folder.join(input), output).unwrap();
                    refuse(line, &format!("with {name} linked to {input}"));
                    fs::remove_file(output).unwrap();
                }
                assert!(contents(folder) == before, "{line}: {name} onto {input}");
            }
        }
    }
}
