//! What the keyboard lessons show of each voice.

use glam::vec2;

use crate::diagram::layers::{Apparatus, Scope};
use crate::diagram::single_patch::Part;
use crate::diagram::{Ink, Model, Pen, Rect, Track, View};
use crate::format;

/// Draws a voice's masses in `scene` and its wave in `strip`.
pub fn draw(pen: &Pen, scene: Rect, strip: Rect, model: &Model, voice: usize) {
    // The ear follows a fading note far further down than the eye could, so quiet motion is enlarged more.
    let peak = model.tape.peak(Track::Voice(voice), (1.5 / model.pitch_hz(voice)).max(0.01));
    let boost = (0.5 / peak.max(0.004)).sqrt().max(0.9);
    let scope = Scope::of(Track::Voice(voice), Ink::Wave);
    let in_slow_motion = !model.is_blurred(voice);
    Scope { gain: if in_slow_motion { 1.4 } else { 1.2 * boost }, ..scope }.draw(pen, strip, model);

    let depth = model.rest.iter().map(|rest| rest.z.abs()).fold(0.0, f32::max);
    let view = View::around(scene, vec2(1.08 + 0.1 * depth, 0.2 + 0.2 * depth));
    let beads = model.patch.masses.iter().filter(|mass| !mass.fixed).count() as f32;
    let is_lengthwise = Part::Mallet(0).bearing(model).y == 0.0;
    let room = if is_lengthwise { 0.14 } else { (scene.size.y / 2.0 / view.scale).min(0.42) };
    let gain = model.patch.mics[0].gain as f32;
    let magnify = room * gain / model.full_scale * if in_slow_motion { 2.2 } else { 1.6 * boost };
    let radius = (0.3 / beads).clamp(0.034, 0.07);
    Apparatus::for_average(&model.patch, radius).draw(pen, view.magnified(magnify), model, voice);
}

/// How many times faster than real time a voice's time runs.
pub fn speed(model: &Model, voice: usize) -> String {
    let speed = model.snapshot.voices[voice].dilation * model.snapshot.slow_motion;
    format!("×{}", format::number(speed, if speed < 0.1 { 4 } else { 2 }))
}

/// Names the notes that ring, lowest first.
pub fn notes_in_words(model: &Model) -> String {
    let rings =
        |&note: &u8| model.snapshot.voices.iter().any(|voice| voice.ringing && voice.note == Some(note));
    let names: Vec<String> = (0..128).filter(rings).map(format::spoken_note).collect();
    if names.is_empty() { model.state_in_words(false) } else { format!("Ringing: {}", names.join(", ")) }
}
