//! The meters under the board: the pitch, the load, the wave and the spectrum.

use std::rc::Rc;

use leptos::prelude::*;
use web_sys::HtmlCanvasElement;

use super::{scope, spectrum};
use crate::browser::dom;
use crate::diagram::layers::pane;
use crate::diagram::{BLUR_HZ, Ink, Surface, Track};
use crate::format;
use crate::workbench::state::{Compiler, Messages, Song, Sound, for_page_lifetime};

/// A note's pitch is announced while the note is younger than this.
const NEW_NOTE_SECONDS: f64 = 0.2;
/// The scope's time scale suits this pitch while the patch has none.
const FALLBACK_HZ: f32 = 220.0;
/// The scope's share of the width. The spectrum has the rest.
const SCOPE_SHARE: f32 = 0.42;

/// Where the spectrum has the note's multiples, in pixels from the left of the canvas.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Ruler {
    pub note: f64,
    pub per_octave: f64,
    pub end: f64,
}

pub struct Meters {
    messages: &'static Messages,
    compiler: &'static Compiler,
    sound: &'static Sound,
    song: &'static Song,
    surface: Rc<Surface>,
    pitch: RwSignal<String>,
    load_percent: RwSignal<u32>,
    ruler: RwSignal<Ruler>,
}

impl Meters {
    pub fn start(
        surface: Rc<Surface>,
        messages: &'static Messages,
        compiler: &'static Compiler,
        sound: &'static Sound,
        song: &'static Song,
    ) -> &'static Self {
        let pitch = RwSignal::default();
        let load_percent = RwSignal::default();
        for_page_lifetime(Self {
            messages,
            compiler,
            sound,
            song,
            surface,
            pitch,
            load_percent,
            ruler: RwSignal::default(),
        })
    }

    pub fn canvas(&self) -> &HtmlCanvasElement {
        &self.surface.canvas
    }

    pub fn pitch(&self) -> ReadSignal<String> {
        self.pitch.read_only()
    }

    /// How much of the audio thread is in use.
    pub fn load_percent(&self) -> ReadSignal<u32> {
        self.load_percent.read_only()
    }

    pub fn ruler(&self) -> ReadSignal<Ruler> {
        self.ruler.read_only()
    }

    pub fn start_painting(&'static self) {
        self.surface.in_view.set(true);
        self.surface.start(|_| {
            let hz = self.update_readouts();
            self.paint(hz.unwrap_or(FALLBACK_HZ));
            // The board asks for each frame, so this never does.
            false
        });
    }

    pub fn redraw(&self) {
        self.surface.request_frame();
    }

    /// Returns the pitch of what rings, or else that of the patch at its own speed.
    fn update_readouts(&self) -> Option<f32> {
        let snapshot = self.sound.snapshot();
        let Some(voice) = snapshot.voices.get(snapshot.newest).filter(|voice| voice.ringing) else {
            let hz = self.compiler.compiled().map(|compiled| compiled.program.pitch_hz() as f32);
            self.show_pitch(hz);
            dom::show(self.load_percent, 0);
            return hz;
        };
        let hz = self.sound.single_mode_hz().unwrap_or(voice.pitch_hz);
        self.show_pitch(Some(hz));
        dom::show(self.load_percent, (100.0 * snapshot.load).ceil() as u32);
        if voice.clock_seconds < NEW_NOTE_SECONDS && !snapshot.gripped && !self.song.is_playing() {
            self.messages.announce(format::ringing_at(hz));
        }
        Some(hz)
    }

    fn show_pitch(&self, hz: Option<f32>) {
        let is_heard = self.sound.single_mode_hz().is_some()
            || self.compiler.compiled().is_some_and(|compiled| compiled.is_pitched);
        dom::show(self.pitch, hz.filter(|_| is_heard).map_or("none".into(), describe_pitch));
    }

    fn paint(&self, hz: f32) {
        let snapshot = self.sound.snapshot();
        let tape = self.sound.tape();
        self.surface.paint(|pen, bounds| {
            // A fast wave is drawn from the same phase in each frame, so that it stands still.
            let is_fast = hz * snapshot.slow_motion > BLUR_HZ;
            let delay_frames = if is_fast { tape.trigger(Track::Voice(snapshot.newest), hz) } else { 0.0 };
            let (left, right) = bounds.beside(SCOPE_SHARE);
            let scope_bounds = pane(pen, left, "Wave", Ink::Wave).inset(0.0, -6.0, 0.0, 0.0);
            scope::draw(pen, scope_bounds, &tape, hz, delay_frames);
            let spectrum_bounds = pane(pen, right, "Spectrum", Ink::Wave).inset(0.0, -8.0, 0.0, 0.0);
            let plot = spectrum::draw(pen, spectrum_bounds, &tape);
            let per_octave = plot.rect.size.x / (plot.high.x - plot.low.x);
            let note = plot.rect.corner.x + per_octave * (hz.log2() - plot.low.x);
            dom::show(
                self.ruler,
                Ruler {
                    note: note.into(),
                    per_octave: per_octave.into(),
                    end: plot.rect.at(1.0, 0.0).x.into(),
                },
            );
        });
    }
}

fn describe_pitch(hz: f32) -> String {
    let note = format::nearest_note(hz).map(format::note_name).unwrap_or_default();
    format!("{} {note}", format::hertz(hz))
}
