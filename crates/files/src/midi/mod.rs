//! Turns a Standard MIDI File into a score. Its messages mean what they would from a live keyboard.

mod tracks;

use sproing_host::{Performer, Score};

use self::tracks::{Event, Smf};
use crate::{check_size, count};

pub const MAX_SECONDS: f64 = 3600.0;
/// 120 beats a minute.
const DEFAULT_TEMPO: u32 = 500_000;
/// Channel 10, as people count.
const DRUMS: u8 = 9;
const RELEASE_SECONDS: f64 = 1.5;
const MOST_WARNINGS: usize = 5;

type Timed = (f64, [u8; 3]);

pub struct Reading {
    pub score: Score,
    /// What was damaged or left out.
    pub warnings: Vec<String>,
}

pub fn is_midi(bytes: &[u8]) -> bool {
    tracks::header_offset(bytes).is_some()
}

pub fn read(bytes: &[u8]) -> Result<Reading, String> {
    check_size(bytes.len() as u64)?;
    let mut warnings = Vec::new();
    let smf = tracks::read(bytes, &mut |warning| {
        warnings.extend((warnings.len() < MOST_WARNINGS).then_some(warning))
    })?;
    let (mut messages, seconds) = schedule(&smf)?;
    if seconds > MAX_SECONDS + 1e-6 {
        return Err(format!("it lasts {} minutes, and the limit is an hour", (seconds / 60.0).ceil() as u64));
    }

    let notes = messages.iter().filter(|(_, message)| is_note_on(message)).count();
    let drums =
        messages.iter().filter(|(_, message)| is_note_on(message) && message[0] & 0x0F == DRUMS).count();
    if notes == 0 {
        warnings.push("The file has no notes.".into());
    } else if drums == notes {
        warnings.push("All its notes are on channel 10, for drums. They are played as pitches.".into());
    } else if drums > 0 {
        warnings.push(format!("Channel 10 is for drums, and is left out: {}.", count(drums, "note")));
        messages.retain(|(_, message)| message[0] & 0x0F != DRUMS);
    }
    drop_early_releases(&mut messages);
    Ok(Reading { score: perform(&messages, seconds), warnings })
}

fn is_note_on(message: &[u8; 3]) -> bool {
    message[0] & 0xF0 == 0x90 && message[2] > 0
}

/// Every channel message with its time, in order, and the time at which the last track ends.
fn schedule(smf: &Smf) -> Result<(Vec<Timed>, f64), String> {
    let [high, low] = smf.division.to_be_bytes();
    let is_metrical = high < 0x80;
    if smf.division == 0 || (!is_metrical && low == 0) {
        return Err("its header gives no ticks to a beat".into());
    }
    let frames =
        Some(256.0 - f64::from(high)).map_or(0.0, |rate| if rate == 29.0 { 30.0 / 1.001 } else { rate });
    let tick_seconds = |tempo: u32| match is_metrical {
        true => f64::from(tempo) / 1e6 / f64::from(smf.division),
        false => 1.0 / (frames * f64::from(low)),
    };

    let (mut messages, mut seconds) = (Vec::new(), 0.0);
    for together in smf.tracks.chunks(if smf.is_medley { 1 } else { smf.tracks.len().max(1) }) {
        let mut events: Vec<(u64, Event)> =
            together.iter().flat_map(|track| &track.events).copied().collect();
        events.sort_by_key(|(ticks, _)| *ticks);
        let (mut since, mut pace) = (0, tick_seconds(DEFAULT_TEMPO));
        for (ticks, event) in events {
            let now = seconds + (ticks - since) as f64 * pace;
            match event {
                Event::Channel(message) => messages.push((now, message)),
                Event::Tempo(tempo) => (seconds, since, pace) = (now, ticks, tick_seconds(tempo)),
            }
        }
        seconds += (together.iter().map(|track| track.ticks).max().unwrap_or(0) - since) as f64 * pace;
    }
    Ok((messages, seconds))
}

/// Where a note starts before the last one on its key has ended, that one's release must not end it.
fn drop_early_releases(messages: &mut Vec<Timed>) {
    let key = |message: &[u8; 3]| {
        (message[0] < 0xA0).then(|| usize::from(message[0] & 0x0F) << 7 | usize::from(message[1]))
    };
    // For each key: how many notes are down, and by how many the releases to come outnumber the notes to come.
    let (mut down, mut spare) = (vec![0_i32; 2048], vec![0_i32; 2048]);
    for (_, message) in messages.iter() {
        key(message).into_iter().for_each(|key| spare[key] += if is_note_on(message) { -1 } else { 1 });
    }
    messages.retain(|(_, message)| {
        let Some(key) = key(message) else { return true };
        let change = if is_note_on(message) { 1 } else { -1 };
        (down[key], spare[key]) = ((down[key] + change).max(0), spare[key] + change);
        change > 0 || down[key] == 0 || spare[key] <= 0
    });
}

fn perform(messages: &[Timed], seconds: f64) -> Score {
    let (mut performer, mut events) = (Performer::default(), Vec::new());
    for (time, message) in messages {
        performer.midi(0, &message[..if matches!(message[0], 0xC0..0xE0) { 2 } else { 3 }]);
        events.extend(performer.commands().into_iter().map(|command| (*time, command)));
    }
    performer.end_all_notes();
    events.extend(performer.commands().into_iter().map(|command| (seconds, command)));
    // Whoever plays next must not inherit the file's wheels. By now its last notes are gone.
    performer.unplug(0);
    events.extend(performer.commands().into_iter().map(|command| (seconds + RELEASE_SECONDS, command)));
    Score { events, seconds }
}
