//! Draws the last few periods of both channels.

use glam::Vec2;

use crate::diagram::{Ink, Pen, Rect, Tape, Track};

const PERIODS: f32 = 4.0;
const MIN_FRAMES: f32 = 32.0;
const MAX_FRAMES: f32 = 6000.0;
const PIXELS_PER_POINT: f32 = 1.5;
/// Anything quieter is enlarged no further.
const MIN_PEAK: f32 = 1e-3;

/// The right edge shows the sound of `delay_frames` ago.
pub fn draw(pen: &Pen, bounds: Rect, tape: &Tape, hz: f32, delay_frames: f32) {
    pen.line(&[bounds.at(0.0, 0.5), bounds.at(1.0, 0.5)], 1.0, Ink::Rule);
    let frames = (PERIODS * tape.rate / hz).clamp(MIN_FRAMES, MAX_FRAMES);
    let seconds = frames / tape.rate;
    let peak = tape.peak(Track::Left, seconds).max(tape.peak(Track::Right, seconds)).max(MIN_PEAK);
    // The height goes as the root of the level, so a fading note shrinks but stays visible.
    let gain = (1.8 / peak).sqrt().min(0.98 / peak);

    let steps = (bounds.size.x / PIXELS_PER_POINT) as usize;
    for (track, paint) in [(Track::Right, Ink::OtherWave.faded(0.55)), (Track::Left, Ink::Wave.faded(1.0))] {
        let point = |step: usize| {
            let across = step as f32 / steps as f32;
            let height = gain * tape.at(track, delay_frames + (1.0 - across) * frames);
            bounds.at(across, 0.5 - height.clamp(-1.0, 1.0) / 2.0)
        };
        let points: Vec<Vec2> = (0..=steps).map(point).collect();
        pen.line(&points, 1.8, paint);
    }
}
