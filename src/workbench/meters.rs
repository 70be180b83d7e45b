//! The scope, the spectrum, the pitch and the load.

use std::f32::consts::TAU;
use std::rc::Rc;

use glam::{Vec2, vec2};
use leptos::prelude::*;

use super::Bench;
use crate::browser::dom;
use crate::diagram::layers::{Plot, pane};
use crate::diagram::{BLUR_HZ, Ink, Pen, Rect, Surface, Tape, Track};
use crate::format;

const FFT_FRAMES: usize = 4096;
const SPECTRUM_HZ: (f32, f32) = (40.0, 16_000.0);
const FLOOR_DB: f32 = -84.0;
const SCOPE_PERIODS: f32 = 4.0;

pub struct Meters {
    pub surface: Rc<Surface>,
    pub pitch: RwSignal<String>,
    /// The share of the audio thread in use, in percent.
    pub load: RwSignal<u32>,
}

impl Meters {
    pub fn new(surface: Rc<Surface>) -> Self {
        Self { surface, pitch: RwSignal::default(), load: RwSignal::default() }
    }
}

impl Bench {
    /// The board asks for each frame, so this never does.
    pub fn paint_meters(&self) -> bool {
        let (snapshot, tape) = (self.sound.snapshot.borrow(), self.sound.tape.borrow());
        let voice = snapshot.voices.get(snapshot.newest).filter(|voice| voice.ringing);
        let hz = voice
            .map(|voice| self.sound.lone_hz.get().unwrap_or(voice.pitch_hz))
            .or(self.compiled().map(|it| it.program.pitch_hz() as f32));
        let note = |hz: f32| format::nearest_note(hz).map(format::note_name).unwrap_or_default();
        dom::show(
            self.meters.pitch,
            hz.map_or("none".into(), |hz| format!("{} {}", format::hertz(hz), note(hz))),
        );
        dom::show(self.meters.load, voice.map_or(0, |_| (100.0 * snapshot.load).ceil() as u32));
        if let Some(voice) = voice
            .filter(|voice| voice.clock_seconds < 0.2 && !snapshot.gripped && self.song.position().is_none())
        {
            self.announcer.offer(format::ringing_at(hz.unwrap_or(voice.pitch_hz)));
        }

        self.meters.surface.paint(|pen, stage| {
            let (left, right) = stage.beside(0.42);
            let hz = hz.unwrap_or(220.0);
            let delay = if hz * snapshot.slow_motion > BLUR_HZ {
                tape.trigger(Track::Voice(snapshot.newest), hz)
            } else {
                0.0
            };
            scope(pen, pane(pen, left, "Wave", Ink::Wave).inset(0.0, -6.0, 0.0, 0.0), &tape, hz, delay);
            spectrum(pen, pane(pen, right, "Spectrum", Ink::Wave).inset(0.0, -8.0, 0.0, 0.0), &tape);
        });
        false
    }
}

fn scope(pen: &Pen, rect: Rect, tape: &Tape, hz: f32, delay: f32) {
    pen.line(&[rect.at(0.0, 0.5), rect.at(1.0, 0.5)], 1.0, Ink::Rule);
    let frames = (SCOPE_PERIODS * tape.rate / hz).clamp(32.0, 6000.0);
    let peak = [Track::Left, Track::Right]
        .map(|track| tape.peak(track, frames / tape.rate))
        .into_iter()
        .fold(1e-3, f32::max);
    let (gain, points) = ((1.8 / peak).sqrt().min(0.98 / peak), (rect.size.x / 1.5) as usize);
    for (track, ink) in [(Track::Right, Ink::OtherWave.faded(0.55)), (Track::Left, Ink::Wave.faded(1.0))] {
        let point = |step: usize| {
            let share = step as f32 / points as f32;
            rect.at(
                share,
                0.5 - (gain * tape.at(track, delay + (1.0 - share) * frames)).clamp(-1.0, 1.0) / 2.0,
            )
        };
        pen.line(&(0..=points).map(point).collect::<Vec<_>>(), 1.8, ink);
    }
}

/// Of both channels' power, with the octaves evenly spaced.
fn spectrum(pen: &Pen, room: Rect, tape: &Tape) {
    let plot = Plot::new(room, vec2(SPECTRUM_HZ.0.log2(), FLOOR_DB), vec2(SPECTRUM_HZ.1.log2(), -6.0));
    for (hz, label) in [(100.0_f32, "100 Hz"), (1000.0, "1 kHz"), (10_000.0, "10k")] {
        plot.mark(pen, hz.log2(), label);
    }
    let mut powers = vec![0.0; FFT_FRAMES / 2];
    for samples in [Track::Left, Track::Right]
        .into_iter()
        .filter_map(|track| tape.samples(track).last_chunk::<FFT_FRAMES>())
    {
        let mut windowed = *samples;
        for (index, sample) in windowed.iter_mut().enumerate() {
            // Blackman's window, scaled so that a full-scale sine reads 0 dB.
            let cos = (TAU * index as f32 / FFT_FRAMES as f32).cos();
            *sample *= (0.34 - 0.5 * cos + 0.16 * cos * cos) / (0.21 * FFT_FRAMES as f32);
        }
        powers
            .iter_mut()
            .zip(microfft::real::rfft_4096(&mut windowed))
            .for_each(|(power, bin)| *power += (bin.re * bin.re + bin.im * bin.im) / 2.0);
    }
    // One point for each bin or each pixel, whichever is wider, at the loudest bin that it covers.
    let mut points: Vec<Vec2> = Vec::new();
    for (bin, power) in powers.iter().enumerate().skip(1) {
        let point =
            plot.at((bin as f32 * tape.rate / FFT_FRAMES as f32).log2(), 10.0 * (power + 1e-20_f32).log10());
        match points.last_mut() {
            Some(last) if point.x - last.x < 1.0 => last.y = last.y.min(point.y),
            _ => points.push(point),
        }
    }
    plot.area(pen, &points, FLOOR_DB, Ink::Wave);
}
