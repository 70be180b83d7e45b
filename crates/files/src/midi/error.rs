//! What can be wrong with a MIDI file: errors, which refuse it, and warnings, with which it plays.

use sproing_host::{DrumNotes, FILE_PORTS};

use crate::other_kind::OtherKind;
use crate::plural::count;
use crate::size_limit::TooLarge;

/// Why a MIDI file cannot be played at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MidiError {
    /// It is over [`MAX_BYTES`](crate::MAX_BYTES).
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// It has no bytes.
    #[error("it is empty: it has no MThd header")]
    Empty,
    /// It is of no kind that is known.
    #[error("it is not a MIDI file: it has no MThd header")]
    NoHeader,
    /// It is of this other kind, such as "a WAV file".
    #[error("it is {0}, not a MIDI file")]
    OtherKind(OtherKind),
    /// It ends inside its header.
    #[error("its MIDI header is cut off")]
    HeaderCutOff,
    /// Its header states this format.
    #[error("it is a MIDI file of format {0}; only 0, 1 and 2 exist")]
    UnknownFormat(u16),
    /// Its header counts tracks, and none follows.
    #[error("its tracks are missing")]
    NoTracks,
    /// Its ticks have no length.
    #[error("its header gives no ticks to a beat")]
    NoTicks,
    /// It is over [`MAX_SECONDS`](super::MAX_SECONDS).
    #[error("it lasts {minutes} minutes, and the limit is an hour")]
    TooLong {
        /// Its length, rounded up.
        minutes: u64,
    },
}

/// Something that was damaged or left out in a file that still plays. Its message is a whole sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Warning {
    /// A track is damaged.
    #[error("Track {number} {fault}; all that could be read of it is played.")]
    Track {
        /// Which one, from 1.
        number: usize,
        /// How.
        fault: TrackFault,
    },
    /// The header's count of tracks is wrong.
    #[error("The header counts {stated} tracks, but there are {found}.")]
    TrackCount {
        /// What the header says.
        stated: usize,
        /// What the file holds.
        found: usize,
    },
    /// A file of format 0 has this many tracks.
    #[error("Format 0 should have one track; its {0} are played together.")]
    ExtraTracks(usize),
    /// Its end mark, or some stray message, comes long after the music.
    #[error("The file runs on for {} after its last note. That silence is left out.", count(*.minutes, "minute"))]
    LateEnd {
        /// How much was left out, rounded.
        minutes: usize,
    },
    /// It has this many ports, which is more than can be kept apart.
    #[error("The file has {0} ports. Those after the first {FILE_PORTS} share channels with the others.")]
    TooManyPorts(usize),
    /// It will be silent.
    #[error("The file has no notes.")]
    NoNotes,
    /// Leaving out the drums would leave nothing, so they are kept.
    #[error("All its notes are on channel{}, for drums. They are played as pitches.", channels(*.0))]
    OnlyDrums(DrumNotes),
    /// These drum notes are left out, since their numbers name drums and not pitches.
    #[error("{} left out: {}.", drum_channels_are(*.0), count(.0.count, "note"))]
    DrumsLeftOut(DrumNotes),
}

fn drum_channels_are(drums: DrumNotes) -> String {
    let verb = if drums.channels().count() == 1 { "is" } else { "are" };
    format!("Channel{} {verb} for drums, and {verb}", channels(drums))
}

/// What follows the word "channel", such as " 10" or "s 2 and 10".
fn channels(drums: DrumNotes) -> String {
    let numbers: Vec<String> = drums.channels().map(|channel| channel.to_string()).collect();
    match numbers.split_last() {
        Some((last, others @ [_, ..])) => format!("s {} and {last}", others.join(", ")),
        _ => format!(" {}", numbers.concat()),
    }
}

/// How a track is damaged. Its message follows the track's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TrackFault {
    /// It ends inside an event.
    #[error("is cut off")]
    CutOff,
    /// It has data before any status byte, or a number of over four bytes. The rest is lost.
    #[error("has bytes that mean nothing")]
    Garbled,
    /// It ends between events, with no End of Track.
    #[error("has no end mark")]
    NoEndMark,
    /// Its chunk's length does not lead to the next chunk.
    #[error("states the wrong length")]
    WrongLength,
    /// A tempo is zero, or is not three bytes long. It is skipped.
    #[error("has an impossible tempo")]
    ImpossibleTempo,
    /// It has messages meant for a cable, such as a clock. They are skipped.
    #[error("has system messages, which do not belong in a file")]
    SystemMessages,
    /// A data byte has its top bit set. It is read as 127.
    #[error("has values over 127")]
    ValueTooLarge,
}
