//! The patch file.

use serde::Serialize;
use sproing_core::{Patch, PatchError, analysis};

use crate::{check_size, json};

/// A patch, and the text that it was read from.
pub struct PatchFile {
    pub patch: Patch,
    text: String,
}

/// Reads a well-formed patch. It may still be unfinished: one with no springs or microphone opens.
pub fn read(bytes: &[u8]) -> Result<PatchFile, String> {
    check_size(bytes.len() as u64)?;
    if crate::midi::is_midi(bytes) {
        return Err("it is a MIDI file, not a patch".into());
    }
    let text = json::clean(bytes)?;
    match text.trim_start().chars().next() {
        None => return Err("it is empty".into()),
        Some('{') => {}
        Some(_) => return Err("it is not a patch, which is JSON text that starts with {".into()),
    }
    let patch = json::parse(&text).map_err(|error| newer_version(&text).unwrap_or(error))?;
    let file = PatchFile { patch, text };
    analysis::check(&file.patch).map_err(|error| file.locate(&error))?;
    Ok(file)
}

/// A later release's file will have fields that this one does not know, and they are not the cause.
fn newer_version(text: &str) -> Option<String> {
    let (found, known) = (json::member(text, "version")?.parse::<u32>().ok()?, Patch::VERSION);
    let line = json::line_of(text, None, Some("version"))?;
    (found > known).then(|| format!("line {line}: the patch has version {found}; this release reads {known}"))
}

impl PatchFile {
    /// The error, with the line that causes it.
    pub fn locate(&self, error: &PatchError) -> String {
        match json::line_of(&self.text, error.part(), error.field()) {
            Some(line) => format!("line {line}: {error}"),
            None => error.to_string(),
        }
    }
}

/// With no spaces.
pub fn compact(patch: &Patch) -> String {
    let mut bytes = Vec::new();
    // A patch holds nothing that JSON cannot.
    _ = patch.serialize(&mut serde_json::Serializer::new(&mut bytes));
    String::from_utf8(bytes).unwrap_or_default()
}

/// With each setting and each part on a line of its own, for people to read and edit.
pub fn write(patch: &Patch) -> String {
    let (compact, mut text) = (compact(patch), String::new());
    let (mut depth, mut in_quotes, mut escaped, mut previous) = (0, false, false, ' ');
    let mut letters = compact.chars().peekable();
    while let Some(letter) = letters.next() {
        let starts_part = letters.peek() == Some(&'{');
        match letter {
            _ if in_quotes => {
                (in_quotes, escaped) = (escaped || letter != '"', !escaped && letter == '\\');
                text.push(letter);
            }
            '"' => {
                in_quotes = true;
                text.push(letter);
            }
            '{' => {
                depth += 1;
                text += if depth == 1 { "{\n  " } else { "\n    { " };
            }
            '}' => {
                depth -= 1;
                text += if depth == 0 { "\n}\n" } else { " }" };
            }
            ']' if previous == '}' => text += "\n  ]",
            ',' if starts_part => text.push(','),
            ',' if depth == 1 && letters.peek() == Some(&'"') => text += ",\n  ",
            ',' | ':' => text.extend([letter, ' ']),
            _ => text.push(letter),
        }
        previous = letter;
    }
    text
}
