//! The pad of pressure against position, with a mark for each place that has been heard.

use glam::{Vec2, vec2};

use super::model::{Bowed, POSITIONS};
use super::verdict::Verdict;
use crate::diagram::layers::{Plot, aside, pane, target};
use crate::diagram::{Align, Ink, Pen, Rect};

/// The task asks for a tone this near the bridge, in percent.
const WANTED_POSITION: f32 = 6.5;
pub const PRESSURE_STEP: f64 = 5.0;

#[derive(Default)]
pub struct Pad {
    plot: Option<Plot>,
    /// Each position and pressure, and what it last gave.
    heard: Vec<(Vec2, Verdict)>,
}

pub fn ink_of(verdict: Verdict) -> Ink {
    match verdict {
        Verdict::Whistle => Ink::OtherWave,
        Verdict::Tone => Ink::Wave,
        Verdict::Crunch => Ink::Force,
    }
}

fn place_of(bowed: &Bowed) -> Vec2 {
    vec2(bowed.position as f32, bowed.pressure as f32)
}

impl Pad {
    pub fn note(&mut self, bowed: &Bowed, verdict: Verdict) {
        self.heard.retain(|(place, _)| *place != place_of(bowed));
        self.heard.push((place_of(bowed), verdict));
    }

    pub fn hide(&mut self) {
        self.plot = None;
    }

    pub fn holds(&self, point: Vec2) -> bool {
        self.plot.is_some_and(|plot| plot.rect.holds(point))
    }

    /// The position and the pressure that are nearest to a point.
    pub fn under(&self, point: Vec2) -> Option<[f64; 2]> {
        let plot = self.plot?;
        let share = ((point - plot.rect.corner) / plot.rect.size).clamp(Vec2::ZERO, Vec2::ONE);
        let value = (plot.low + vec2(share.x, 1.0 - share.y) * (plot.high - plot.low)).as_dvec2();
        let position = value.x.round().clamp(*POSITIONS.start() as f64, *POSITIONS.end() as f64);
        Some([position, (PRESSURE_STEP * (value.y / PRESSURE_STEP).round()).clamp(0.0, 100.0)])
    }

    /// Returns where the bow is on it.
    pub fn draw(
        &mut self,
        pen: &Pen,
        rect: Rect,
        bowed: &Bowed,
        verdict: Option<Verdict>,
        shows_target: bool,
    ) -> Vec2 {
        let room = pane(pen, rect, "Pressure", Ink::MalletText);
        let plot = Plot::new(
            room,
            vec2(*POSITIONS.start() as f32 - 0.6, -4.0),
            vec2(*POSITIONS.end() as f32 + 0.6, 104.0),
        );
        self.plot = Some(plot);
        pen.rounded(plot.rect, 5.0, Ink::Card);
        pen.text("Bridge", plot.rect.at(0.0, 1.0) + vec2(0.0, 11.0), Align::Left, Ink::Quiet);
        pen.text("Further", plot.rect.at(1.0, 1.0) + vec2(0.0, 11.0), Align::Right, Ink::Quiet);
        if let Some(verdict) = verdict {
            aside(pen, rect, verdict.name(), ink_of(verdict));
        }
        if shows_target {
            target::mark(pen, &plot, WANTED_POSITION);
        }
        let size = (plot.rect.size.y / 44.0).clamp(2.2, 4.5);
        for &(place, verdict) in &self.heard {
            let (at, ink) = (plot.at(place.x, place.y), ink_of(verdict));
            match verdict {
                Verdict::Tone => pen.disc(at, size, ink),
                Verdict::Whistle => pen.ring(at, 0.85 * size, 1.4, ink),
                Verdict::Crunch => {
                    let strokes = [1.0, -1.0]
                        .map(|way| [at - size * vec2(0.8, 0.8 * way), at + size * vec2(0.8, 0.8 * way)]);
                    pen.lines(strokes.iter().map(|stroke| &stroke[..]), 1.6, ink);
                }
            }
        }
        let at = plot.at(bowed.position as f32, bowed.pressure as f32);
        pen.ring(at, 10.0, 6.0, Ink::MalletText);
        pen.ring(at, 10.0, 3.5, Ink::Mallet);
        at
    }
}
