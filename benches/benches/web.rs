//! The playground in Chromium. `cargo xtask bench web` builds it first.

use std::process::{Command, Stdio};

use workspace_benches::Suite;

fn main() {
    let mut node = Command::new("node");
    node.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/hexgames-web"));
    node.args(["--import", "tsx", "scripts/time-pages.ts"]).stderr(Stdio::inherit());
    let printed =
        String::from_utf8(node.output().expect("Node is installed").stdout).expect("text");
    let mut stalls = printed.split_whitespace().map(|number| number.parse().expect("a number"));
    let mut suite = Suite::new("web");
    for work in ["a 256×256 solve", "a turn of `search`"] {
        let stall = stalls.next().expect("the script prints two numbers");
        suite.figure(&format!("the page's longest stall in {work}"), stall, "ms", 250.0);
    }
    suite.finish();
}
