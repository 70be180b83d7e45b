//! The chunks and events of a Standard MIDI File, read as far as they can be.
//!
//! `midly` drops the rest of a track without a word at running status after a meta event, or at a stray system
//! message. Real files have both, and players play them.

/// Room for a RIFF or MacBinary wrapper before the header.
const LATEST_HEADER: usize = 512;

pub struct Smf {
    /// Format 2: the tracks play one after another.
    pub is_medley: bool,
    pub division: u16,
    pub tracks: Vec<Track>,
}

#[derive(Default)]
pub struct Track {
    pub events: Vec<(u64, Event)>,
    pub ticks: u64,
}

#[derive(Clone, Copy)]
pub enum Event {
    /// A status byte and its data, padded with zero.
    Channel([u8; 3]),
    /// Microseconds to a quarter note.
    Tempo(u32),
}

pub fn header_offset(bytes: &[u8]) -> Option<usize> {
    bytes.windows(7).take(LATEST_HEADER).position(|start| start == b"MThd\0\0\0")
}

pub fn read(bytes: &[u8], warn: &mut dyn FnMut(String)) -> Result<Smf, String> {
    if bytes.is_empty() {
        return Err("it is empty".into());
    }
    let start = header_offset(bytes).ok_or("it is not a MIDI file: it has no MThd header")?;
    let header = bytes.get(start + 4..start + 14).ok_or("its MIDI header is cut off")?;
    let [format, promised, division] = [4, 6, 8].map(|at| number(&header[at..at + 2]) as u16);
    if format > 2 {
        return Err(format!("it is a MIDI file of format {format}; only 0, 1 and 2 exist"));
    }

    let (mut rest, mut tracks) =
        (&bytes[(start + 8 + usize::from(header[3].max(6))).min(bytes.len())..], Vec::new());
    while rest.len() >= 8 {
        let (kind, length, body) = (&rest[..4], number(&rest[4..8]) as usize, &rest[8..]);
        let is_track = kind == b"MTrk";
        let end = match body.get(length..) {
            Some(after)
                if is_chunk(rest)
                    && (after.is_empty() || is_chunk(after) || body[..length].ends_with(END)) =>
            {
                length
            }
            _ if is_track => body.windows(4).position(|start| start == b"MTrk").unwrap_or(body.len()),
            _ => {
                rest = &rest[1..];
                continue;
            }
        };
        if is_track {
            let name = tracks.len() + 1;
            let (track, fault) = read_track(&body[..end]);
            if let Some(fault) = fault.or((end != length).then_some("states the wrong length")) {
                warn(format!("Track {name} {fault}; all that could be read of it is played."));
            }
            tracks.push(track);
        }
        rest = &body[end..];
    }
    match (tracks.len(), usize::from(promised)) {
        (0, 1..) => return Err("its tracks are missing".into()),
        (found, promised) if found != promised => {
            warn(format!("The header counts {promised} tracks, but there are {found}."))
        }
        (found @ 2.., _) if format == 0 => {
            warn(format!("Format 0 should have one track; its {found} are played together."))
        }
        _ => {}
    }
    Ok(Smf { is_medley: format == 2, division, tracks })
}

const END: &[u8] = &[0xFF, 0x2F, 0];

fn is_chunk(bytes: &[u8]) -> bool {
    bytes.len() >= 8 && bytes[..4].iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b' ')
}

/// Most significant byte first.
fn number(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0, |sum, &byte| sum << 8 | u32::from(byte))
}

type Fault = &'static str;
const CUT_OFF: Fault = "is cut off";
const DAMAGED: Fault = "has bytes that mean nothing";

struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8], Fault> {
        self.0.split_off(..count).ok_or(CUT_OFF)
    }

    /// Seven bits to a byte, in at most four bytes.
    fn quantity(&mut self) -> Result<u32, Fault> {
        let mut sum = 0;
        for _ in 0..4 {
            let byte = self.take(1)?[0];
            sum = sum << 7 | u32::from(byte & 0x7F);
            if byte < 0x80 {
                return Ok(sum);
            }
        }
        Err(DAMAGED)
    }

    fn counted(&mut self) -> Result<&'a [u8], Fault> {
        let length = self.quantity()?;
        self.take(length as usize)
    }
}

fn read_track(bytes: &[u8]) -> (Track, Option<Fault>) {
    let (mut track, mut cursor, mut running, mut fault) = (Track::default(), Cursor(bytes), None, None);
    let mut read_events = || -> Result<(), Fault> {
        while !cursor.0.is_empty() {
            track.ticks += u64::from(cursor.quantity()?);
            let status = match *cursor.0.first().ok_or(CUT_OFF)? {
                0x80.. => cursor.take(1)?[0],
                _ => running.ok_or(DAMAGED)?,
            };
            match status {
                0xFF => match (cursor.take(1)?[0], cursor.counted()?) {
                    (0x2F, _) => return Ok(()),
                    (0x51, tempo @ [_, _, _]) if number(tempo) > 0 => {
                        track.events.push((track.ticks, Event::Tempo(number(tempo))))
                    }
                    (0x51, _) => fault = Some("has an impossible tempo"),
                    _ => {}
                },
                0xF0 | 0xF7 => _ = cursor.counted()?,
                0xF1.. => {
                    cursor.take(if status == 0xF2 {
                        2
                    } else {
                        usize::from(matches!(status, 0xF1 | 0xF3))
                    })?;
                    fault = Some("has system messages, which do not belong in a file");
                }
                _ => {
                    running = Some(status);
                    let data = cursor.take(if matches!(status, 0xC0..0xE0) { 1 } else { 2 })?;
                    if data.iter().any(|&byte| byte > 127) {
                        fault = Some("has values over 127");
                    }
                    let byte = |index: usize| data.get(index).map_or(0, |&byte| byte.min(127));
                    track.events.push((track.ticks, Event::Channel([status, byte(0), byte(1)])));
                }
            }
        }
        Err("has no end mark")
    };
    let ending = read_events().err();
    (track, ending.or(fault))
}
