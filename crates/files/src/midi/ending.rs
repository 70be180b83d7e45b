//! Finds where the music ends. Some programs put a track's end mark, or a stray message, long after its last note.

use std::collections::HashSet;

use super::message::TimedMessage;

/// A file that ends within this time of its last note is taken at its word. Real files have tails of over a minute.
const LONGEST_BELIEVED_TAIL_SECONDS: f64 = 120.0;
/// Otherwise a note that is never released is given this long.
const OPEN_NOTE_SECONDS: f64 = 4.0;

/// The time at which to end some messages that run from `start` to `marked_end`.
pub fn true_end(messages: &[TimedMessage], start: f64, marked_end: f64) -> f64 {
    let mut keys_down = HashSet::new();
    let mut last_note = start;
    let mut last_strike = start;
    for timed in messages {
        let Some(key) = timed.key() else { continue };
        if timed.message.starts_note() {
            keys_down.insert(key);
            last_strike = timed.seconds;
            last_note = timed.seconds;
        } else if keys_down.remove(&key) {
            last_note = timed.seconds;
        }
    }
    let latest = last_note + LONGEST_BELIEVED_TAIL_SECONDS;
    if marked_end <= latest {
        return marked_end;
    }

    let last_pedal = messages.iter().rfind(|timed| timed.message.moves_pedal() && timed.seconds <= latest);
    let end = last_note.max(last_pedal.map_or(start, |timed| timed.seconds));
    if keys_down.is_empty() { end } else { end.max(last_strike + OPEN_NOTE_SECONDS) }
}
