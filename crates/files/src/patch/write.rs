//! From a patch to its text.

use sproing_core::Patch;

/// The patch as JSON with no spaces, for a link.
pub fn compact(patch: &Patch) -> String {
    serde_json::to_string(patch).expect("a patch holds nothing that JSON cannot")
}

/// The patch as JSON with each setting and each part on a line of its own, for people to read and edit.
///
/// `serde_json`'s own indented form would give each coordinate a line, and so each mass eight or more.
pub fn write(patch: &Patch) -> String {
    let compact = compact(patch);
    let mut letters = compact.chars().peekable();
    let mut text = String::new();
    // How many objects are open: 1 in the patch itself, and more in one of its parts.
    let mut depth = 0;
    while let Some(letter) = letters.next() {
        let next = letters.peek().copied();
        match letter {
            '"' => copy_string(&mut letters, &mut text),
            '{' => {
                depth += 1;
                let is_in_list = text.ends_with(['[', ',']);
                text += match depth {
                    1 => "{\n  ",
                    _ if is_in_list => "\n    { ",
                    _ => "{ ",
                };
            }
            '}' => {
                depth -= 1;
                text += if depth == 0 { "\n}\n" } else { " }" };
            }
            ']' if text.ends_with('}') => text += "\n  ]",
            ',' if next == Some('{') => text += ",",
            ',' if depth == 1 && next == Some('"') => text += ",\n  ",
            ',' => text += ", ",
            ':' => text += ": ",
            _ => text.push(letter),
        }
    }
    text
}

/// Copies a JSON string whose opening quote has been taken, leaving the punctuation in it alone.
fn copy_string(letters: &mut impl Iterator<Item = char>, text: &mut String) {
    text.push('"');
    while let Some(letter) = letters.next() {
        text.push(letter);
        match letter {
            '\\' => text.extend(letters.next()),
            '"' => return,
            _ => {}
        }
    }
}
