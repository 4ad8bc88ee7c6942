//! Python: the compiled module's classes, their stubs, and each game's module.

use heck::ToUpperCamelCase;
use hexgames_calls::{Class, Entry, GAMES, Game, Parameter, Role, Type};

use crate::script::{Expected, Step, Written};
use crate::words::{NOTICE, VIEW, commas, numbered, prefixed, quoted, shown_default, split};

const STUBS: &str = "hexgames-py/python/hexgames/_core.pyi";

pub(crate) fn files(read: &dyn Fn(&str) -> String) -> Vec<crate::Written> {
    let marker = format!("# {}\n", NOTICE.replace("Do not edit.", "Edit only above this line."));
    let old = read(STUBS);
    let by_hand = old.split(&marker).next().unwrap_or_default();
    let module = |game: &&Game| {
        (format!("hexgames-py/python/hexgames/_declared/{}.py", game.name), game_module(game))
    };
    let shared = [
        ("hexgames-py/src/declared.rs".to_owned(), compiled()),
        (STUBS.to_owned(), format!("{by_hand}{marker}{}", stubs())),
    ];
    GAMES.iter().map(module).chain(shared).collect()
}

/// A class's name in the compiled module. A view is a dict, whose sight answers its methods.
fn core_class(game: &Game, name: &str) -> String {
    if name == VIEW { format!("{}Sight", game.name.to_upper_camel_case()) } else { name.to_owned() }
}

/// A function's name there, where those of all games are together.
fn core_function(game: &Game, entry: &Entry) -> String {
    let namesakes = GAMES.iter().flat_map(|it| it.functions).filter(|it| it.name == entry.name);
    if namesakes.count() > 1 { format!("{}_{}", game.name, entry.name) } else { entry.name.into() }
}

fn core_names(game: &Game) -> Vec<String> {
    let classes = game.classes.iter().map(|class| core_class(game, class.name));
    classes.chain(game.functions.iter().map(|entry| core_function(game, entry))).collect()
}

fn annotation(game: &Game, kind: Type, is_result: bool) -> String {
    let inner = |kind: &Type| annotation(game, *kind, is_result);
    match kind {
        Type::Nothing => "None".into(),
        Type::Bool => "bool".into(),
        Type::Int | Type::Seed => "int".into(),
        Type::Number => "float".into(),
        Type::Seeds => "range".into(),
        Type::Text => "str".into(),
        Type::Id => "int | str".into(),
        Type::Bytes if is_result => "bytes".into(),
        Type::Bytes => "Binary".into(),
        Type::Shape("Problem") => "Problem".into(),
        Type::Shape(_) if is_result => "Json".into(),
        Type::Shape(_) => "Mapping[str, Any]".into(),
        Type::Alias(_, kind) => inner(kind),
        Type::List(kind) if is_result => format!("list[{}]", inner(kind)),
        Type::List(kind) => format!("Sequence[{}]", inner(kind)),
        Type::Optional(kind) => format!("{} | None", inner(kind)),
        Type::Object(VIEW) => format!("{}View", game.name.to_upper_camel_case()),
        Type::Object(name) => name.into(),
        Type::File(file) if !file.may_be_path => "Contents".into(),
        Type::File(file) => file.class.map_or("Source".into(), |class| format!("{class} | Source")),
        Type::Progress => "Callable[[Progress], bool | None]".into(),
        Type::Player => "str | Callable[[KnightsView], Contents]".into(),
        Type::Cells => "list[MapCell]".into(),
        Type::Tiled => "TiledExport".into(),
    }
}

/// The default as Python has it, if it may be left out.
fn default(parameter: &Parameter) -> Option<&'static str> {
    parameter.is_optional().then(|| match shown_default(parameter) {
        Some("true") => "True",
        Some("false") => "False",
        other => other.unwrap_or("None"),
    })
}

/// The parameters after `first`, with a star before those that are given by name.
fn listed(first: Option<&str>, entry: &Entry, spell: impl Fn(&Parameter) -> String) -> String {
    let (positional, named) = split(entry);
    let star = (!named.is_empty()).then(|| "*".to_owned());
    let before = first.map(str::to_owned).into_iter().chain(positional.into_iter().map(&spell));
    commas(before.chain(star).chain(named.into_iter().map(&spell)))
}

/// `def name(…) -> …:`, after any decorator.
fn heading(game: &Game, name: &str, entry: &Entry, is_in_class: bool) -> Vec<String> {
    let (decorator, name, first) = match entry.role {
        Role::Constructor => (None, "__new__", Some("cls")),
        Role::Function => (is_in_class.then_some("@staticmethod"), name, None),
        Role::Getter => (Some("@property"), name, Some("self")),
        Role::Method | Role::Mutator => (None, name, Some("self")),
    };
    let parameters = listed(first, entry, |it| {
        let kind = annotation(game, it.kind, false);
        match default(it) {
            Some("None") if it.default.is_some() => format!("{}: {kind} | None = None", it.name),
            Some(default) => format!("{}: {kind} = {default}", it.name),
            None => format!("{}: {kind}", it.name),
        }
    });
    let line = format!("def {name}({parameters}) -> {}:", annotation(game, entry.result, true));
    decorator.map(str::to_owned).into_iter().chain([line]).collect()
}

