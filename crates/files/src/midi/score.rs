//! Decides which of a file's messages to play, and turns them into the engine's commands.

use sproing_host::{Performer, Score};

use super::chunks;
use super::error::{MidiError, Warning};
use super::message::Message;
use super::timing::Timeline;
use crate::size_limit::check_size;

/// The longest that a file, a render or a recording may be.
pub const MAX_SECONDS: f64 = 3600.0;
/// So that a file of exactly an hour is not refused for the rounding of its ticks.
const ROUNDING_SECONDS: f64 = 1e-6;
/// Channel 10, as people count.
const DRUM_CHANNEL: u8 = 9;
/// By this long after a file's end, its last notes are gone.
const RELEASE_SECONDS: f64 = 1.5;
const MOST_DAMAGE_WARNINGS: usize = 5;
const CHANNELS: usize = 16;
const NOTES: usize = 128;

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
    warnings.extend(leave_out_drums(&mut timeline.messages));
    drop_early_releases(&mut timeline.messages);
    Ok(Reading { score: perform(&timeline), warnings })
}

/// Removes the drum channel unless it has all the notes, and says what there is to know about the notes.
fn leave_out_drums(messages: &mut Vec<(f64, Message)>) -> Option<Warning> {
    let starts = || messages.iter().filter(|(_, message)| message.starts_note());
    let notes = starts().count();
    let drums = starts().filter(|(_, message)| message.channel() == DRUM_CHANNEL).count();
    if notes == 0 {
        Some(Warning::NoNotes)
    } else if drums == notes {
        Some(Warning::OnlyDrums)
    } else if drums > 0 {
        messages.retain(|(_, message)| message.channel() != DRUM_CHANNEL);
        Some(Warning::DrumsLeftOut(drums))
    } else {
        None
    }
}

/// The state of one note of one channel, at some point in the file.
#[derive(Clone, Copy, Default)]
struct Key {
    /// How many notes have started on it and not been released.
    sounding: usize,
    starts_to_come: usize,
    releases_to_come: usize,
}

/// Where a note starts before the last one on its key has ended, the earlier note's release must not end it.
///
/// Such a release is dropped only if a later one is left over to end the note. Otherwise a file that starts a note
/// twice and releases it once would hold it for ever.
fn drop_early_releases(messages: &mut Vec<(f64, Message)>) {
    let mut keys = vec![[Key::default(); NOTES]; CHANNELS];
    for (_, message) in messages.iter() {
        match key_of(&mut keys, *message) {
            Some(key) if message.starts_note() => key.starts_to_come += 1,
            Some(key) => key.releases_to_come += 1,
            None => {}
        }
    }
    messages.retain(|(_, message)| {
        let Some(key) = key_of(&mut keys, *message) else { return true };
        if message.starts_note() {
            key.starts_to_come -= 1;
            key.sounding += 1;
            return true;
        }
        key.releases_to_come -= 1;
        key.sounding = key.sounding.saturating_sub(1);
        let is_early = key.sounding > 0 && key.releases_to_come > key.starts_to_come;
        !is_early
    });
}

fn key_of(keys: &mut [[Key; NOTES]], message: Message) -> Option<&mut Key> {
    Some(&mut keys[usize::from(message.channel())][usize::from(message.note()?)])
}

fn perform(timeline: &Timeline) -> Score {
    const PORT: u32 = 0;
    let mut performer = Performer::default();
    let mut events = Vec::new();
    let mut record = |performer: &mut Performer, seconds: f64| {
        for command in performer.commands() {
            events.push((seconds, command));
        }
    };
    for (seconds, message) in &timeline.messages {
        performer.midi(PORT, message.bytes());
        record(&mut performer, *seconds);
    }
    performer.end_all_notes();
    record(&mut performer, timeline.seconds);
    // Whoever plays next must not inherit the file's wheels.
    performer.unplug(PORT);
    record(&mut performer, timeline.seconds + RELEASE_SECONDS);
    Score { events, seconds: timeline.seconds }
}
