//! Which voice a new note takes.

use super::keys::Touch;
use super::voice::Voice;

/// How strongly a voice holds on to what it is doing. Claims are compared field by field, and the least loses.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    plays_another_note: bool,
    /// `None` while it sleeps, unless it is waiting to answer other sounds.
    touch: Option<Touch>,
    /// Later strikes have higher numbers.
    order: u32,
}

/// Picks the voice that already has the `wanted` channel and note, or else the one that will be missed least.
/// Unless `may_wake_one`, it picks only among those that ring.
pub fn choose_voice(voices: &[Voice], may_wake_one: bool, wanted: Option<(u8, u8)>) -> usize {
    let claim = |voice: &Voice| match voice.key {
        Some(key) => Claim {
            plays_another_note: Some((key.channel, key.note)) != wanted,
            touch: (voice.awake || voice.is_held_silently()).then_some(key.touch),
            order: key.order,
        },
        None => Claim { plays_another_note: true, touch: voice.awake.then_some(Touch::Released), order: 0 },
    };
    let candidates = (0..voices.len()).filter(|&index| may_wake_one || voices[index].will_ring());
    candidates.min_by_key(|&index| claim(&voices[index])).unwrap_or(0)
}
