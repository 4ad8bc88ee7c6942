//! The C# package's classes and functions. Each game is a static class that holds its own.

use heck::{ToLowerCamelCase, ToUpperCamelCase};
use hexgames_calls::{Class, Entry, GAMES, Game, Parameter, Role, Type};

use crate::script::{Expected, Step, Written};
use crate::words::{NOTICE, VIEW, commas, prefixed, quoted, respelled, shown_default};

pub(crate) fn files() -> Vec<crate::Written> {
    let path = |game: &Game| format!("hexgames-csharp/Runtime/{}.Calls.cs", pascal(game.name));
    GAMES.iter().map(|game| (path(game), file(game))).collect()
}

fn pascal(name: &str) -> String {
    name.to_upper_camel_case()
}

fn camel(name: &str) -> String {
    name.to_lower_camel_case()
}

/// C# allows no member with its class's name, or with that of a class beside it.
fn member_name(class: Option<&Class>, entry: &Entry) -> String {
    let name = pascal(entry.name);
    let is_taken = match (class, entry.result) {
        (Some(class), _) => class.name == name,
        (None, Type::Shape(shape) | Type::List(&Type::Shape(shape))) => shape == name,
        _ => false,
    };
    if is_taken { format!("Get{name}") } else { name }
}

/// The class that `scripts/csharp-shapes.ts` writes for a shape.
fn shape_name(game: &Game, name: &str) -> String {
    match name {
        "Cell" | "Problem" => format!("Hexgames.{name}"),
        VIEW => format!("{}.ViewData", pascal(game.name)),
        _ => format!("{}.{name}", pascal(game.name)),
    }
}

fn annotation(game: &Game, kind: Type) -> String {
    let own = |name: &str| format!("{}.{name}", pascal(game.name));
    match kind {
        Type::Nothing => "void".into(),
        Type::Bool => "bool".into(),
        Type::Int => "int".into(),
        Type::Number => "double".into(),
        Type::Seed => "ulong".into(),
        Type::Seeds => "(ulong First, ulong Last)".into(),
        Type::Text => "string".into(),
        Type::Id => "Json".into(),
        Type::Bytes => "byte[]".into(),
        Type::Shape(name) => shape_name(game, name),
        Type::Alias(_, kind) => annotation(game, *kind),
        Type::List(kind) => format!("{}[]", annotation(game, *kind)),
        Type::Optional(kind) => format!("{}?", annotation(game, *kind)),
        Type::Object(name) => own(name),
        Type::File(file) => {
            format!(
                "Source<{}>",
                commas([shape_name(game, file.shape)].into_iter().chain(file.class.map(own)))
            )
        }
        Type::Progress => format!("Func<{}, bool>", own("Progress")),
        Type::Player => own("Contender"),
        Type::Cells => format!("{}[]", own("MapCell")),
        Type::Tiled => own("TiledExport"),
    }
}

/// The expression that makes a value of a type from the `Json` that `json` gives.
fn from_json(game: &Game, kind: Type, json: &str) -> String {
    match kind {
        Type::Id => json.into(),
        Type::Shape(name) => format!("{json}.As<{}>()", shape_name(game, name)),
        Type::Alias(_, kind) => from_json(game, *kind, json),
        Type::List(kind) => format!("{json}.ToArray(item => {})", from_json(game, *kind, "item")),
        Type::Optional(kind) => format!(
            "{json}.OrNull() is Json some ? {} : ({}?)null",
            from_json(game, *kind, "some"),
            annotation(game, *kind)
        ),
        _ => format!("({}){json}", annotation(game, kind)),
    }
}

fn parameter(game: &Game, parameter: &Parameter) -> String {
    let (kind, name) = (annotation(game, parameter.kind), camel(parameter.name));
    match (parameter.default, parameter.kind) {
        (Some(default), Type::Bool | Type::Int | Type::Number | Type::Seed | Type::Text) => {
            format!("{kind} {name} = {default}")
        }
        (Some(_), _) => format!("{kind}? {name} = null"),
        (None, Type::Optional(_)) => format!("{kind} {name} = null"),
        (None, _) => format!("{kind} {name}"),
    }
}

fn comment(game: &Game, doc: &[&str], entry: Option<&Entry>) -> String {
    let mut lines = respelled(game, doc, pascal, camel);
    let hidden = entry
        .iter()
        .flat_map(|it| it.parameters)
        .filter(|it| matches!(it.kind, Type::Player | Type::File(_)));
    lines.extend(hidden.filter_map(|it| {
        Some(format!("`{}` is {} by default.", camel(it.name), shown_default(it)?))
    }));
    let marked = |line: &String| {
        let parts = line.replace('&', "&amp;").replace('<', "&lt;");
        let part = |(index, it): (usize, &str)| {
            if index % 2 == 1 { format!("<c>{it}</c>") } else { it.into() }
        };
        parts.split('`').enumerate().map(part).collect::<String>()
    };
    format!("/// <summary>\n{}/// </summary>\n", prefixed("/// ", lines.iter().map(marked)))
}

