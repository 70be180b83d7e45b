//! Pairs each release with its note, where notes on one key overlap.
//!
//! A file often starts a note just before it releases the last one on that key. That release belongs to the earlier
//! note, which the new one has already replaced, so it is dropped. But files also start a note twice and release it
//! once, and that release must be kept. The two are told apart only by what lies near, so that a stray message
//! elsewhere in the file changes nothing here.

use std::collections::HashMap;

use super::message::{Key, TimedMessage};

/// A release that follows a start this closely, while an older note sounds, is the older note's.
const HANDOVER_SECONDS: f64 = 0.03;
/// A key that is left alone for this long starts a new phrase, whose releases do not count for the last one.
const PHRASE_GAP_SECONDS: f64 = 4.0;

pub fn drop_early_releases(messages: &mut Vec<TimedMessage>) {
    let mut has_spare_release = spare_releases(messages).into_iter();
    // When each note that sounds on a key was started, the oldest first.
    let mut sounding: HashMap<Key, Vec<f64>> = HashMap::new();
    messages.retain(|timed| {
        let has_spare_release = has_spare_release.next() == Some(true);
        let Some(key) = timed.key() else { return true };
        let starts = sounding.entry(key).or_default();
        if timed.message.starts_note() {
            starts.push(timed.seconds);
            return true;
        }
        let is_just_now = |start: f64| timed.seconds - start <= HANDOVER_SECONDS;
        let is_early = match starts[..] {
            [.., older, newest] => has_spare_release || (is_just_now(newest) && !is_just_now(older)),
            _ => false,
        };
        if is_early {
            // Only how many sound matters, and when the newest began.
            starts.remove(starts.len() - 2);
        } else {
            starts.clear();
        }
        !is_early
    });
}

/// For each message, whether its phrase has a later release on its key that no later start accounts for.
fn spare_releases(messages: &[TimedMessage]) -> Vec<bool> {
    #[derive(Default)]
    struct Later {
        spare: usize,
        /// When the next message on the key comes, if it is a start.
        next_start: Option<f64>,
    }
    let mut keys: HashMap<Key, Later> = HashMap::new();
    let mut has_spare = vec![false; messages.len()];
    for (index, timed) in messages.iter().enumerate().rev() {
        let Some(key) = timed.key() else { continue };
        let later = keys.entry(key).or_default();
        if later.next_start.is_some_and(|start| start - timed.seconds > PHRASE_GAP_SECONDS) {
            later.spare = 0;
        }
        has_spare[index] = later.spare > 0;
        *later = if timed.message.starts_note() {
            Later { spare: later.spare.saturating_sub(1), next_start: Some(timed.seconds) }
        } else {
            Later { spare: later.spare + 1, next_start: None }
        };
    }
    has_spare
}
