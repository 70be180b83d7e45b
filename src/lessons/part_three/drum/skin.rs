//! Draws a drum from above.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::model::RINGS;
use super::sand::height_at;
use crate::diagram::layers::mallet_at;
use crate::diagram::{Ink, Pen, Rect};

/// The skin is tinted in this many rings of this many patches, each in one of so many shades either way.
const BANDS: usize = 18;
const SECTORS: usize = 60;
const SHADES: usize = 7;

#[derive(Clone, Copy, Default)]
pub struct Skin {
    middle: Vec2,
    radius: f32,
}

impl Skin {
    pub fn within(scene: Rect) -> Self {
        Self { middle: scene.at(0.5, 0.5), radius: 0.43 * scene.size.min_element() }
    }

    fn at(&self, place: Vec2) -> Vec2 {
        self.middle + self.radius * place
    }

    /// The ring that is nearest to a point on the skin.
    pub fn ring_under(&self, point: Vec2) -> usize {
        ((point.distance(self.middle) / self.radius * (RINGS + 1) as f32).round() as usize).clamp(1, RINGS)
    }

    pub fn holds(&self, point: Vec2) -> bool {
        point.distance(self.middle) < self.radius
    }

    /// A kettle shows as a copper rim with a ring of bolts.
    pub fn draw_shell(&self, pen: &Pen, has_kettle: bool) {
        let (rim, ink) = if has_kettle { (1.11, Ink::Net) } else { (1.06, Ink::Spring) };
        pen.disc(self.middle, rim * self.radius, ink.faded(0.55));
        for bolt in 0..8 {
            pen.disc(
                self.at(rim * Vec2::from_angle(TAU * (bolt as f32 + 0.5) / 8.0)),
                0.04 * self.radius,
                Ink::Spring,
            );
        }
        pen.disc(self.middle, self.radius, Ink::Pane);
        pen.ring(self.middle, self.radius, 2.0, Ink::Spring);
    }

    /// Tints what is up in one colour and what is down in another, fully at `swing` metres.
    pub fn draw_motion(&self, pen: &Pen, pose: &[[f32; 3]], swing: f32) {
        let place =
            |band: f32, sector: f32| band / BANDS as f32 * Vec2::from_angle(TAU * sector / SECTORS as f32);
        let mut patches = vec![Vec::new(); 2 * SHADES + 1];
        for (band, sector) in
            (0..BANDS * SECTORS).map(|index| ((index / SECTORS) as f32, (index % SECTORS) as f32))
        {
            let height = (height_at(pose, place(band + 0.5, sector + 0.5)) / swing).clamp(-1.0, 1.0);
            let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]
                .map(|[out, round]| self.at(place(band + out, sector + round)));
            patches[((height + 1.0) * SHADES as f32).round() as usize].push(corners);
        }
        for (shade, patches) in patches.iter().enumerate().filter(|&(shade, _)| shade != SHADES) {
            let ink = if shade > SHADES { Ink::Mass } else { Ink::Force };
            pen.cover(patches, ink.faded(0.65 * shade.abs_diff(SHADES) as f32 / SHADES as f32));
        }
    }

    pub fn draw_sand(&self, pen: &Pen, grains: &[Vec2]) {
        let size = (self.radius / 110.0).clamp(1.0, 2.0);
        let specks: Vec<[Vec2; 2]> =
            grains.iter().map(|&grain| [self.at(grain), self.at(grain) + vec2(size, 0.0)]).collect();
        pen.lines(specks.iter().map(|speck| &speck[..]), size, Ink::Text);
    }

    /// Returns where the mallet is.
    pub fn draw_mallet(&self, pen: &Pen, ring: usize, is_shown: bool) -> Vec2 {
        let at = self.at(vec2(ring as f32 / (RINGS + 1) as f32, 0.0));
        if is_shown {
            mallet_at(pen, at, vec2(-1.0, 0.6), (self.radius / 14.0).clamp(7.0, 14.0));
        }
        at
    }
}
