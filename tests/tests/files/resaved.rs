//! A file means the same however an editor or a person saves it.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::{FORMATS, Format, parse};

/// Keys whose values are the author's own, and so are kept to the letter.
const FREE_FORM: [&str; 6] = ["meta", "name", "id", "tile", "description", "image"];

/// `value` as text, with each number and string as `scalar` writes it and `end` after the last item
/// of each list and object.
fn write(value: &Value, end: &str, scalar: &dyn Fn(&str, &Value) -> String, key: &str) -> String {
    let wrap = |open, items: Vec<String>, close| {
        format!("{open}{}{}{close}", items.join(",\n"), if items.is_empty() { "" } else { end })
    };
    match value {
        _ if key == "meta" => value.to_string(),
        Value::Array(items) => {
            wrap('[', items.iter().map(|item| write(item, end, scalar, key)).collect(), ']')
        }
        Value::Object(members) => {
            let member =
                |(key, value): (&String, _)| format!("{key:?}: {}", write(value, end, scalar, key));
            wrap('{', members.iter().map(member).collect(), '}')
        }
        _ => scalar(key, value),
    }
}

fn assert_same(format: &Format, how: &str, bytes: impl AsRef<[u8]>, sample: &str) {
    match (format.rewrite)(bytes.as_ref()) {
        Ok((text, warnings)) if warnings.is_empty() => {
            assert_eq!(text, sample, "{} {how}", format.name)
        }
        Ok((_, report)) | Err(report) => panic!("{} {how}:\n{report}", format.name),
    }
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    for format in FORMATS {
        let sample = format.sample();
        let marked = format!("\u{feff}{}", sample.replace('\n', "\r\n"));
        assert_same(format, "with a BOM and CRLF", &marked, &sample);
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let utf16: Vec<u8> = marked.encode_utf16().flat_map(bytes).collect();
            assert_same(format, "as UTF-16", utf16, &sample);
        }
    }
}

#[test]
fn comments_trailing_commas_and_key_order_change_nothing() {
    for format in FORMATS {
        let sample = format.sample();
        let text = write(&parse(&sample), ", // the last\n", &|_, v| format!("/* a */ {v}"), "");
        assert_same(format, "with comments", text, &sample);
    }
}

#[test]
fn numbers_may_have_a_point_or_quotes() {
    for format in FORMATS {
        let sample = format.sample();
        let pointed =
            |_: &str, v: &Value| format!("{v}{}", if v.is_i64() || v.is_u64() { ".0" } else { "" });
        assert_same(format, "with 3.0", write(&parse(&sample), "", &pointed, ""), &sample);
        let quoted =
            |_: &str, v: &Value| if v.is_number() { format!("\"{v}\"") } else { v.to_string() };
        assert_same(format, "with \"3\"", write(&parse(&sample), "", &quoted, ""), &sample);
    }
}

/// The words that a schema lists as choices.
fn words(schema: &Value, is_choice: bool, found: &mut BTreeSet<String>) {
    match schema {
        Value::String(word) if is_choice => drop(found.insert(word.clone())),
        Value::Array(items) => items.iter().for_each(|item| words(item, is_choice, found)),
        Value::Object(members) => {
            members
                .iter()
                .for_each(|(key, value)| words(value, key == "enum" || key == "const", found));
        }
        _ => {}
    }
}

#[test]
fn words_may_have_any_case_and_separator() {
    let capitalise = |part: &str| part[..1].to_uppercase() + &part[1..];
    let styles: [&dyn Fn(&str) -> String; 3] =
        [&str::to_uppercase, &|word| word.split('_').map(capitalise).collect(), &|word| {
            word.replace('_', "-")
        }];
    for format in FORMATS {
        let (sample, mut known) = (format.sample(), BTreeSet::new());
        words(&format.schema(), false, &mut known);
        known.extend(["water", "bank", "lock", "towpath_l", "towpath_r", "road"].map(String::from));
        for style in styles {
            let restyle = |key: &str, value: &Value| match value.as_str() {
                Some(word) if known.contains(word) && !FREE_FORM.contains(&key) => {
                    format!("{:?}", style(word))
                }
                _ => value.to_string(),
            };
            assert_same(
                format,
                &style("north_east"),
                write(&parse(&sample), "", &restyle, ""),
                &sample,
            );
        }
    }
}
