//! Reads Scala's scales (`.scl`) and keyboard maps (`.kbm`) into a patch's tuning.

use sproing_core::Tuning;
use sproing_core::excerpt::excerpt;
use tune::key::PianoKey;
use tune::scala::{Kbm, KbmImportError, KbmRoot, Scl, SclImportError, SclParseErrorKind, SclStructuralError};

use crate::other_kind::OtherKind;
use crate::size_limit::{MEGABYTE, TooLarge, check_limit};
use crate::text;

/// The most that either kind of file may hold.
pub const MAX_BYTES: usize = MEGABYTE;
const MAX_NOTES: u16 = 1200;
const WIDEST_CENTS: f64 = 1e5;
/// In a keyboard map, no key is further than this from MIDI's.
const FARTHEST_KEY: i32 = 1000;

/// Why a scale or a keyboard map was refused.
#[derive(Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs)]
pub enum ScalaError {
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    #[error("it is {0}, not a Scala file")]
    OtherKind(OtherKind),
    #[error("line {line} should be {wanted}")]
    BadLine { line: usize, wanted: &'static str },
    #[error("it ends before {0}")]
    CutShort(&'static str),
    #[error("it does not have as many {0} as it says")]
    Miscounted(&'static str),
    #[error("a scale must have from 1 to {MAX_NOTES} notes")]
    Size,
    #[error("note {0} is not a ratio above zero, or is over 100,000 cents")]
    Interval(u16),
    #[error("its reference frequency must be between 0.001 and 1e6 Hz")]
    Frequency,
    #[error("its middle key and its reference key must be near MIDI’s 0 to 127")]
    FarKey,
    #[error("its reference key plays no note of the scale")]
    SilentReference,
}

fn text_of(bytes: &[u8]) -> Result<String, ScalaError> {
    check_limit(bytes.len() as u64, MAX_BYTES)?;
    let (text, _) = text::decode(bytes);
    if let Some(kind) = OtherKind::of(bytes).filter(|_| text.contains('\0')) {
        return Err(ScalaError::OtherKind(kind));
    }
    // Files from DOS may end in a Control-Z, and those from old Macs end each line in a carriage return.
    Ok(text.trim_end_matches('\x1a').replace("\r\n", "\n").replace('\r', "\n"))
}

/// Sets the tuning's scale. If the file is refused, nothing changes.
///
/// # Errors
/// If it is not a well-formed scale of 1 to 1,200 notes.
pub fn read_scale(bytes: &[u8], tuning: &mut Tuning) -> Result<(), ScalaError> {
    let text = text_of(bytes)?;
    // A scale's description may be blank, but `tune` skips blank lines. A comment may follow a number at once.
    let mut lines: Vec<&str> = text.lines().collect();
    let description =
        lines.iter().position(|line| !line.trim_start().starts_with('!')).unwrap_or(lines.len());
    for (index, line) in lines.iter_mut().enumerate().skip(description) {
        if index > description {
            *line = line.split('!').next().unwrap_or_default();
        } else if line.trim().is_empty() {
            *line = "Untitled";
        }
    }
    let scale = Scl::import(lines.join("\n").as_bytes()).map_err(scale_error)?;
    if !(1..=MAX_NOTES).contains(&scale.num_items()) {
        return Err(ScalaError::Size);
    }
    let mut degrees = Vec::new();
    for note in 1..=scale.num_items() {
        let cents = scale.relative_pitch_of(note.into()).as_cents();
        if cents.is_nan() || cents.abs() > WIDEST_CENTS {
            return Err(ScalaError::Interval(note));
        }
        degrees.push((cents * 1e6).round() / 1e6);
    }
    tuning.scale = degrees;
    tuning.name = excerpt(scale.description()).to_string();
    Ok(())
}

fn scale_error(error: SclImportError) -> ScalaError {
    match error {
        SclImportError::ParseError { line_number, kind } => {
            let wanted = match kind {
                SclParseErrorKind::IntValue => "a whole number, a ratio such as 3/2, or cents such as 701.96",
                SclParseErrorKind::CentsValue => "a number of cents, such as 701.96",
                SclParseErrorKind::Numer | SclParseErrorKind::Denom => {
                    "a ratio of whole numbers, such as 3/2"
                }
            };
            ScalaError::BadLine { line: line_number, wanted }
        }
        SclImportError::StructuralError(SclStructuralError::InconsistentNumberOfNotes) => {
            ScalaError::Miscounted("notes")
        }
        SclImportError::BuildError(_) => ScalaError::Size,
        _ => ScalaError::CutShort("it says how many notes it has"),
    }
}

/// Sets which degree each key plays, and the reference frequency. If the file is refused, nothing changes.
///
/// # Errors
/// If it is not a well-formed keyboard map.
pub fn read_keyboard(bytes: &[u8], tuning: &mut Tuning) -> Result<(), ScalaError> {
    let text = text_of(bytes)?;
    let lines: Vec<&str> = text.lines().map(|line| line.split('!').next().unwrap_or_default()).collect();
    let mut map = Kbm::import(lines.join("\n").as_bytes()).map_err(keyboard_error)?;
    let KbmRoot { ref_key, ref_pitch, root_offset } = map.kbm_root();
    if !(1e-3..=1e6).contains(&ref_pitch.as_hz()) {
        return Err(ScalaError::Frequency);
    }
    if ref_key.midi_number().abs() > FARTHEST_KEY || root_offset.abs() > FARTHEST_KEY {
        return Err(ScalaError::FarKey);
    }
    // Scala lays the map out from its middle key, and `tune` from the reference key.
    map.set_kbm_root(KbmRoot { ref_key: ref_key.plus_steps(root_offset), ref_pitch, root_offset: 0 });
    tuning.reference_degree = map.scale_degree_of(ref_key).ok_or(ScalaError::SilentReference)?;
    tuning.reference_hz = Some(ref_pitch.as_hz());
    tuning.keys = (0..128).map(|key| map.scale_degree_of(PianoKey::from_midi_number(key))).collect();
    Ok(())
}

fn keyboard_error(error: KbmImportError) -> ScalaError {
    match error {
        KbmImportError::ParseError { line_number, .. } => {
            ScalaError::BadLine { line: line_number, wanted: "a number, or x for a silent key" }
        }
        KbmImportError::StructuralError(tune::scala::KbmStructuralError::InconsistentNumberOfItems)
        | KbmImportError::BuildError(_) => ScalaError::Miscounted("keys"),
        _ => ScalaError::CutShort("the seven numbers that start a keyboard map"),
    }
}
