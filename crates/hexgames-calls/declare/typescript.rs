//! The npm package's classes and functions.

use heck::ToLowerCamelCase;
use hexgames_calls::{Class, Entry, GAMES, Game, Parameter, Role, Type};

use crate::script::{Expected, Step, Written};
use crate::words::{
    NOTICE, VIEW, commas, numbered, prefixed, quoted, respelled, shown_default, split,
};

pub(crate) fn files() -> Vec<crate::Written> {
    GAMES
        .iter()
        .map(|game| (format!("hexgames-web/lib/{}/calls.ts", game.name), module(game)))
        .collect()
}

fn camel(name: &str) -> String {
    name.to_lower_camel_case()
}

/// `View` is the data, which needs no freeing.
fn class_name(name: &str) -> &str {
    if name == VIEW { "OpenView" } else { name }
}

fn gives_view(entry: &Entry) -> bool {
    entry.result == Type::Object(VIEW) && entry.role == Role::Method
}

fn method_name(entry: &Entry) -> String {
    if gives_view(entry) { camel(&format!("open_{}", entry.name)) } else { camel(entry.name) }
}

fn annotation(kind: Type, is_result: bool) -> String {
    match kind {
        Type::Nothing => "void".into(),
        Type::Bool => "boolean".into(),
        Type::Int | Type::Number => "number".into(),
        Type::Seed if is_result => "number | string".into(),
        Type::Seed => "Seed".into(),
        Type::Seeds => "{ first: Seed; last: Seed }".into(),
        Type::Text => "string".into(),
        Type::Id => "number | string".into(),
        Type::Bytes => "Uint8Array".into(),
        Type::Shape(name) | Type::Alias(name, _) => format!("types.{name}"),
        Type::List(kind) if is_result => format!("{}[]", annotation(*kind, true)),
        Type::List(kind) => format!("readonly {}[]", annotation(*kind, false)),
        Type::Optional(Type::Text) if is_result => "string | undefined".into(),
        Type::Optional(kind) => format!("{} | null", annotation(*kind, is_result)),
        Type::Object(name) => class_name(name).into(),
        Type::File(file) => {
            format!(
                "{}Source<types.{}>",
                file.class.map(|it| format!("{it} | ")).unwrap_or_default(),
                file.shape
            )
        }
        Type::Progress => "types.OnProgress".into(),
        Type::Player => "types.AiKind | Ai | ((view: OpenView) => Source<types.Command>)".into(),
        Type::Cells => "types.MapCell[]".into(),
        Type::Tiled => "types.TiledExport".into(),
    }
}

/// The arguments in JavaScript's order. `None` is the object of options, which stands where the
/// first of them does.
fn places(entry: &Entry) -> Vec<Option<&Parameter>> {
    let mut places: Vec<_> =
        entry.parameters.iter().map(|it| Some(it).filter(|it| !it.is_option)).collect();
    places.dedup_by(|next, last| next.is_none() && last.is_none());
    places
}

fn parameters(entry: &Entry) -> String {
    let one = |it: &Parameter| {
        format!(
            "{}{}: {}",
            camel(it.name),
            if it.is_optional() { "?" } else { "" },
            annotation(it.kind, false)
        )
    };
    let options = || split(entry).1.into_iter().map(one).collect::<Vec<_>>().join("; ");
    commas(
        places(entry)
            .into_iter()
            .map(|it| it.map_or_else(|| format!("options?: {{ {} }}", options()), one)),
    )
}

/// The expression that makes the call, and gives what the WebAssembly does.
fn raw_call(number: usize, entry: &Entry) -> String {
    let options = || {
        let names = split(entry).1.into_iter().map(|it| quoted(&camel(it.name)));
        format!("...named(options, [{}])", commas(names))
    };
    let given =
        commas(places(entry).into_iter().map(|it| it.map_or_else(options, |it| camel(it.name))));
    let object = if entry.role.has_object() { "this" } else { "undefined" };
    let has_bots = entry.parameters.iter().any(|it| it.kind == Type::Player);
    format!(
        "engine.call({number}, {object}, [{given}]{})",
        if has_bots { ", OpenView" } else { "" }
    )
}

fn body(class: Option<&Class>, number: usize, entry: &Entry) -> String {
    let (call, kind) = (raw_call(number, entry), annotation(entry.result, true));
    match entry.result {
        _ if entry.role == Role::Constructor => format!("super(engine, {call} as number);"),
        Type::Nothing => format!("{call};"),
        Type::Object(name)
            if entry.role == Role::Mutator && class.is_some_and(|it| it.name == name) =>
        {
            format!("engine.free({call} as number);\nreturn this;")
        }
        Type::Object(name) => format!("return engine.wrap({}, {call});", class_name(name)),
        Type::Bytes => format!("{call};\nreturn engine.part();"),
        Type::Cells => format!("{call};\nreturn cells(engine.parts());"),
        Type::Tiled => format!("{call};\nreturn tiled(engine.parts());"),
        Type::Bool
        | Type::Int
        | Type::Number
        | Type::Seed
        | Type::Text
        | Type::Optional(Type::Text)
        | Type::Alias(_, Type::Int | Type::Text) => format!("return {call} as {kind};"),
        Type::Optional(Type::Number) => format!("return ({call} ?? null) as {kind};"),
        _ => format!("return parsed({call}) as {kind};"),
    }
}

