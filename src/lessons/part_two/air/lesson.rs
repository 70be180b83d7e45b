use glam::{Vec2, vec2};
use sproing_core::Command;
use sproing_core::sim::air::{Piston, SPACING, SPEED, STEP};

use super::drawing;
use super::model::{Air, PARTICLE_COUNTS, cold_row};
use super::recording::{Recording, sample_player};
use super::steps::{ControlId, STEPS};
use crate::diagram::{
    Control, Diagram, DiagramContext, Drawn, Gesture, Handle, HandleKind, Ink, Layer, Named, Panels, Pen,
    Reading, Rect, Spec, Step, Unit,
};
use crate::format;

/// Gaps between particles, in each step of the simulation.
const SPEED_UNIT: &str = "gaps/step";
const PARTICLES: Unit = Unit { symbol: "", spoken: "particles", decimals: 0 };
const PISTONS: [Piston; 3] = [Piston::Pulse, Piston::Tone, Piston::Soundboard];
const TEMPERATURES: [&str; 11] =
    ["cold", "cool", "cool", "mild", "mild", "warm", "warm", "hot", "melted", "fluid", "a gas"];

/// In the order of the air's microphones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HandleId {
    MicA,
    MicB,
}

#[derive(Default)]
pub struct AirLesson {
    air: Air,
    /// The microphone last touched, which is the one that Listen plays.
    heard_mic: usize,
    recording: Option<Recording>,
    /// Where the inside of the box is drawn.
    inside: Rect,
    pixels: Vec<u8>,
}

impl AirLesson {
    fn push(&mut self) {
        self.air.is_push_due = true;
        self.recording = None;
    }

    /// Where a microphone meets the top of the box.
    fn mic_point(&self, mic: HandleId) -> Vec2 {
        self.inside.at(self.air.mics[mic as usize], 0.0)
    }

    fn record(&mut self, context: &DiagramContext) {
        let Some(recording) = self.recording else { return };
        if recording.advance(&mut self.air) {
            self.recording = None;
            context.stop();
            context.play(sample_player(&self.air, self.heard_mic));
            context.send(Command::Strike { velocity: 1.0 });
        }
    }

    /// The readouts and the announcement.
    fn report(&self) -> Drawn<HandleId> {
        let mut delay = "–".to_owned();
        let mut speed = "–".to_owned();
        let mut announcement =
            if self.air.has_waves { "Waves are crossing the box" } else { "At rest" }.to_owned();
        if let Some(steps) = self.air.delay_steps() {
            delay = format::amount(steps, 1, "steps");
            let gaps_per_step = format::number(self.air.gaps_between_mics() / steps, 3);
            speed = format!("{gaps_per_step}\u{a0}{SPEED_UNIT}");
            announcement = format!("The pulse took {delay} from A to B: {gaps_per_step} gaps per step");
        } else if self.air.is_pulse_lost() {
            delay = "lost in noise".into();
            announcement = "The sound is lost in the noise".into();
        }
        if self.recording.is_some() {
            announcement = "Recording".into();
        }
        let speed_in_theory = format::amount(SPEED * STEP / SPACING, 3, SPEED_UNIT);
        let gaps = self.air.gaps_between_mics();
        let steps = self.air.delay_steps().unwrap_or(f32::NAN);
        let numbers = vec![("delay", steps), ("gaps", gaps), ("speed", gaps / steps)];
        Drawn { readouts: vec![delay, speed, speed_in_theory], numbers, announcement, ..Drawn::default() }
    }
}

impl Diagram for AirLesson {
    type ControlId = ControlId;
    type HandleId = HandleId;

    fn spec(&self) -> Spec {
        Spec {
            readouts: vec![("Delay", Ink::Text), ("Speed", Ink::Wave), ("Speed in theory", Ink::Quiet)],
            ..Spec::new(
                "A long box of particles, with a wall that moves at its left end and two microphones over it. \
                 One particle is marked. Below are the microphones’ traces.",
            )
        }
    }