fn member(game: &Game, class: Option<&Class>, entry: &Entry) -> String {
    let given =
        entry.parameters.iter().map(|it| format!(", ({}, {})", quoted(it.name), camel(it.name)));
    let given: String = given.collect();
    let call = match entry.role.has_object() {
        true => format!("Request.Call(this, {}{given})", quoted(entry.name)),
        false => format!("Request.Call(null, {}{given})", quoted(&game.name_of(class, entry))),
    };
    let (kind, name) = (annotation(game, entry.result), member_name(class, entry));
    let parameters = commas(entry.parameters.iter().map(|it| parameter(game, it)));
    let value = match entry.result {
        Type::Nothing => format!("{call}.Dispose()"),
        Type::Object(name)
            if entry.role == Role::Mutator && class.is_some_and(|it| it.name == name) =>
        {
            format!("{call}.Instead(this)")
        }
        Type::Object(_) => format!("new {kind}({call})"),
        Type::Text => format!("{call}.TakeText()!"),
        Type::Optional(Type::Text) => format!("{call}.TakeText()"),
        Type::Bytes => format!("{call}.TakeParts()[0]"),
        Type::Cells => format!("MapCell.Read({call})"),
        Type::Tiled => format!("new TiledExport({call}.TakeParts())"),
        other => from_json(game, other, &format!("{call}.TakeJson()")),
    };
    let text = match entry.role {
        Role::Constructor => format!(
            "public {}({parameters})\n    : base({call}) {{ }}",
            class.map_or("", |it| it.name)
        ),
        Role::Function => format!("public static {kind} {name}({parameters}) =>\n    {value};"),
        Role::Getter => format!("public {kind} {name} =>\n    {value};"),
        _ => format!("public {kind} {name}({parameters}) =>\n    {value};"),
    };
    format!("\n{}{text}\n", comment(game, entry.doc, Some(entry)))
}

fn file(game: &Game) -> String {
    let mut members: String =
        game.functions.iter().map(|entry| member(game, None, entry)).collect();
    for class in game.classes {
        let mut inner = format!("internal {}(Value value) : base(value) {{ }}\n", class.name);
        inner.extend(class.entries().map(|entry| member(game, Some(class), entry)));
        members += &format!(
            "\n{}public sealed class {} : Handle\n",
            comment(game, class.doc, None),
            class.name
        );
        members += &format!("{{\n{}}}\n", prefixed("    ", inner.lines()));
    }
    let mut text =
        format!("// {NOTICE}\n\n#nullable enable\nusing System;\n\nnamespace Hexgames\n{{\n");
    text += &format!("    /// <summary>The calls of the game <c>{}</c>.</summary>\n", game.name);
    text += &format!("    public static partial class {}\n    {{\n", pascal(game.name));
    text + &prefixed("        ", members.trim_start().lines()) + "    }\n}\n"
}

pub(crate) fn script(steps: &[Step]) -> String {
    let line = |step: &Step| {
        let argument = |(parameter, written): &(&Parameter, Written)| {
            let value = match (written, parameter.kind.required()) {
                (Written::Variable(name), _) => format!("@{name}"),
                (Written::Function(name), _) => pascal(name),
                (Written::Value(it), Type::Seeds) => format!("({}, {})", it["first"], it["last"]),
                (Written::Value(it), Type::File(_) | Type::Player) if it.is_string() => {
                    it.to_string()
                }
                (Written::Value(it), kind) => {
                    let kind =
                        if let Type::File(file) = kind { Type::Shape(file.shape) } else { kind };
                    from_json(step.game, kind, &format!("Json.Parse({})", quoted(&it.to_string())))
                }
            };
            format!("{}: {value}", camel(parameter.name))
        };
        let (arguments, name) =
            (commas(step.arguments.iter().map(argument)), member_name(step.class, step.entry));
        let class = step.class.map(|class| format!(".{}", class.name)).unwrap_or_default();
        let owner =
            step.object.as_ref().map_or(pascal(step.game.name) + &class, |it| format!("@{it}"));
        let call = match step.entry.role {
            Role::Constructor => format!("new {owner}({arguments})"),
            Role::Getter => format!("{owner}.{name}"),
            _ => format!("{owner}.{name}({arguments})"),
        };
        let checked = match &step.expected {
            Expected::Refusal(code) => {
                format!("Refused({}, () => {call}, {})", step.line, quoted(code))
            }
            Expected::Object => call,
            Expected::Json(_) if step.entry.result == Type::Nothing => call,
            Expected::Json(json) | Expected::Cells(_, json) => {
                format!("Same({}, {call}, {})", step.line, quoted(json))
            }
            Expected::Digest(digest) => format!("Digested({}, {call}, {digest})", step.line),
        };
        format!(
            "{}{checked};\n",
            step.variable.as_ref().map(|it| format!("var @{it} = ")).unwrap_or_default()
        )
    };
    let body: String = steps.iter().map(line).collect();
    format!(
        "using Hexgames;\n\nstatic partial class Script\n{{\npublic static void Run()\n{{\n{body}}}\n}}\n"
    )
}
