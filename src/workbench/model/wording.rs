//! Messages, titles and file names.

use std::fmt::Display;

const MAX_TITLE_CHARACTERS: usize = 60;
const UNSAFE_IN_FILE_NAMES: &str = "/\\:*?\"<>|.";

/// Makes a sentence of a message from the core, without the `springs[3]: ` that only a file's reader needs.
pub fn sentence(message: impl Display) -> String {
    let message = message.to_string();
    let cause = match message.split_once("]: ") {
        Some((place, cause)) if !place.contains(' ') => cause,
        _ => &message,
    };
    let mut sentence = format!("{cause}.");
    if let Some(first_letter) = sentence.get_mut(..1) {
        first_letter.make_ascii_uppercase();
    }
    sentence
}

/// A patch's name, made short enough for a list or a file.
pub fn title(name: &str) -> String {
    let name = name.trim();
    if name.is_empty() { "Untitled".into() } else { name.chars().take(MAX_TITLE_CHARACTERS).collect() }
}

pub fn file_name(patch_name: &str, extension: &str) -> String {
    let is_unsafe = |character: char| character.is_control() || UNSAFE_IN_FILE_NAMES.contains(character);
    format!("{}.{extension}", title(patch_name).replace(is_unsafe, "-"))
}

pub fn without_extension(file_name: &str) -> &str {
    file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem)
}

pub fn minutes_and_seconds(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A share from 0 to 1 as a whole percentage, rounded down.
pub fn percent(share: f32) -> u32 {
    (100.0 * share) as u32
}
