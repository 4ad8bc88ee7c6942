//! The benchmark of every feature through every interface. The jobs are in benches/features/, and in
//! each binding's benches/.

use std::fmt::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use hexgeo_files::cli::Failure;

use crate::workspace::{self, GAMES, cargo, output, run, tool};
use crate::{c_library, python, web};

/// The command line for each job that has one. It runs among the inputs, and `WINDOW` is the map's size.
const COMMANDS: &[(&str, &str)] = &[
    ("make a map", "canal-wfc generate --tiles tiles.json --config config.json"),
    ("read a map", "canal-wfc check map.json"),
    ("draw a map as SVG", "canal-wfc render map.json"),
    ("draw a map as PNG", "canal-wfc render map.json --png out.png"),
    ("export to Tiled", "canal-wfc render map.json --tiled out.tmj"),
    ("export placements", "canal-wfc render map.json --placements out.json"),
    ("mend a map", "canal-wfc mend map.json --config pins.json"),
    ("regenerate an area", "canal-wfc regenerate map.json --around 8,9 --radius 5 --seed 2"),
    (
        "make a world's window",
        "canal-wfc world --tiles tiles.json --seed 41 --from 0,0 --size WINDOW",
    ),
    ("solve a batch of 3", "canal-wfc batch --tiles tiles.json --config config.json --seeds 1..3"),
    ("lint a tile set", "canal-wfc lint tiles.json"),
    ("learn a tile set", "canal-wfc learn sample.tmx"),
    ("explore a galaxy", "eclipse-map simulate --setup setup.json --seed 41"),
    ("read a galaxy", "eclipse-map check galaxy.json"),
    ("list legal actions", "eclipse-map actions galaxy.json --player 1"),
    ("give the odds of exploring", "eclipse-map odds opening.json --player 1"),
    ("draw a galaxy", "eclipse-map render galaxy.json"),
    ("give the odds of a battle", "eclipse-map battle fight.json"),
    ("play a battle out", "knights-tactics run scenario.json --seed 41 --save out.save.json"),
    ("read a save", "knights-tactics check save.json"),
    ("draw a battle", "knights-tactics render save.json"),
    ("write a replay page", "knights-tactics replay save.json --html out.html"),
    (
        "play a tournament of 2",
        "knights-tactics tournament scenario.json --b greedy --seeds 1..1 --threads 1",
    ),
    ("import a board from Tiled", "knights-tactics import sample.tmx"),
];

/// Each job's name and seconds.
type Times = Vec<(String, f64)>;

/// The least seconds that a whole process takes, on one thread.
fn time_process(command: &mut Command) -> Result<f64, Failure> {
    command.env("RAYON_NUM_THREADS", "1").stdout(Stdio::null()).stderr(Stdio::null());
    let (began, mut runs) = (Instant::now(), Vec::new());
    while runs.len() < 3 || began.elapsed() < Duration::from_millis(200) {
        let started = Instant::now();
        if !command.status()?.success() {
            return Err(Failure::input(format!("{command:?} failed")));
        }
        runs.push(started.elapsed().as_secs_f64());
    }
    Ok(runs.into_iter().fold(f64::MAX, f64::min))
}

fn command(line: &str, inputs: &Path) -> Command {
    let (program, words) = line.split_once(' ').unwrap_or((line, ""));
    let mut command = tool(workspace::target().join("release").join(program), words);
    command.current_dir(inputs);
    command
}

fn time_commands(inputs: &Path) -> Result<Times, Failure> {
    let window = String::from_utf8(workspace::read(&inputs.join("window.txt"))?)?.replace(' ', "x");
    let timed = |&(name, line): &(&str, &str)| {
        Ok((name.to_owned(), time_process(&mut command(&line.replace("WINDOW", &window), inputs))?))
    };
    COMMANDS.iter().map(timed).collect()
}

fn time_jobs(mut program: Command, inputs: &Path) -> Result<Times, Failure> {
    let printed = output(program.arg(inputs).env("RAYON_NUM_THREADS", "1"))?;
    let rows = printed.lines().filter_map(|line| line.split_once('\t'));
    rows.map(|(name, seconds)| Ok((name.to_owned(), seconds.parse()?))).collect()
}

fn shown(seconds: f64) -> String {
    let (value, unit) = if seconds < 1e-3 { (seconds * 1e6, "µs") } else { (seconds * 1e3, "ms") };
    format!("{value:.*} {unit}", usize::from(value < 10.0))
}

/// Builds every interface, and gives the table as Markdown.
pub(crate) fn table() -> Result<String, Failure> {
    let crates = workspace::root().join("crates");
    let mut build = cargo(
        "build --release --bins --package workspace-benches --features canal,eclipse,knights",
    );
    run(build.args(
        GAMES.map(|it| [format!("--package={it}"), format!("--features={it}/cli")]).concat(),
    ))?;
    let (site, c) = (python::release()?, c_library::optimised("jobs.c")?);
    web::build()?;
    let rust = || Command::new(workspace::target().join("release/features"));
    let others: [&dyn Fn() -> Command; 3] = [
        &|| python::benchmark("jobs.py", &site),
        &|| {
            let mut node = Command::new("node");
            node.arg(crates.join("hexgames-web/benches/jobs.js"))
                .arg(workspace::root().join("target/npm/node.js"));
            node
        },
        &|| Command::new(&c),
    ];

    let mut sizes = Vec::new();
    for size in ["small", "large"] {
        let inputs = workspace::target().join("features").join(size);
        run(rust().arg(size).arg(&inputs))?;
        let mut columns = vec![time_jobs(rust(), &inputs)?, time_commands(&inputs)?];
        for program in others {
            columns.push(time_jobs(program(), &inputs)?);
        }
        sizes.push(columns);
    }

    let mut table =
        "| job | Rust | command | Python | Node | C |\n|---|--:|--:|--:|--:|--:|\n".to_owned();
    table += "| start, and make one small call |";
    let starts =
        [rust(), command("canal-wfc lint v0", &crates)].into_iter().chain(others.map(|it| it()));
    for mut start in starts {
        write!(table, " {} |", shown(time_process(&mut start)?))?;
    }
    for (name, _) in &sizes[0][0] {
        write!(table, "\n| {name} |")?;
        for column in 0..sizes[0].len() {
            let cell = |columns: &Vec<Times>| {
                let find =
                    |times: &Times| times.iter().find(|(it, _)| it == name).map(|&(_, it)| it);
                let (own, rust) = (find(&columns[column])?, find(&columns[0])?);
                Some(if column == 0 { shown(rust) } else { format!("{:.1}", own / rust) })
            };
            write!(table, " {} |", sizes.iter().filter_map(cell).collect::<Vec<_>>().join(" / "))?;
        }
    }
    Ok(table + "\n")
}
