//! The `knights-tactics` command, run as a user runs it.

mod batch;
mod campaign;
mod defaults;
mod import;
mod own_game;
mod play;
mod seat;
mod serve;
mod showcase;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{fs, thread};

use serde_json::{Value, json};
use tempfile::TempDir;

/// Every figure that a test states, so that tuning the standard rules breaks none.
const RULES: &str = r#"{
  "classes": {
    "warrior": {"soldiers": 100, "vision": 3, "action_points": 4, "attack_cost": 2},
    "archer": {"soldiers": 80, "vision": 3, "action_points": 4, "attack_cost": 2, "range": 3}
  },
  "terrain": {"plains": {"cost_percent": 100}},
  "will": {"maximum": 100},
  "castle": {"health": 300, "vision": 2}
}"#;

/// Unit 1 is beside unit 3. Player 1 does not see unit 4, nor player 2 unit 2.
fn skirmish() -> Value {
    json!({
        "name": "Skirmish",
        "terrain": {"rows": ["............", "............", "............"]},
        "units": [
            {"name": "Foot", "type": "warrior", "x": 4, "y": 1, "player": 1, "facing": "east"},
            {"name": "Bows", "type": "archer", "x": 0, "y": 1, "player": 1, "facing": "east"},
            {"name": "Pikes", "type": "warrior", "x": 5, "y": 1, "player": 2, "facing": "west"},
            {"name": "Slings", "type": "archer", "x": 11, "y": 1, "player": 2, "facing": "west"}
        ]
    })
}

/// A folder to run in, which holds `rules.json` and `skirmish.json`.
struct Folder(TempDir);

struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("rules.json", RULES);
        folder.write("skirmish.json", skirmish().to_string());
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_knights-tactics"));
        command.args(args.split_whitespace()).current_dir(self.0.path());
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, args: &str) -> Ran {
        self.feed(args, "")
    }

    fn feed(&self, args: &str, input: impl AsRef<[u8]>) -> Ran {
        feed(self.command(args), input.as_ref())
    }

    /// The replies of `serve`, one for each request.
    fn serve(&self, flags: &str, requests: &[Value]) -> Vec<Value> {
        let input: String = requests.iter().map(|request| format!("{request}\n")).collect();
        let replies = self.feed(&format!("serve {flags}"), input).replies();
        assert_eq!(replies.len(), requests.len());
        replies
    }
}

fn feed(mut command: Command, input: &[u8]) -> Ran {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        // A command that stops early does not read it all.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { code: output.status.code().unwrap(), out, err }
}

impl Ran {
    #[track_caller]
    fn ok(self) -> String {
        assert_eq!(self.code, 0, "{}", self.err);
        self.out
    }

    #[track_caller]
    fn json(self) -> Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    #[track_caller]
    fn replies(self) -> Vec<Value> {
        self.ok().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn fails(self, code: i32, cause: &str) {
        assert!(self.code == code && self.err.contains(cause), "{}: {}", self.code, self.err);
        assert_eq!(self.out, "");
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

fn order(command: Value) -> Value {
    json!({"op": "do", "command": command})
}

fn end_turn() -> Value {
    order(json!({"type": "end_turn"}))
}
