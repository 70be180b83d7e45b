//! Numbers and notes, as they are shown and as they are spoken.

const LETTERS: [&str; 12] = ["C", "C♯", "D", "D♯", "E", "F", "F♯", "G", "G♯", "A", "A♯", "B"];

const LOWEST_HEARD_HZ: f32 = 20.0;

fn with_commas(whole: u64) -> String {
    if whole < 1000 {
        whole.to_string()
    } else {
        format!("{},{:03}", with_commas(whole / 1000), whole % 1000)
    }
}

/// With a true minus sign, and commas between thousands.
pub fn number(value: impl Into<f64>, decimals: u32) -> String {
    let value = value.into();
    // Halves round away from zero, as they do at school. `format!` would round them to an even digit.
    let scale = 10_u64.pow(decimals);
    let scaled = (value.abs() * scale as f64).round() as u64;
    let mut text = with_commas(scaled / scale);
    if decimals > 0 {
        text += &format!(".{:01$}", scaled % scale, decimals as usize);
    }
    if value < 0.0 && scaled > 0 { format!("−{text}") } else { text }
}

/// A number and its unit.
pub fn amount(value: impl Into<f64>, decimals: u32, unit: &str) -> String {
    let gap = if matches!(unit, "" | "%" | "°") { "" } else { "\u{a0}" };
    format!("{}{gap}{unit}", number(value, decimals))
}

pub fn hertz(hz: f32) -> String {
    let decimals = if hz < LOWEST_HEARD_HZ { 1 } else { 0 };
    amount(hz, decimals, "Hz")
}

pub fn note_name(note: u8) -> String {
    format!("{}{}", LETTERS[usize::from(note % 12)], i32::from(note / 12) - 1)
}

pub fn spoken_note(note: u8) -> String {
    note_name(note).replace('♯', " sharp ")
}

/// `None` below the range of hearing.
pub fn nearest_note(hz: f32) -> Option<u8> {
    (hz >= LOWEST_HEARD_HZ).then(|| (69.0 + 12.0 * (hz / 440.0).log2()).round() as u8)
}

pub fn ringing_at(hz: f32) -> String {
    match nearest_note(hz) {
        Some(note) => format!("Ringing at {} hertz, {}", number(hz, 0), spoken_note(note)),
        None => format!("Swinging at {} hertz, too slowly to hear", number(hz, 1)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers() {
        assert_eq!(number(1_234_567.891, 2), "1,234,567.89");
        assert_eq!([number(-0.04, 1), number(-0.06, 1), number(999.6, 0)], ["0.0", "−0.1", "1,000"]);
    }

    #[test]
    fn notes() {
        assert_eq!([note_name(21), note_name(61), spoken_note(70)], ["A0", "C♯4", "A sharp 4"]);
        assert_eq!(ringing_at(220.2), "Ringing at 220 hertz, A3");
    }
}
