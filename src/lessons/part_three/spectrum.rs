//! The spectrum of the left channel, over the outline that it had just after the latest blow.

use glam::Vec2;

use super::hearing::Note;
use crate::diagram::layers::{Plot, SPECTRUM_AXES, transform};
use crate::diagram::{Ink, Model, Pen, Track};

#[derive(Default)]
pub struct Spectrum {
    now: Vec<Vec2>,
    /// Empty until the transform has had a whole window of the note.
    at_first: Vec<Vec2>,
    strikes: u32,
    /// The note's age when it was last struck, which may have been while it rang.
    struck_at_seconds: f32,
    /// The pitch of the latest note.
    pub hz: Option<f32>,
}

impl Spectrum {
    pub fn listen(&mut self, model: &Model) {
        self.now = transform::levels(&[model.tape.samples(Track::Left)], model.tape.rate);
        let Some(note) = Note::newest(model) else { return };
        if std::mem::replace(&mut self.strikes, model.snapshot.strikes) != self.strikes
            || note.seconds < self.struck_at_seconds
        {
            self.at_first.clear();
            self.struck_at_seconds = note.seconds;
        }
        self.hz = Some(note.hz);
        if self.at_first.is_empty()
            && note.seconds - self.struck_at_seconds > transform::FRAMES as f32 / model.tape.rate
        {
            self.at_first.clone_from(&self.now);
        }
    }

    /// The mean frequency at first, with each weighted by its amplitude.
    pub fn brightness_hz(&self) -> Option<f32> {
        let amplitudes =
            self.at_first.iter().map(|level| Vec2::new(level.x, 1.0) * 10_f32.powf(level.y / 20.0));
        let sum: Vec2 = amplitudes.sum();
        (sum.y > 0.0).then(|| sum.x / sum.y)
    }

    /// `across` turns a frequency into what runs across the plot.
    pub fn draw(&self, pen: &Pen, plot: &Plot, across: &dyn Fn(f32) -> f32) {
        let is_shown = |level: &&Vec2| (plot.low.x..=plot.high.x).contains(&across(level.x));
        let point = |level: &Vec2| plot.at(across(level.x), level.y);
        let outline = |levels: &[Vec2]| transform::outline(levels.iter().filter(is_shown).map(point));
        pen.line(&outline(&self.at_first), 1.2, Ink::Wave.faded(0.45));
        pen.offer(
            SPECTRUM_AXES,
            plot.rect,
            &mut self.now.iter().filter(is_shown).map(|level| [*level, point(level)]),
        );
        plot.area(pen, &outline(&self.now), plot.low.y, Ink::Wave);
    }
}

/// Marks multiples of the note, with as many labels as there is room for.
pub fn mark_multiples(pen: &Pen, plot: &Plot, step: f32) {
    let every = (34.0 * plot.high.x / step / plot.rect.size.x).ceil() as usize;
    for index in 1..=(plot.high.x / step) as usize {
        let times = index as f32 * step;
        let label = crate::format::number(times, u32::from(times.fract() > 0.0));
        plot.mark(pen, times, &if index % every == 0 { format!("×{label}") } else { String::new() });
    }
}
