//! Standard input, output and error.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

/// Whether a path is `-`, which stands for standard input or output.
pub fn is_standard_stream(path: impl AsRef<Path>) -> bool {
    path.as_ref() == Path::new("-")
}

/// A reader that has stopped reading, such as `head`, is no error.
pub fn print(text: &str) -> io::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

pub fn warn(warning: impl Display) {
    eprintln!("warning: {}", printable(&warning.to_string()));
}

/// Prints an error and its causes on one line.
pub fn report_error(error: &anyhow::Error) {
    eprintln!("error: {}", printable(&format!("{error:#}")));
}

/// Escapes control characters. Names come from other people's files, and must not steer the terminal.
pub fn printable(text: &str) -> String {
    let mut printable = String::new();
    for letter in text.chars() {
        if letter.is_control() {
            printable.extend(letter.escape_default());
        } else {
            printable.push(letter);
        }
    }
    printable
}