fn comment(game: &Game, doc: &[&str], entry: Option<&Entry>) -> String {
    let mut lines = respelled(game, doc, camel, camel);
    let default = |it: &Parameter| Some(format!("`{}`: {}", camel(it.name), shown_default(it)?));
    let defaults = commas(entry.iter().flat_map(|it| it.parameters).filter_map(default));
    if !defaults.is_empty() {
        lines.extend([String::new(), format!("Defaults: {defaults}.")]);
    }
    match &lines[..] {
        [line] => format!("/** {line} */\n"),
        _ => format!("/**\n{} */\n", prefixed(" * ", lines)),
    }
}

fn function(game: &Game, class: Option<&Class>, (number, entry): (usize, &Entry)) -> String {
    let (name, parameters) = (method_name(entry), parameters(entry));
    let typed = format!("{name}({parameters}): {}", annotation(entry.result, true));
    let heading = match (entry.role, class) {
        (Role::Constructor, _) => format!("constructor({parameters})"),
        (Role::Function, None) => format!("export function {typed}"),
        (Role::Function, Some(_)) => format!("static {typed}"),
        (Role::Getter, _) => format!("get {typed}"),
        _ => typed,
    };
    let (mut text, mut doc) = (String::from("\n"), comment(game, entry.doc, Some(entry)));
    if gives_view(entry) {
        let (plain, given) =
            (camel(entry.name), commas(entry.parameters.iter().map(|it| camel(it.name))));
        text += &format!("{doc}{plain}({parameters}): types.View {{\n");
        text += &format!("  return lend(this.{name}({given}), (view) => view.data());\n}}\n\n");
        doc =
            format!("/** The same as {{@link {plain}}}, as an object that answers questions. */\n");
    }
    text + &format!("{doc}{heading} {{\n{}}}\n", prefixed("  ", body(class, number, entry).lines()))
}

fn module(game: &Game) -> String {
    let mut text: String =
        numbered(game, None).into_iter().map(|it| function(game, None, it)).collect();
    for class in game.classes {
        let name = class_name(class.name);
        text +=
            &format!("\n{}export class {name} extends Handle {{", comment(game, class.doc, None));
        let methods: String = numbered(game, Some(class))
            .into_iter()
            .map(|it| function(game, Some(class), it))
            .collect();
        text += &format!("{}}}\n", prefixed("  ", methods.lines()));
    }
    let import = |names: &[&str], from: &str| {
        let used = commas(names.iter().filter(|name| {
            text.contains(&format!(" {name}(")) || text.contains(&format!(".{name}(o"))
        }));
        if used.is_empty() { used } else { format!("import {{ {used} }} from \"{from}\";\n") }
    };
    let mut head = format!("// {NOTICE}\n\nimport {{ Handle }} from \"../handle.js\";\n");
    head += "import type { Seed, Source } from \"../json.js\";\n";
    head += &import(&["lend"], "../handle.js");
    head += &import(&["named", "parsed"], "../json.js");
    head += &import(&["cells", "tiled"], "./parts.js");
    head + "import { engine } from \"./engine.js\";\nimport type * as types from \"./types.js\";\n"
        + &text
}

/// Each expected value is a literal of the call's own type, so the compiler holds `types.ts` to it.
pub(crate) fn script(steps: &[Step]) -> String {
    let line = |step: &Step| {
        let spelled = |parameter: &Parameter| {
            let found = step.arguments.iter().find(|(it, _)| it.name == parameter.name);
            found.map(|(_, written)| match written {
                Written::Value(value) => value.to_string(),
                Written::Variable(name) | Written::Function(name) => name.clone(),
            })
        };
        let option = |it: &Parameter| Some(format!("{}: {}", camel(it.name), spelled(it)?));
        let options = || {
            Some(format!("{{ {} }}", commas(split(step.entry).1.into_iter().filter_map(option))))
        };
        let arguments = places(step.entry).into_iter().map(|it| it.map_or_else(options, spelled));
        let arguments = commas(arguments.map(|it| it.unwrap_or("undefined".into())));
        let class = step.class.map(|class| class_name(class.name));
        let owner = step
            .object
            .clone()
            .unwrap_or([step.game.name].into_iter().chain(class).collect::<Vec<_>>().join("."));
        let call = match step.entry.role {
            Role::Constructor => format!("new {owner}({arguments})"),
            Role::Getter => format!("{owner}.{}", method_name(step.entry)),
            _ => format!("{owner}.{}({arguments})", method_name(step.entry)),
        };
        let checked = match (&step.expected, step.entry.result) {
            (Expected::Object, _) => call,
            (Expected::Json(_), Type::Nothing | Type::Optional(Type::Text)) => {
                format!("same({}, {call}, undefined)", step.line)
            }
            (Expected::Json(seed), Type::Seed)
                if seed.parse().is_ok_and(|it: u64| it >= 1 << 53) =>
            {
                format!("same({}, {call}, {})", step.line, quoted(seed))
            }
            (Expected::Json(json) | Expected::Cells(_, json), _) => {
                format!("same({}, {call}, {json})", step.line)
            }
            (Expected::Digest(digest), _) => format!("digested({}, {call}, {digest})", step.line),
            (Expected::Refusal(code), _) => {
                format!("refused({}, () => {call}, {})", step.line, quoted(code))
            }
        };
        format!(
            "{}{checked};\n",
            step.variable.as_ref().map(|it| format!("const {it} = ")).unwrap_or_default()
        )
    };
    steps.iter().map(line).collect()
}
