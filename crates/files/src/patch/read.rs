//! From a file's bytes to a checked patch.

use sproing_core::{Patch, PatchError, analysis};

use super::error::{LocatedError, PatchFileError};
use super::{json, lines};
use crate::kind::FileKind;
use crate::other_kind::OtherKind;
use crate::size_limit::check_size;
use crate::text;

/// A patch, and the text that it was read from.
pub struct PatchFile {
    /// What the file describes.
    pub patch: Patch,
    text: String,
}

/// Reads a well-formed patch. It may still be unfinished: one with no springs or microphone opens.
pub fn read(bytes: &[u8]) -> Result<PatchFile, PatchFileError> {
    check_size(bytes.len() as u64)?;
    parse(bytes).map_err(|error| what_it_is_instead(bytes).unwrap_or(error))
}

/// A file that starts as a patch does is taken for a faulty one, whatever else it resembles.
fn what_it_is_instead(bytes: &[u8]) -> Option<PatchFileError> {
    let (start, is_damaged) = text::decode(&bytes[..bytes.len().min(FileKind::START_BYTES)]);
    // UTF-16 with no byte-order mark has a zero beside each letter.
    if start.trim_start_matches(|letter| letter <= ' ').starts_with(['{', '/']) {
        return None;
    }
    match (FileKind::of("", bytes, bytes.len() as u64), OtherKind::of(bytes)) {
        (FileKind::Midi, _) => Some(PatchFileError::Midi),
        (FileKind::Mesh, _) => Some(PatchFileError::Mesh),
        (_, Some(kind)) => Some(PatchFileError::OtherKind(kind)),
        _ => (is_damaged || start.contains('\0')).then_some(PatchFileError::Binary),
    }
}

fn parse(bytes: &[u8]) -> Result<PatchFile, PatchFileError> {
    let (text, is_damaged) = text::decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if is_damaged || text.contains('\0') {
        let offset = text.find([char::REPLACEMENT_CHARACTER, '\0']).unwrap_or(0);
        return Err(PatchFileError::NotText { line: lines::line_at(&text, offset) });
    }

    let text = json::blank_comments(&text)?;
    match text.trim_start().chars().next() {
        Some('{') => {}
        Some(_) => return Err(PatchFileError::NotAnObject),
        None => return Err(PatchFileError::Empty),
    }
    let patch = json::parse(&text).map_err(|error| newer_version(&text).unwrap_or(error))?;
    check_forms(&text)?;
    let file = PatchFile { patch, text };
    analysis::check(&file.patch).map_err(|error| file.locate(&error))?;
    Ok(file)
}

/// `serde` also reads a list in place of an object, and an object in place of a word. The format has neither.
fn check_forms(text: &str) -> Result<(), PatchFileError> {
    let lists = ["masses", "springs", "exciters", "mics", "routes", "macros"];
    let parts = lists.into_iter().flat_map(|list| lines::items(text, list));
    let sections = ["body", "room", "note", "tuning"].into_iter().filter_map(|name| lines::field(text, name));
    let objects =
        parts.chain(sections.filter(|section| *section != "null")).map(|part| (part, '{', "an object"));

    let words_in =
        |list, name| lines::items(text, list).into_iter().filter_map(move |part| lines::field(part, name));
    let words = lines::field(text, "engine")
        .into_iter()
        .chain(words_in("mics", "sense"))
        .chain(words_in("routes", "to"))
        .chain(words_in("routes", "from").chain(words_in("routes", "times")).filter(is_word_as_object));
    match objects
        .chain(words.map(|word| (word, '"', "a word")))
        .find(|(value, start, _)| !value.starts_with(*start))
    {
        Some((value, _, expected)) => {
            Err(PatchFileError::WrongForm { line: lines::line_of(text, value), expected })
        }
        None => Ok(()),
    }
}

fn is_word_as_object(signal: &&str) -> bool {
    ["velocity", "key", "pressure", "random"].iter().any(|word| lines::field(signal, word).is_some())
}

/// A later release's file will have fields that this one does not know, and they are not the cause.
fn newer_version(text: &str) -> Option<PatchFileError> {
    let value = lines::field(text, "version")?;
    let version = value.parse::<f64>().ok()? as u32;
    if version <= Patch::VERSION {
        return None;
    }
    Some(PatchFileError::NewerVersion { line: lines::line_of(text, value), version })
}

impl PatchFile {
    /// Adds the line that causes it to an error from compiling or analysing the patch.
    pub fn locate(&self, error: &PatchError) -> LocatedError {
        let line = self.text_at_fault(error).map(|slice| lines::line_of(&self.text, slice));
        LocatedError { line, error: error.clone() }
    }

    /// The field at fault, or else the part, since a field that has its default is not in the text.
    fn text_at_fault(&self, error: &PatchError) -> Option<&str> {
        let part = match (error.part(), error.section()) {
            (Some((list, index)), _) => *lines::items(&self.text, list).get(index)?,
            (None, Some(section)) => lines::field(&self.text, section)?,
            (None, None) => return lines::field(&self.text, error.field()?),
        };
        let field = error.field().and_then(|name| lines::field(part, name));
        Some(field.unwrap_or(part))
    }
}
