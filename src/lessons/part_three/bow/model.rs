//! The bowed string as the reader has set it.

use std::ops::RangeInclusive;

use sproing_core::analysis::played_masses;
use sproing_core::{Exciter, Patch, Signal, Target, presets};

use crate::lessons::part_three::string::{listen_at_bridge, play_at};

/// In percent of the way from the bridge.
pub const POSITIONS: RangeInclusive<usize> = 4..=15;
/// The grip at no pressure and at full pressure, in newtons. Between them it grows by equal ratios.
const GRIPS: [f64; 2] = [0.005, 1.5];

#[derive(Clone, Copy, PartialEq)]
pub struct Bowed {
    /// Both in percent.
    pub position: f64,
    pub pressure: f64,
    pub has_body: bool,
    pub has_vibrato: bool,
    /// Whether the preset's own player has the bow, and chooses its pressure.
    pub has_violinist: bool,
}

impl Default for Bowed {
    fn default() -> Self {
        Self { position: 12.0, pressure: 40.0, has_body: false, has_vibrato: false, has_violinist: false }
    }
}

impl Bowed {
    pub const VIOLIN: Self =
        Self { position: 12.0, pressure: 40.0, has_body: true, has_vibrato: true, has_violinist: true };

    pub fn grip_newtons(&self) -> f64 {
        GRIPS[0] * (GRIPS[1] / GRIPS[0]).powf(self.pressure / 100.0)
    }

    pub fn patch(&self) -> Patch {
        let mut patch = presets::named("violin").unwrap_or_else(|| Patch::new(""));
        play_at(&mut patch, self.position as f32 / 100.0);
        let is_vibrato = |from: &Signal, to: Target| matches!(from, Signal::Lfo(_)) && to == Target::Pitch;
        patch.routes.retain(|route| {
            if is_vibrato(&route.from, route.to) {
                self.has_vibrato
            } else {
                self.has_violinist || route.from == Signal::Key
            }
        });
        if !self.has_violinist
            && let Exciter::Bow(bow) = &mut patch.exciters[0]
        {
            bow.pressure = 1.0;
            bow.grip = Some(self.grip_newtons());
            bow.noise = 0.0;
        }
        if !self.has_body {
            take_body_away(&mut patch);
        }
        patch
    }
}

fn take_body_away(patch: &mut Patch) {
    // The string's masses and springs come first, and it has one more mass than springs.
    let masses = played_masses(patch).iter().filter(|&&is_played| is_played).count();
    patch.masses.truncate(masses);
    patch.springs.truncate(masses - 1);
    patch.body = None;
    patch.room = None;
    patch.routes.retain(|route| route.to != Target::Gain);
    listen_at_bridge(patch, 0.6);
}
