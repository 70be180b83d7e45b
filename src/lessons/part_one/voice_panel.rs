//! What the keyboard lessons show of each voice.

use glam::vec2;

use crate::diagram::layers::{Apparatus, Scope};
use crate::diagram::{Ink, Model, Pen, Rect, Track, View};
use crate::format;

/// The ear follows a fading note far further down than the eye could, so quiet motion is enlarged by this much more.
fn boost(model: &Model, voice: usize) -> f32 {
    let peak = model.tape.peak(Track::Voice(voice), (1.5 / model.pitch_hz(voice)).max(0.01));
    (0.5 / peak.max(0.004)).sqrt().max(0.9)
}

pub fn draw_wave(pen: &Pen, strip: Rect, model: &Model, voice: usize) {
    let gain = if model.is_blurred(voice) { 1.2 * boost(model, voice) } else { 1.4 };
    Scope { gain, ..Scope::of(Track::Voice(voice), Ink::Wave) }.draw(pen, strip, model);
}

/// For a voice that is a string of a few beads.
pub fn draw_beads(pen: &Pen, scene: Rect, model: &Model, voice: usize) {
    let view = View::around(scene, vec2(1.08, 0.2));
    let beads = model.patch.masses.iter().filter(|mass| !mass.fixed).count() as f32;
    let room = (scene.size.y / 2.0 / view.scale).min(0.42);
    let gain = model.patch.mics[0].gain as f32;
    let boost = if model.is_blurred(voice) { 1.6 * boost(model, voice) } else { 2.2 };
    let radius = (0.36 / beads).clamp(0.034, 0.07);
    let view = view.magnified(room * gain / model.full_scale * boost);
    Apparatus::for_average(&model.patch, radius).draw(pen, view, model, voice);
}

/// How many times faster than real time a voice's time runs.
pub fn speed(model: &Model, voice: usize) -> String {
    let speed = model.snapshot.voices[voice].dilation * model.snapshot.slow_motion;
    format!("×{}", format::number(speed, if speed < 0.1 { 4 } else { 2 }))
}
