use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use crate::diagram::canvas::{Ink, Pen};
use crate::diagram::model::Model;

/// A voice's own clock, which goes round once per simulated second. Slow motion all but stops it, so
/// then a thin hand appears that goes round once per swing.
pub fn clock(pen: &Pen, centre: Vec2, radius: f32, model: &Model, voice: usize) {
    let state = &model.snapshot.voices[voice];
    let at =
        |turns: f32, share: f32| centre + share * radius * vec2((TAU * turns).sin(), -(TAU * turns).cos());
    let width = (radius / 20.0).max(1.2);
    pen.disc(centre, radius, Ink::Card);

    // The wedge is the time that has passed in the last eighth of a real second.
    let turns = state.clock_seconds.fract() as f32;
    if state.ringing {
        let swept =
            (state.dilation * model.snapshot.slow_motion / 8.0).min(state.clock_seconds as f32).min(1.0);
        let wedge: Vec<Vec2> =
            (0..=24).map(|step| at(turns - swept * step as f32 / 24.0, 1.0)).chain([centre]).collect();
        pen.shape(&wedge, Ink::Mass.faded(0.28));
    }
    pen.ring(centre, radius, width, Ink::Spring);
    let hours = if radius > 20.0 { 12 } else { 4 };
    let ticks: Vec<_> =
        (0..hours).map(|hour| [0.78, 0.9].map(|share| at(hour as f32 / hours as f32, share))).collect();
    pen.lines(ticks.iter().map(|tick| &tick[..]), 0.7 * width, Ink::Spring);
    if state.ringing && !model.is_blurred(voice) {
        let swings = (state.clock_seconds * model.own_pitch_hz).fract() as f32;
        pen.line(&[centre, at(swings, 0.85)], 0.7 * width, Ink::Wave);
    }
    pen.line(&[centre, at(turns, 0.72)], 1.4 * width, Ink::Text);
    pen.disc(centre, 1.3 * width, Ink::Text);
}
