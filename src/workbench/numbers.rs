//! Numbers as people type and read them.

/// To five figures, and without what rounding leaves in place of zero.
pub fn significant(number: f64) -> String {
    let rounded: f64 = serde_json::from_str(&format!("{number:.4e}")).unwrap_or(number);
    if rounded.abs() < 1e-11 { "0".into() } else { rounded.to_string() }
}

/// Takes a decimal comma too, except where it could as well be marking thousands.
pub fn parse_number(typed: &str) -> Result<f64, &'static str> {
    let text = typed.replace([' ', '\u{a0}', '\u{202f}'], "").replace('−', "-");
    if let Some((whole, rest)) = text.split_once(',')
        && rest.len() >= 3
        && rest.chars().take_while(char::is_ascii_digit).count() == 3
        && whole.parse::<i16>().is_ok_and(|whole| (1..1000).contains(&whole.unsigned_abs()))
    {
        return Err("that comma could mean thousands or decimals. Leave it out, or use a full stop.");
    }
    // As JSON, whose reader is in the download already. It wants one digit on each side of the point.
    let (sign, digits) =
        text.strip_prefix('-').map_or(("", text.trim_start_matches('+')), |digits| ("-", digits));
    let digits = digits.replace(',', ".");
    let trimmed = digits.trim_start_matches('0').trim_end_matches('.');
    let zero =
        if trimmed.starts_with('.') || (trimmed.is_empty() && digits.starts_with('0')) { "0" } else { "" };
    serde_json::from_str(&format!("{sign}{zero}{trimmed}")).map_err(|_| "that is not a number.")
}
