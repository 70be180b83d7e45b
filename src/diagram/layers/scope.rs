//! A wave, drawn standing still.

use glam::vec2;

use super::plot::{Plot, pane};
use crate::diagram::canvas::{Ink, Pen, Rect};
use crate::diagram::model::Model;
use crate::diagram::tape::Track;

/// The stretch of full-speed time across a scope.
const SECONDS: f32 = 0.018;
/// The sample value that reaches the edge.
const RANGE: f32 = 0.6;

#[derive(Clone, Copy)]
pub struct Scope {
    pub track: Track,
    pub ink: Ink,
    /// The voice whose swing holds the picture still.
    pub voice: usize,
    pub gain: f32,
    /// The partial to hold still, if not that voice's pitch.
    pub pitch_hz: Option<f32>,
}

/// The left channel in a titled pane.
pub fn scope(pen: &Pen, rect: Rect, model: &Model) {
    Scope::of(Track::Left, Ink::Wave).titled(pen, rect, "Wave", model);
}

impl Scope {
    pub fn of(track: Track, ink: Ink) -> Self {
        Self {
            track,
            ink,
            voice: if let Track::Voice(voice) = track { voice } else { 0 },
            gain: 1.0,
            pitch_hz: None,
        }
    }

    pub fn titled(self, pen: &Pen, rect: Rect, title: &str, model: &Model) {
        self.draw(pen, Self::room(pen, rect, title, self.ink), model);
    }

    /// Draws a scope's pane and its time axis, and returns the room for the wave.
    pub fn room(pen: &Pen, rect: Rect, title: &str, ink: Ink) -> Rect {
        let plot = Plot::new(pane(pen, rect, title, ink), vec2(0.0, -1.0), vec2(1000.0 * SECONDS, 1.0));
        plot.axis(pen, 5.0, "ms");
        plot.rect
    }

    /// How many frames old the newest sample shown is. Slow swings are not held still: they scroll.
    pub fn delay(self, model: &Model) -> f32 {
        let by = if model.snapshot.voices.len() > 1 { Track::Voice(self.voice) } else { self.track };
        if model.is_blurred(self.voice) {
            model.tape.trigger(by, self.pitch_hz.unwrap_or(model.pitch_hz(self.voice)))
        } else {
            0.0
        }
    }

    pub fn draw(self, pen: &Pen, rect: Rect, model: &Model) {
        pen.line(&[rect.at(0.0, 0.5), rect.at(1.0, 0.5)], 1.0, Ink::Rule);
        let delay = self.delay(model);
        let frames = SECONDS * model.tape.rate;
        // A high note needs more points than pixels, or it would be drawn as a lower one.
        let points =
            (rect.size.x / 2.5).max(10.0 * SECONDS * model.pitch_hz(self.voice)).min(frames) as usize;
        let measure = |share: f32| {
            let value = model.tape.at(self.track, delay + (1.0 - share) * frames);
            let height = (self.gain * value / RANGE).clamp(-1.0, 1.0) * rect.size.y / 2.0;
            [vec2(1000.0 * SECONDS * share, value), rect.at(share, 0.5) - vec2(0.0, height)]
        };
        let name = match self.track {
            Track::Left => "Wave (of full scale)",
            Track::Right => "Right wave (of full scale)",
            Track::Voice(_) => "Voice’s wave (of full scale)",
        };
        pen.offer(
            ["Time (ms)", name],
            rect,
            &mut (0..=frames as usize).map(|frame| measure(frame as f32 / frames)),
        );

        let point = |step: usize| measure(step as f32 / points as f32)[1];
        let width = if rect.size.y < 40.0 { 1.5 } else { 2.0 };
        if model.snapshot.voices[self.voice].ringing {
            pen.line(&(0..=points).map(point).collect::<Vec<_>>(), width, self.ink);
        } else {
            pen.line(&[point(0), point(points)], width, self.ink.faded(0.45));
        }
    }
}
