//! What the two maps of the board show: a mode and the present motion, or the trials of the bridge.

use sproing_core::builders::Soundboard;
use sproing_core::sources::clavichord::BridgeTrial;

use super::maps::Map;
use super::model::{BuiltBoard, Comparison, PLACES, places};
use crate::diagram::{Ink, Model, Pen, Rect};
use crate::format;

pub struct MapContent {
    title: String,
    /// For values above zero and below.
    inks: [Ink; 2],
    /// From -1 to 1, in the order of [`places`].
    values: Vec<f32>,
    circles_the_best: bool,
}

impl MapContent {
    /// `number` counts from 1.
    pub fn mode(built: &BuiltBoard, number: usize) -> Self {
        let (hz, lifts) = built.mode(number);
        let shape: Vec<f32> =
            places().map(|place| lifts.get(built.mass_at(place)).copied().unwrap_or(0.0)).collect();
        // Of two peaks that are all but equal the first wins, so that rounding cannot flip the colours.
        let mut peak: f32 = 0.0;
        for &lift in &shape {
            if lift.abs() > peak.abs() + 1e-3 {
                peak = lift;
            }
        }
        Self {
            title: format!("Mode {number}: {}", format::hertz(hz)),
            inks: [Ink::Wave, Ink::OtherWave],
            values: shape.iter().map(|lift| lift / peak).collect(),
            circles_the_best: false,
        }
    }

    /// `widest` is the greatest displacement of the board since it was at rest.
    pub fn motion(model: &Model, built: &BuiltBoard, widest: f32) -> Self {
        let swing = |place| {
            let lifts = model.displacements(0, built.mass_at(place)).map(|moved| moved.y);
            if model.is_blurred(0) {
                lifts.clone().fold(f32::MIN, f32::max) - lifts.fold(f32::MAX, f32::min)
            } else {
                lifts.sum()
            }
        };
        let swings: Vec<f32> = places().map(swing).collect();
        // A blur shrinks more slowly than its swing, so that its shape can be seen.
        let now = if model.is_blurred(0) { swings.iter().copied().fold(1e-12, f32::max) } else { widest };
        let full = (1.5 * widest * now).sqrt();
        Self {
            title: "Moving now".into(),
            inks: [Ink::Loss, Ink::Spring],
            values: swings.iter().map(|swing| swing / full).collect(),
            circles_the_best: false,
        }
    }

    /// Loudness and sustain. Each title has the value at the `bridge`, once all the trials are in.
    pub fn comparison(comparison: &Comparison, bridge: [u8; 2]) -> [Self; 2] {
        let content = |name: &str, ink: Ink, decimals: u32, unit: &str, measure: fn(&BridgeTrial) -> f32| {
            let title = match (comparison.next_row(), comparison.at(bridge)) {
                (None, Some(trial)) => format!("{name}: {}", format::amount(measure(&trial), decimals, unit)),
                _ => format!("{name}: {}% done", 100 * comparison.trials.len() / PLACES),
            };
            let measures = comparison.trials.iter().map(measure);
            let least = measures.clone().fold(f32::MAX, f32::min);
            let most = measures.clone().fold(f32::MIN, f32::max);
            let values =
                measures.map(|value| 0.04 + 0.96 * ((value - least) / (most - least)).powi(2)).collect();
            Self { title, inks: [ink; 2], values, circles_the_best: true }
        };
        [
            content("Loudness", Ink::Force, 0, "dB", |trial| trial.level_db),
            content("Sustain", Ink::Wave, 1, "s", |trial| trial.sustain_seconds),
        ]
    }

    pub fn draw(&self, pen: &Pen, rect: Rect, board: Soundboard) -> Map {
        let map = Map::frame(pen, rect, &self.title, self.inks[0], board);
        for (place, &value) in places().zip(&self.values) {
            if self.circles_the_best && value > 0.999 {
                map.circle(pen, place);
            }
        }
        map.fill(pen, &self.values, self.inks, board.bridge);
        map
    }
}