fn docstring(doc: &[&str]) -> Vec<String> {
    let text = doc.iter().map(|line| line.trim()).collect::<Vec<_>>().join("\n");
    let end = if doc.len() > 1 { "\n" } else { "" };
    format!("\"\"\"{text}{end}\"\"\"").lines().map(str::to_owned).collect()
}

/// A class's entries by their names, and again by the names that Python's own protocols call.
fn methods(game: &Game, class: &Class) -> Vec<(&'static str, usize, &'static Entry)> {
    let names = |(number, entry): (usize, &'static Entry)| {
        let also = (entry.name == "choose_from").then_some("__call__");
        let also = also.or((entry.name == "copy").then_some("__copy__"));
        [entry.name].into_iter().chain(also).map(move |name| (name, number, entry))
    };
    numbered(game, Some(class)).into_iter().flat_map(names).collect()
}

fn stubs() -> String {
    let names = GAMES.iter().flat_map(|game| core_names(game));
    let mut text = format!("\n__all__ += [{}]\n", commas(names.map(|name| quoted(&name))));
    for game in GAMES {
        for entry in game.functions {
            text += &prefixed("", [""]);
            text += &prefixed("", heading(game, &core_function(game, entry), entry, false));
            text += &prefixed("    ", docstring(entry.doc));
        }
        for class in game.classes {
            text += &format!("\n@final\nclass {}(Handle):\n", core_class(game, class.name));
            text += &prefixed("    ", docstring(class.doc));
            for (name, _, entry) in methods(game, class) {
                text += &prefixed("    ", heading(game, name, entry, true));
                text += &prefixed("        ", docstring(entry.doc));
            }
            if class.entry("copy").is_some() {
                text += &format!(
                    "    def __deepcopy__(self, memo: object, /) -> {}: ...\n",
                    class.name
                );
            }
        }
    }
    text
}

fn game_module(game: &Game) -> String {
    let mut text = format!("# {NOTICE}\n\nfrom __future__ import annotations\n\n");
    let view = game.classes.iter().find(|class| class.name == VIEW);
    if view.is_some() {
        text += "from collections.abc import Mapping, Sequence\nfrom typing import Any\n\n";
        text += "from .._errors import Problem\nfrom .._types import Contents, Json, Source\n";
        text += "from .._view import Known\n";
    }
    let classes = game.classes.iter().map(|class| core_class(game, class.name));
    text += &format!("from .._core import {}\n", commas(classes));
    for entry in game.functions {
        text += &format!("from .._core import {} as {}\n", core_function(game, entry), entry.name);
    }
    let names =
        game.classes.iter().map(|it| it.name).chain(game.functions.iter().map(|it| it.name));
    text += &format!("\n__all__ = [{}]\n", commas(names.map(quoted)));
    let Some(view) = view else { return text };

    let sight = core_class(game, VIEW);
    text += &format!("\n\nclass View(Known[{sight}]):\n{}", prefixed("    ", docstring(view.doc)));
    text += &format!("\n    __module__ = \"hexgames.{}\"\n    __slots__ = ()\n", game.name);
    for entry in view.entries() {
        let owner = if entry.role.has_object() { "self._sight" } else { &sight };
        let by_name = |it: &Parameter| format!("{0}={0}", it.name);
        let arguments = format!("({})", commas(entry.parameters.iter().map(by_name)));
        let arguments = if entry.role == Role::Getter { "" } else { &arguments };
        text += &format!("\n{}", prefixed("    ", heading(game, entry.name, entry, true)));
        text += &prefixed("        ", docstring(entry.doc));
        text += &format!("        return {owner}.{}{arguments}\n", entry.name);
    }
    text.replace(&annotation(game, Type::Object(VIEW), true), VIEW)
}

/// One function of the compiled module.
fn compiled_function(
    game: usize,
    class: Option<&str>,
    (name, number, entry): (&str, usize, &Entry),
) -> String {
    let has_object = entry.role.has_object();
    let mut text = prefixed("///", entry.doc);
    text += match (entry.role, class) {
        (Role::Constructor, _) => "#[new]\n",
        (Role::Function, None) => "#[pyfunction]\n",
        (Role::Function, Some(_)) => "#[staticmethod]\n",
        (Role::Getter, _) => "#[getter]\n",
        _ => "",
    };
    if entry.role != Role::Getter && !name.starts_with("__") {
        let spell = |it: &Parameter, value: Option<&str>| {
            value.map_or(it.name.to_owned(), |value| format!("{}={value}", it.name))
        };
        let signature = listed(None, entry, |it| spell(it, default(it).and(Some("None"))));
        let shown = listed(has_object.then_some("$self"), entry, |it| spell(it, default(it)));
        text += &format!(
            "#[pyo3(signature = ({signature}), text_signature = {:?})]\n",
            format!("({shown})")
        );
    }
    let (positional, named) = split(entry);
    let parameters = positional.into_iter().chain(named).map(|it| {
        format!(
            "{}: {}",
            it.name,
            if it.is_optional() { "Option<&Value<'py>>" } else { "&Value<'py>" }
        )
    });
    let (first, python, object) = match has_object {
        true => ("this: &Bound<'py, Self>", "this.py()", "Some(&this.as_super().get().0)"),
        false => ("py: Python<'py>", "py", "None"),
    };
    let given = |it: &Parameter| {
        if it.is_optional() { it.name.into() } else { format!("Some({})", it.name) }
    };
    let call = format!(
        "Request::new({python}, {game}, {number}, {object}, &[{}])",
        commas(entry.parameters.iter().map(given))
    );
    let (result, body) = match entry.role {
        Role::Constructor => {
            ("PyClassInitializer<Self>", format!("Ok({call}.handle()?.add_subclass(Self))"))
        }
        _ => ("Value<'py>", format!("{call}.value()")),
    };
    let parameters = commas([first.to_owned()].into_iter().chain(parameters));
    text + &format!("fn {name}<'py>({parameters}) -> Result<{result}> {{\n    {body}\n}}\n")
}

