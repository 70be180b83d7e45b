//! Numbers as people type and read them.

use thiserror::Error;

/// Anything smaller is what rounding leaves in place of zero.
const SMALLEST_SHOWN: f64 = 1e-11;
/// The ordinary space, and the two unbreakable ones that group digits.
const SPACES: [char; 3] = [' ', '\u{a0}', '\u{202f}'];

#[derive(Debug, Error, PartialEq)]
pub enum NumberError {
    #[error("that comma could mean thousands or decimals. Leave it out, or use a full stop.")]
    AmbiguousComma,
    #[error("that is not a number.")]
    NotANumber,
}

/// Writes a number to five significant figures.
pub fn significant(number: f64) -> String {
    let rounded: f64 = format!("{number:.4e}").parse().unwrap_or(number);
    if rounded.abs() < SMALLEST_SHOWN { "0".into() } else { rounded.to_string() }
}

/// Reads a finite number. It may have spaces, a true minus sign or a decimal comma.
pub fn parse_number(typed: &str) -> Result<f64, NumberError> {
    let text = typed.replace(SPACES, "").replace('−', "-");
    if comma_could_mark_thousands(&text) {
        return Err(NumberError::AmbiguousComma);
    }
    match text.replace(',', ".").parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number),
        _ => Err(NumberError::NotANumber),
    }
}

/// "1,000" is a thousand to some readers and one to others. "0,125" and "2,5" can only be decimals.
fn comma_could_mark_thousands(text: &str) -> bool {
    let Some((before, after)) = text.split_once(',') else { return false };
    let digits_after = after.chars().take_while(char::is_ascii_digit).count();
    digits_after == 3 && before.parse::<i16>().is_ok_and(|whole| (1..1000).contains(&whole.unsigned_abs()))
}
