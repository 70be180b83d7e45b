//! Finds the header and the tracks of a MIDI file, even where their stated lengths are wrong.
//!
//! A file is a row of chunks. Each is four letters for its kind, four bytes for its length, and its body.

use super::error::{MidiError, TrackFault, Warning};
use super::track::{END_MARK, Track};
use crate::other_kind::OtherKind;

/// The header chunk's kind, and the high bytes of its length.
const HEADER_MARK: &[u8] = b"MThd\0\0\0";
const TRACK_KIND: &[u8] = b"MTrk";
/// How much of a file is searched for the header. It leaves 512 bytes for a RIFF or MacBinary wrapper.
pub const HEADER_SEARCH_BYTES: usize = 511 + HEADER_MARK.len();
const CHUNK_PREFIX_BYTES: usize = 8;
const HEADER_BODY_BYTES: usize = 6;

pub struct MidiFile {
    /// Whether the tracks play one after another, as in format 2, and not together.
    pub is_sequential: bool,
    /// The header's two bytes that say how long a tick is.
    pub division: u16,
    pub tracks: Vec<Track>,
}

struct Header {
    format: u16,
    tracks: usize,
    division: u16,
}

pub fn has_header(bytes: &[u8]) -> bool {
    header_offset(bytes).is_some()
}

fn header_offset(bytes: &[u8]) -> Option<usize> {
    find(&bytes[..bytes.len().min(HEADER_SEARCH_BYTES)], HEADER_MARK)
}

fn find(bytes: &[u8], mark: &[u8]) -> Option<usize> {
    bytes.windows(mark.len()).position(|window| window == mark)
}

pub fn read(bytes: &[u8], warnings: &mut Vec<Warning>) -> Result<MidiFile, MidiError> {
    let (header, chunks) = read_header(bytes)?;
    let tracks = read_tracks(chunks, warnings);
    let found = tracks.len();
    if found == 0 && header.tracks > 0 {
        return Err(MidiError::NoTracks);
    }
    if found != header.tracks {
        warnings.push(Warning::TrackCount { stated: header.tracks, found });
    } else if header.format == 0 && found > 1 {
        warnings.push(Warning::ExtraTracks(found));
    }
    Ok(MidiFile { is_sequential: header.format == 2, division: header.division, tracks })
}

/// Returns the header and all that follows it.
fn read_header(bytes: &[u8]) -> Result<(Header, &[u8]), MidiError> {
    if bytes.is_empty() {
        return Err(MidiError::Empty);
    }
    let start = header_offset(bytes)
        .ok_or_else(|| OtherKind::of(bytes).map_or(MidiError::NoHeader, MidiError::OtherKind))?;
    let (_, length, body) = split_chunk(&bytes[start..]).ok_or(MidiError::HeaderCutOff)?;
    if body.len() < HEADER_BODY_BYTES {
        return Err(MidiError::HeaderCutOff);
    }
    let field = |at: usize| u16::from_be_bytes([body[at], body[at + 1]]);
    let header = Header { format: field(0), tracks: field(2).into(), division: field(4) };
    if header.format > 2 {
        return Err(MidiError::UnknownFormat(header.format));
    }
    Ok((header, &body[length.clamp(HEADER_BODY_BYTES, body.len())..]))
}

fn read_tracks(mut rest: &[u8], warnings: &mut Vec<Warning>) -> Vec<Track> {
    let mut tracks = Vec::new();
    while let Some((kind, stated_length, body)) = split_chunk(rest) {
        let is_believable = starts_chunk(rest) && ends_at(body, stated_length);
        if kind != TRACK_KIND {
            // The standard says to skip unknown chunks. Stray bytes are skipped one at a time.
            rest = if is_believable { &body[stated_length..] } else { &rest[1..] };
            continue;
        }
        let length = if is_believable { stated_length } else { find(body, TRACK_KIND).unwrap_or(body.len()) };
        let mut track = Track::read(&body[..length]);
        if length != stated_length {
            track.fault.get_or_insert(TrackFault::WrongLength);
        }
        if let Some(fault) = track.fault {
            warnings.push(Warning::Track { number: tracks.len() + 1, fault });
        }
        tracks.push(track);
        rest = &body[length..];
    }
    tracks
}

/// A chunk's kind, its stated length, and the rest of the file from its body on.
fn split_chunk(bytes: &[u8]) -> Option<(&[u8], usize, &[u8])> {
    let (kind, rest) = bytes.split_first_chunk::<4>()?;
    let (length, body) = rest.split_first_chunk::<4>()?;
    Some((kind, u32::from_be_bytes(*length) as usize, body))
}

fn starts_chunk(bytes: &[u8]) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b' ';
    bytes.len() >= CHUNK_PREFIX_BYTES && bytes[..4].iter().all(is_letter)
}

/// Whether a length leads to the end of the file, to another chunk, or to the end of a track.
fn ends_at(body: &[u8], length: usize) -> bool {
    match body.split_at_checked(length) {
        Some((inside, after)) => after.is_empty() || starts_chunk(after) || inside.ends_with(END_MARK),
        None => false,
    }
}
