//! The manual's list of every call.

use hexgames_calls::{Class, Entry, GAMES, Parameter, Role, Type};

use crate::words::{NOTICE, commas, shown_default};

const OPENING: &str = "# Every call of the bindings

[Python](../crates/hexgames-py/README.md), [JavaScript](../crates/hexgames-web/README.md),
[C](../crates/hexgames-c/README.md) and [C#](../crates/hexgames-csharp/README.md) have the same calls.
These are their names in Python and C; JavaScript has them in camelCase, and C# in PascalCase. A
parameter with `?` or a default may be left out, and a name with no brackets is a property. Values
have the keys of [the JSON formats](formats/README.md).

## Errors

A refused call changes nothing. Its error has a `code`, and a `message` for people.

| `code` | cause |
|---|---|
| `invalid` | A file or an argument is faulty. `problems` lists all that is wrong. |
| `impossible`, `out_of_budget` | No map or world exists, or none was found. `rule` and `cells` may say where. |
| `cancelled` | A callback asked for that. |
| `too_large`, `bad_image` | A picture cannot be made, or a tile's image is missing or cannot be read. |
| `busy` | A call that changes an object met another call on it, from a thread or a callback. |
| any other | A game's rule, such as `too_far`. |
";

fn result(kind: Type) -> String {
    match kind {
        Type::Nothing => String::new(),
        Type::Bool => "true or false".into(),
        Type::Int | Type::Number => "number".into(),
        Type::Shape(name) => name.into(),
        Type::Object(name) => format!("`{name}`"),
        Type::Alias(_, kind) => result(*kind),
        Type::List(kind) => format!("list of {}", result(*kind)),
        Type::Optional(kind) => format!("{}, or nothing", result(*kind)),
        other => format!("{other:?}").to_lowercase(),
    }
}

fn joined(doc: &[&str]) -> String {
    doc.iter().flat_map(|line| line.split_whitespace()).collect::<Vec<_>>().join(" ")
}

fn table(class: Option<&Class>, entries: impl Iterator<Item = &'static Entry>) -> String {
    let parameter = |it: &Parameter| match shown_default(it) {
        Some(default) => format!("{}={default}", it.name),
        None => format!("{}{}", it.name, if it.is_optional() { "?" } else { "" }),
    };
    let row = |entry: &Entry| {
        let parameters = commas(entry.parameters.iter().map(parameter));
        let call = match (entry.role, class) {
            (Role::Constructor, Some(class)) => format!("{}({parameters})", class.name),
            (Role::Function, Some(class)) => format!("{}.{}({parameters})", class.name, entry.name),
            (Role::Getter, _) => entry.name.into(),
            _ => format!("{}({parameters})", entry.name),
        };
        format!("| `{call}` | {} | {} |\n", result(entry.result), joined(entry.doc))
    };
    format!("\n| call | gives | meaning |\n|---|---|---|\n{}", entries.map(row).collect::<String>())
}

pub(crate) fn page() -> crate::Written {
    let mut text = format!("<!-- {NOTICE} -->\n\n{OPENING}");
    for game in GAMES {
        text += &format!("\n## {}\n{}", game.name, table(None, game.functions.iter()));
        for class in game.classes {
            text += &format!("\n### {}.{}\n\n{}\n", game.name, class.name, joined(class.doc));
            text += &table(Some(class), class.entries());
        }
    }
    ("../docs/calls.md".into(), text)
}