fn compiled() -> String {
    let mut text = format!(
        "//! {NOTICE}\n\n#![allow(clippy::too_many_arguments, clippy::wrong_self_convention)]\n\n"
    );
    text += "use pyo3::prelude::*;\n\nuse crate::error::Result;\nuse crate::handle::Handle;\n";
    text += "use crate::request::Request;\nuse crate::values::Value;\n";
    let (mut added, mut wrapped) = (String::new(), String::new());
    for (place, game) in GAMES.iter().enumerate() {
        for (number, entry) in numbered(game, None) {
            let name = core_function(game, entry);
            text += &format!("\n{}", compiled_function(place, None, (&name, number, entry)));
            added += &format!("    module.add_function(wrap_pyfunction!({name}, module)?)?;\n");
        }
        for class in game.classes {
            let name = core_class(game, class.name);
            let module = if class.name == VIEW { "_core" } else { game.name };
            let made =
                class.entry("new").map(|entry| [&[""], entry.doc].concat()).unwrap_or_default();
            text += &format!("\n{}", prefixed("///", class.doc.iter().chain(&made)));
            text +=
                &format!("#[pyclass(module = \"hexgames.{module}\", extends = Handle, frozen)]\n");
            text += &format!("struct {name};\n\n#[pymethods]\nimpl {name} {{\n");
            for method in methods(game, class) {
                text += &prefixed("    ", compiled_function(place, Some(&name), method).lines());
            }
            if class.entry("copy").is_some() {
                text += "    #[pyo3(signature = (_memo, /))]\n";
                text += "    fn __deepcopy__<'py>(this: &Bound<'py, Self>, _memo: &Value<'py>) -> Result<Value<'py>> {\n";
                text += "        Self::copy(this)\n    }\n";
            }
            text += "}\n";
            added += &format!("    module.add_class::<{name}>()?;\n");
            wrapped += &format!(
                "        ({place}, {:?}) => Bound::new(py, base.add_subclass({name}))?.into_any(),\n",
                class.name
            );
        }
    }
    text += &format!(
        "\npub(crate) fn add_to(module: &Bound<'_, PyModule>) -> PyResult<()> {{\n{added}    Ok(())\n}}\n"
    );
    text += "\n/// An object of the game at this place, as one of its own class.\n";
    text += "pub(crate) fn wrap(py: Python<'_>, game: usize, handle: Handle) -> PyResult<Value<'_>> {\n";
    text += "    let (class, base) = (handle.0.class().name, PyClassInitializer::from(handle));\n";
    text + &format!(
        "    Ok(match (game, class) {{\n{wrapped}        _ => Bound::new(py, base)?.into_any(),\n    }})\n}}\n"
    )
}

pub(crate) fn script(steps: &[Step]) -> String {
    let line = |step: &Step| {
        let argument = |(parameter, written): &(&Parameter, Written)| match written {
            Written::Value(it) if parameter.kind == Type::Seeds => {
                format!("{}=range({}, {} + 1)", parameter.name, it["first"], it["last"])
            }
            Written::Value(it) => format!("{}=loads({})", parameter.name, quoted(&it.to_string())),
            Written::Variable(name) | Written::Function(name) => {
                format!("{}={name}", parameter.name)
            }
        };
        let mut call = match &step.object {
            Some(object) => format!("{object}.{}", step.entry.name),
            None => step.game.name_of(step.class, step.entry),
        };
        if step.entry.role != Role::Getter {
            call += &format!("({})", commas(step.arguments.iter().map(argument)));
        }
        let checked = match &step.expected {
            Expected::Object => call,
            Expected::Json(json) | Expected::Cells(_, json) => {
                format!("same({}, {call}, {})", step.line, quoted(json))
            }
            Expected::Digest(digest) => format!("digested({}, {call}, {digest})", step.line),
            Expected::Refusal(code) => {
                format!("refused({}, lambda: {call}, {})", step.line, quoted(code))
            }
        };
        format!("{} = {checked}\n", step.variable.as_deref().unwrap_or("_"))
    };
    steps.iter().map(line).collect()
}
