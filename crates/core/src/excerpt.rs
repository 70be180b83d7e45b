//! *Provisional.* Quotes other people's text in a message.

/// Letters beyond this many are left out.
const LONGEST: usize = 60;

/// The start of some text, [`printable`], with an ellipsis if there was more.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}

/// Escapes the characters that could steer a terminal, or reorder the words that follow them.
pub fn printable(text: &str) -> String {
    let mut printable = String::new();
    for letter in text.chars() {
        if letter.is_control() || sets_direction(letter) {
            printable.extend(letter.escape_default());
        } else {
            printable.push(letter);
        }
    }
    printable
}

/// Unicode's embeddings, overrides and isolates, and its separators of lines and paragraphs.
fn sets_direction(letter: char) -> bool {
    matches!(letter, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}
