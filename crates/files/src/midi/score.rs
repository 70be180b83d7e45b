//! Decides which of a file's messages to play, and turns them into the engine's commands.

use sproing_host::{DrumNotes, FILE_PORTS, Performer, Score};

use super::chunks;
use super::error::{MidiError, Warning};
use super::message::SYSTEM_EXCLUSIVE;
use super::pairing::drop_early_releases;
use super::timing::Timeline;
use crate::size_limit::check_size;

/// The longest that a file, a render or a recording may be.
pub const MAX_SECONDS: f64 = 3600.0;
/// So that a file of exactly an hour is not refused for the rounding of its ticks.
const ROUNDING_SECONDS: f64 = 1e-6;
const MOST_DAMAGE_WARNINGS: usize = 5;

/// A MIDI file that can be played.
#[derive(Debug)]
pub struct Reading {
    /// What to play.
    pub score: Score,
    /// What was damaged or left out.
    pub warnings: Vec<Warning>,
}

/// Reads a Standard MIDI File of format 0, 1 or 2. A damaged one plays as far as it can, with warnings.
pub fn read(bytes: &[u8]) -> Result<Reading, MidiError> {
    check_size(bytes.len() as u64)?;
    let mut warnings = Vec::new();
    let file = chunks::read(bytes, &mut warnings)?;
    warnings.truncate(MOST_DAMAGE_WARNINGS);

    let mut timeline = Timeline::of(&file)?;
    if timeline.seconds > MAX_SECONDS + ROUNDING_SECONDS {
        return Err(MidiError::TooLong { minutes: (timeline.seconds / 60.0).ceil() as u64 });
    }
    if timeline.seconds_cut > 0.0 {
        warnings.push(Warning::LateEnd { minutes: (timeline.seconds_cut / 60.0).round().max(1.0) as usize });
    }
    if timeline.ports() > FILE_PORTS.into() {
        warnings.push(Warning::TooManyPorts(timeline.ports()));
    }
    drop_early_releases(&mut timeline.messages);

    let (mut score, drums) = perform(&timeline, false);
    match (score.notes(), drums.count) {
        (0, 0) => warnings.push(Warning::NoNotes),
        (0, _) => {
            (score, _) = perform(&timeline, true);
            warnings.push(Warning::OnlyDrums(drums));
        }
        (_, 0) => {}
        _ => warnings.push(Warning::DrumsLeftOut(drums)),
    }
    Ok(Reading { score, warnings })
}

/// Plays each port on a performer of its own. Returns the score, and the notes that were for drums.
fn perform(timeline: &Timeline, plays_drums: bool) -> (Score, DrumNotes) {
    let ports = timeline.ports().min(FILE_PORTS.into());
    let mut performers: Vec<Performer> =
        (0..ports).map(|port| Performer::for_file(port, plays_drums)).collect();
    let mut events = Vec::new();
    let mut record = |performer: &mut Performer, seconds: f64| {
        events.extend(performer.commands().into_iter().map(|command| (seconds, command)));
    };
    for timed in &timeline.messages {
        let performer = &mut performers[timed.port % ports];
        match timed.message.bytes() {
            [SYSTEM_EXCLUSIVE, data @ ..] => performer.system_exclusive(timed.port as u32, data),
            bytes => performer.midi(timed.port as u32, bytes),
        }
        record(performer, timed.seconds);
    }
    let mut drums = DrumNotes::default();
    for performer in &mut performers {
        performer.end_all_notes();
        record(performer, timeline.seconds);
        drums = drums.and(performer.drum_notes());
    }
    (Score { events, seconds: timeline.seconds }, drums)
}
