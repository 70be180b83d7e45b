//! What a file suggests about the size of its model.

/// The sizes that a solid may have.
const LEAST_METRES: f64 = 0.01;
const MOST_METRES: f64 = 100.0;
/// How many lines at the start of a file may name its unit.
const HEADER_LINES: usize = 30;

/// What is known of a file's unit of length.
#[derive(Clone, Copy)]
pub enum Unit {
    Metres(f64),
    /// An STL names none. It is nearly always in millimetres, but some programs write metres.
    OfStl,
    Unknown,
}

impl Unit {
    /// Some programs write a comment such as `# File units = millimeters`.
    pub fn named_in<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let metres_in = |word: &str| match word.trim_end_matches('s') {
            "mm" | "millimeter" | "millimetre" => Some(0.001),
            "cm" | "centimeter" | "centimetre" => Some(0.01),
            "m" | "meter" | "metre" => Some(1.0),
            "inch" | "inche" => Some(0.0254),
            "foot" | "feet" => Some(0.3048),
            _ => None,
        };
        let named = |line: &str| {
            let line = line.to_ascii_lowercase();
            let words = || line.split(|letter: char| !letter.is_ascii_alphabetic());
            words().find(|word| word.starts_with("unit")).and(words().find_map(metres_in))
        };
        lines.take(HEADER_LINES).find_map(named).map_or(Self::Unknown, Self::Metres)
    }

    /// The length in metres of a model that is this long in its file, if that is known and a solid may have it.
    pub fn metres(self, length: f64) -> Option<f64> {
        let metres = match self {
            Self::Metres(unit) => unit * length,
            Self::OfStl if length < 1.0 => length,
            Self::OfStl => length / 1000.0,
            Self::Unknown => return None,
        };
        (LEAST_METRES..=MOST_METRES).contains(&metres).then_some(metres)
    }
}
