//! Names the kind of a file that a reader has refused, so that its owner learns what they have opened.

use std::fmt;

use infer::MatcherType;

/// A kind of file that is known by its first bytes. It is shown as, say, "a WAV sound file".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OtherKind {
    ending: &'static str,
    noun: &'static str,
}

impl OtherKind {
    pub(crate) fn of(bytes: &[u8]) -> Option<Self> {
        if bytes.starts_with(b"BLENDER") {
            return Some(Self { ending: "blend", noun: "file" });
        }
        let kind = infer::get(bytes)?;
        let (ending, noun) = match (kind.extension(), kind.matcher_type()) {
            ("midi", _) => ("midi", "file"),
            (ending, MatcherType::Audio) => (ending, "sound file"),
            (ending, MatcherType::Image) => (ending, "picture"),
            (ending, MatcherType::Video) => (ending, "video"),
            (ending, _) => (ending, "file"),
        };
        Some(Self { ending, noun })
    }
}

impl fmt::Display for OtherKind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let takes_an = self.ending.starts_with(['a', 'e', 'i', 'o'])
            || ["mp", "m4", "mkv", "html", "xml"].iter().any(|start| self.ending.starts_with(start));
        let article = if takes_an { "an" } else { "a" };
        write!(formatter, "{article} {} {}", self.ending.to_ascii_uppercase(), self.noun)
    }
}
