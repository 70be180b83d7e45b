//! The string, its bridge and its body, as the reader has set them.

use sproing_core::Patch;
use sproing_core::analysis::played_masses;
use sproing_core::builders::{Lute, ReadyBody};

pub const BODIES: [&str; 4] = ["No body", "Guitar", "Violin", "Gourd"];
pub const VIOLIN: usize = 2;
/// With no body, the bridge stands on a block: the guitar's box, made this many times as heavy and as stiff.
const BLOCK_HEAVINESS: f64 = 50.0;

#[derive(Clone, Copy, Default)]
pub struct Bodied {
    pub body: usize,
    pub is_steel: bool,
    pub has_curved_bridge: bool,
}

impl Bodied {
    pub fn patch(&self) -> Patch {
        let body = [ReadyBody::Guitar, ReadyBody::Guitar, ReadyBody::Violin, ReadyBody::Gourd][self.body];
        let mut patch =
            Lute { is_steel: self.is_steel, body, has_curved_bridge: self.has_curved_bridge }.patch();
        if self.body == 0 {
            turn_to_stone(&mut patch);
        }
        patch
    }
}

fn turn_to_stone(patch: &mut Patch) {
    // The body's masses and springs come after the string's.
    let is_played = played_masses(patch);
    let first_mass = is_played.iter().position(|is_played| !is_played).unwrap_or(is_played.len());
    let (string, body) = patch.masses.split_at_mut(first_mass);
    for kilograms in body.iter_mut().filter_map(|mass| mass.mass.as_mut()) {
        *kilograms *= BLOCK_HEAVINESS;
    }
    for spring in
        patch.springs.iter_mut().skip_while(|spring| string.iter().any(|mass| mass.id == spring.from))
    {
        spring.stiffness *= BLOCK_HEAVINESS;
    }
    // A microphone's gain is reckoned against how readily its body moves. This keeps it as sensitive as it was.
    for mic in &mut patch.mics {
        mic.gain /= BLOCK_HEAVINESS;
    }
}