    fn steps(&self) -> &'static [Step<ControlId>] {
        STEPS
    }

    fn controls(&self) -> Vec<(ControlId, Control)> {
        let Air { particles, temperature_step, loss_step, piston, .. } = self.air;
        let wall = PISTONS.iter().position(|&other| other == piston).unwrap_or(0);
        let count_at = |position: f64| PARTICLE_COUNTS[position as usize].into();
        let counts = 0..=PARTICLE_COUNTS.len() - 1;
        let particles =
            Control::quantity("Particles", Ink::Mass, particles.into(), PARTICLES, counts, &count_at);
        let warmth = TEMPERATURES[temperature_step];
        let temperature = Reading::new(warmth, format!("{temperature_step} of 10, {warmth}"));
        let percent_at = |position| 10.0 * position;
        let loss = Control::quantity(
            "Wall loss",
            Ink::Loss,
            percent_at(loss_step as f64),
            Unit::PERCENT,
            0..=10,
            &percent_at,
        );
        vec![
            (ControlId::Wall, Control::choice("Wall", &["Pulse", "Tone", "Soundboard"], wall)),
            (ControlId::Particles, particles),
            (
                ControlId::Temperature,
                Control::slider("Temperature", Ink::Force, temperature_step, 0..=10, temperature),
            ),
            (ControlId::WallLoss, loss),
            (ControlId::Push, Control::button("Push", "strike")),
            (ControlId::Listen, Control::button("Listen", "play")),
        ]
    }

    fn handles(&self) -> Vec<(HandleId, Handle)> {
        vec![
            (HandleId::MicA, Handle::roving(HandleKind::Mic, "Microphone A").in_layers(&[Layer::Microphone])),
            (HandleId::MicB, Handle::roving(HandleKind::Mic, "Microphone B").in_layers(&[Layer::Microphone])),
        ]
    }

    fn reset(&mut self) {
        *self = Self::default();
    }

    /// The patch is what the workbench opens. Here it is never heard, since recordings play in its place.
    fn start(&mut self, context: &mut DiagramContext) {
        context.load(cold_row());
    }

    fn appear(&mut self, may_move: bool) {
        self.air.is_push_due |= may_move && self.air.trace.is_empty();
    }

    fn vanish(&mut self, _: &mut DiagramContext) {
        self.recording = None;
    }

    fn set(&mut self, control: ControlId, position: usize, _: &mut DiagramContext) {
        match control {
            ControlId::Wall => self.air.piston = PISTONS[position],
            ControlId::Particles => self.air.particles = PARTICLE_COUNTS[position],
            ControlId::Temperature => self.air.temperature_step = position,
            ControlId::WallLoss => self.air.loss_step = position,
            ControlId::Listen => self.recording = Some(Recording::begin(&mut self.air)),
            ControlId::Push => {}
        }
        if !matches!(control, ControlId::WallLoss | ControlId::Listen) {
            self.push();
        }
    }

    fn enter(&mut self, control: ControlId, position: usize, value: f64, context: &mut DiagramContext) {
        self.set(control, position, context);
        if control == ControlId::Particles {
            self.air.particles = value.round() as u32;
        }
    }

    /// Each is a share of the box's length.
    fn parts(&self, _: &DiagramContext) -> Vec<Named<Vec<f32>>> {
        vec![("microphones", self.air.mics.into())]
    }

    fn place(&mut self, _: &str, numbers: &[f32], _: &mut DiagramContext) {
        if let [first, second] = *numbers {
            // Neither can pass the other, so the second makes way.
            for (mic, place) in [(1, 1.0), (0, first), (1, second)] {
                self.air.move_mic(mic, place);
            }
        }
    }

    fn gesture(&mut self, handle: HandleId, gesture: Gesture, _: &mut DiagramContext) {
        let mic = handle as usize;
        match gesture {
            Gesture::Drag(at) => self.air.move_mic(mic, (at.x - self.inside.corner.x) / self.inside.size.x),
            Gesture::Release | Gesture::Tap => self.push(),
            _ => return,
        }
        self.heard_mic = mic;
    }

    fn pick(&mut self, at: Vec2) -> Option<HandleId> {
        if at.y >= self.inside.at(0.0, 1.0).y {
            return None;
        }
        [HandleId::MicA, HandleId::MicB].into_iter().find(|&mic| (self.mic_point(mic).x - at.x).abs() < 18.0)
    }

    fn tap_background(&mut self, _: Vec2, _: &mut DiagramContext) {
        self.push();
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, context: &DiagramContext, seconds: f64) -> Drawn<HandleId> {
        self.record(context);
        self.air.advance(seconds as f32);

        let layers = context.layers();
        let panels = Panels::under(stage, 0.36, layers, &[Layer::Microphone]);
        self.inside = drawing::air_box(pen, panels.scene, layers, &self.air, &mut self.pixels);
        if let Some(rect) = panels.of(Layer::Microphone) {
            drawing::traces(pen, rect, &self.air);
        }
        if let Some(recording) = self.recording {
            drawing::recording_label(pen, self.inside, self.heard_mic, recording.share_done(&self.air));
        }
        Drawn {
            handles: [HandleId::MicA, HandleId::MicB]
                .map(|mic| (mic, self.mic_point(mic) - vec2(0.0, 24.0)))
                .into(),
            is_moving: self.air.is_moving() || self.recording.is_some(),
            ..self.report()
        }
    }
}
