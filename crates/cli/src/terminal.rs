//! Standard input, output and error.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use sproing_core::excerpt::printable;

/// Whether a path is `-`, which stands for standard input or output.
pub fn is_standard_stream(path: impl AsRef<Path>) -> bool {
    path.as_ref() == Path::new("-")
}

/// A reader that has stopped reading, such as `head`, is no error.
pub fn print(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// A warning that cannot be shown does not stop the work.
pub fn warn(warning: impl Display) {
    _ = writeln!(io::stderr(), "warning: {}", printable(&warning.to_string()));
}

/// Prints an error and its causes on one line.
pub fn report_error(error: &anyhow::Error) {
    _ = writeln!(io::stderr(), "error: {}", printable(&format!("{error:#}")));
}
