//! Where the harp's strings are, and how they are drawn. The wood is `www/icons/harp.svg`, which lies under the canvas
//! and is fitted to it in the same way. Lengths are in that picture's units.

use std::f32::consts::PI;

use glam::{Vec2, vec2};

use crate::diagram::{Ink, Model, Pen, Rect};

pub const COUNT: usize = 22;
const PICTURE: Vec2 = vec2(1000.0, 800.0);
const FIRST_X: f32 = 235.0;
const SPACING: f32 = 29.0;
const LOWEST_NOTE: u8 = 48;
/// The white keys of an octave, in semitones.
const SCALE: [u8; 7] = [0, 2, 4, 5, 7, 9, 11];
/// How far a firm pluck is drawn to swing.
const WIDEST_SWING: f32 = 24.0;
/// Such a pluck swings by about this share of the patch's full scale.
const FULL_SWING: f32 = 0.25;

pub fn note_of(string: usize) -> u8 {
    LOWEST_NOTE + 12 * (string / 7) as u8 + SCALE[string % 7]
}

/// A sharp is played on the string below it, as a harp's pedals do it. Notes beyond the strings move by octaves.
pub fn string_of(mut note: u8) -> usize {
    while note < LOWEST_NOTE {
        note += 12;
    }
    while note > note_of(COUNT - 1) {
        note -= 12;
    }
    (0..COUNT).rfind(|&string| note_of(string) <= note).unwrap_or(0)
}

#[derive(Default)]
pub struct Strings {
    corner: Vec2,
    scale: f32,
    /// The masses of the simulated string, each with its share of the way along.
    beads: Vec<(usize, f32)>,
}

impl Strings {
    /// The string's top and its foot, on the canvas.
    pub fn ends(&self, string: usize) -> [Vec2; 2] {
        let x = FIRST_X + SPACING * string as f32;
        let neck = 112.0 + 56.0 * (1.0 - (PI * (x - FIRST_X) / 500.0).cos());
        let board = 735.0 - 0.665 * (x - 215.0);
        [neck, board].map(|y| self.corner + self.scale * vec2(x, y))
    }

    /// Which string a point is over, counting on past the ends. It is whole on a string.
    pub fn place_of(&self, point: Vec2) -> f32 {
        ((point.x - self.corner.x) / self.scale - FIRST_X) / SPACING
    }

    pub fn draw(&mut self, pen: &Pen, stage: Rect, model: &Model) {
        self.scale = (stage.size / PICTURE).min_element();
        self.corner = stage.at(0.5, 0.5) - self.scale * PICTURE / 2.0;
        if self.beads.is_empty() {
            self.beads = beads(model);
        }
        let voices = &model.snapshot.voices;
        for string in 0..COUNT {
            let is_on_it =
                |&voice: &usize| voices[voice].ringing && voices[voice].note.map(string_of) == Some(string);
            let loudest = (0..voices.len())
                .filter(is_on_it)
                .max_by(|&a, &b| voices[a].energy.total_cmp(&voices[b].energy));
            self.draw_string(pen, string, model, loudest);
        }
    }

    fn draw_string(&self, pen: &Pen, string: usize, model: &Model, voice: Option<usize>) {
        let ends @ [top, foot] = self.ends(string);
        // Harpists find their way by red Cs and blue Fs.
        let ink = match string % 7 {
            0 => Ink::Force,
            3 => Ink::Mass,
            _ => Ink::Spring,
        };
        let width = (self.scale * (4.0 - 0.1 * string as f32)).max(1.0);
        match voice {
            None => pen.line(&ends, width, ink),
            Some(voice) => {
                let reach =
                    |mass| model.displacements(voice, mass).fold(0.0, |most, moved| moved.y.abs().max(most));
                let reaches: Vec<f32> = self.beads.iter().map(|&(mass, _)| reach(mass)).collect();
                // The ear follows a fading note far further down than the eye could, so quiet motion is enlarged more.
                let full_swing = FULL_SWING * model.full_scale;
                let loudness = if model.is_blurred(voice) {
                    reaches.iter().copied().fold(1e-12, f32::max) / full_swing
                } else {
                    1.0
                };
                let magnify = self.scale * WIDEST_SWING / full_swing / loudness.powf(0.65).max(loudness);
                let point = |along: f32, moved: f32| top.lerp(foot, along) + vec2(magnify * moved, 0.0);
                if model.is_blurred(voice) {
                    let side = |way: f32| {
                        self.beads.iter().zip(&reaches).map(move |(bead, reach)| point(bead.1, way * reach))
                    };
                    pen.shape(&side(1.0).chain(side(-1.0).rev()).collect::<Vec<_>>(), Ink::Wave.faded(0.26));
                }
                let pose = model.sharp_pose(voice);
                let points: Vec<Vec2> =
                    self.beads.iter().map(|&(mass, along)| point(along, pose[mass][1])).collect();
                pen.line(&points, width, ink);
            }
        }
    }
}

/// Every second mass of the string, and both its ends.
fn beads(model: &Model) -> Vec<(usize, f32)> {
    // The string's masses come first, from the bridge to the nut.
    let last = model.mass_named("nut");
    let along = |mass: usize| (model.rest[mass].x - model.rest[0].x) / (model.rest[last].x - model.rest[0].x);
    (0..=last).filter(|&mass| mass % 2 == 0 || mass == last).map(|mass| (mass, along(mass))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_strings_are_the_white_keys_from_c3_to_c6_and_any_note_has_one() {
        assert_eq!([0, 1, 3, 7, 21].map(note_of), [48, 50, 53, 60, 84]);
        assert_eq!([48, 49, 61, 84, 21, 108, 86].map(string_of), [0, 0, 7, 21, 5, 21, 15]);
    }
}
