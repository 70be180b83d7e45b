//! JSON as people's editors leave it, with errors that say where and why.

use serde::de::DeserializeOwned;
use sproing_core::excerpt::excerpt;

use super::error::{JsonFault, PatchFileError};

/// Replaces comments and trailing commas with spaces, so that everything else keeps its line.
pub fn blank_comments(text: &str) -> Result<String, PatchFileError> {
    let mut blanked = text.to_owned();
    json_strip_comments::strip(&mut blanked).map_err(|_| PatchFileError::BadComment)?;
    // That also blanks the line breaks inside a block comment.
    for (offset, line_break) in text.match_indices('\n') {
        blanked.replace_range(offset..offset + line_break.len(), line_break);
    }
    Ok(blanked)
}

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, PatchFileError> {
    let mut parser = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut parser)
        .map_err(|error| explain(text, &error.path().to_string(), error.inner()))?;
    parser.end().map_err(|error| explain(text, "", &error))?;
    Ok(value)
}

fn explain(text: &str, path: &str, error: &serde_json::Error) -> PatchFileError {
    let line = error.line();
    let row = text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
    // The parser counts bytes from 1, and a reader counts characters.
    let offset = (0..error.column().min(row.len())).rfind(|&at| row.is_char_boundary(at)).unwrap_or(0);
    let (before, rest) = row.split_at(offset);
    // The path is "." at the top level, and ends with "?" inside a field's name.
    let mut path = path.trim_end_matches(['.', '?']);
    // The message names an unknown field, so the path need not.
    if error.to_string().starts_with("unknown field") && !path.contains('.') && !path.ends_with(']') {
        path = "";
    }
    PatchFileError::Json {
        line,
        column: before.chars().count() + 1,
        path: if path.is_empty() { None } else { Some(excerpt(path)) },
        fault: diagnose(error, rest),
    }
}

/// `rest` is the line from where parsing stopped.
///
/// `serde_json` keeps its error codes private, so the finer causes can be told only by its messages. The tests
/// have a case for each, in case it rewords one.
fn diagnose(error: &serde_json::Error, rest: &str) -> JsonFault {
    let whole_message = error.to_string();
    let message = whole_message.rsplit_once(" at line ").map_or(&*whole_message, |(message, _)| message);
    if error.is_eof() {
        JsonFault::CutOff
    } else if message == "number out of range" {
        JsonFault::NumberTooLarge
    } else if !error.is_syntax() {
        JsonFault::Other(in_plain_words(message))
    } else if ["NaN", "Infinity", "inf"].iter().any(|word| rest.starts_with(word)) {
        JsonFault::NotFinite
    } else if rest.starts_with(['“', '”', '„', '‘', '’', '\'']) {
        JsonFault::WrongQuotes
    } else if rest.starts_with('\u{a0}') {
        JsonFault::NoBreakSpace
    } else if message == "key must be a string" {
        JsonFault::UnquotedName
    } else {
        JsonFault::Other(message.to_owned())
    }
}

/// Such a message quotes what was found, which may be of any length, and then says what was expected.
fn in_plain_words(message: &str) -> String {
    let message = message.replace("unknown variant", "unknown kind");
    match message.rsplit_once(", expected ") {
        Some((found, "f64")) => format!("{}, expected a number", excerpt(found)),
        Some((found, expected)) => format!("{}, expected {expected}", excerpt(found)),
        None => excerpt(&message),
    }
}
