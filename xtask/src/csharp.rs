//! The C# package, and a program outside the checkout that installs it.

use std::fs;
use std::path::Path;
use std::process::Command;

use hexgeo_files::cli::{self, Failure};

use crate::bindings;
use crate::workspace::{self, cargo, files_under, require, run, tool};

const DOTNET: &str = "the .NET 8 SDK: see https://dot.net, or run `. .ci/binding-tools`";

pub(crate) fn test(bench: bool) -> Result<(), Failure> {
    require([(tool("dotnet", "--version"), DOTNET)])?;
    let libraries = if bench {
        run(&mut cargo("build --release --package hexgames-c"))?;
        workspace::target().join("release")
    } else {
        workspace::built(&mut cargo("build --package hexgames-c"))?
    };
    let (source, outside) =
        (workspace::root().join("crates/hexgames-csharp"), tempfile::tempdir()?);
    let project = outside.path().join("user");
    fs::create_dir_all(project.join("feed"))?;

    let mut pack =
        dotnet(&source, "pack Hexgames.csproj --disable-build-servers --verbosity quiet");
    pack.arg("--artifacts-path").arg(outside.path().join("built"));
    pack.arg("--output").arg(project.join("feed")).arg("--source").arg(project.join("feed"));
    run(pack.env("NativeFolder", libraries))?;

    let script = bindings::script()?.join("Script.cs");
    for file in files_under(&source.join("tests"))?.into_iter().chain([script]) {
        fs::copy(&file, project.join(file.file_name().unwrap_or_default()))?;
    }
    let examples = bindings::examples(&source.join("README.md"), "csharp")?.concat();
    let readme = format!(
        "using Hexgames;\nstatic class Readme {{ public static void Run() {{\n{examples}}} }}\n"
    );
    cli::write_file(&project.join("Readme.cs"), readme)?;
    run(&mut dotnet(
        &project,
        "build -c Release -o out --disable-build-servers --verbosity quiet",
    ))?;

    let program = || dotnet(&project, "out/Consumer.dll");
    if bench { bindings::compare("C#", program) } else { run(&mut program()) }
}

fn dotnet(folder: &Path, words: &str) -> Command {
    let mut command = tool("dotnet", words);
    command.current_dir(folder).env("DOTNET_NOLOGO", "1").env("DOTNET_CLI_TELEMETRY_OPTOUT", "1");
    command.env("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "true");
    command
}
