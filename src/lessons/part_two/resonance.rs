use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2};
use sproing_core::{Command, Mode, Patch};

use super::rigs::{mallet_over, mic_over, reading, string};
use crate::audio::bridge;
use crate::diagram::exhibit::{Action, Control, Exhibit, Plan, Rig, Shown};
use crate::diagram::layers::{Apparatus, Plot, arrow, pane, scope};
use crate::diagram::{Align, Ink, Model, Pen, Rect, Track, View};
use crate::format;

const DRIVEN: usize = 1;
const NEWTONS: f32 = 1.0;
/// The slider's position is half the frequency in hertz.
const POSITIONS: (usize, usize) = (50, 230);
const MAGNIFY: f32 = 21.0;
/// After a change, the old swing takes this many of its time constants to fade from the reading. Twice as many
/// after a leap.
const SETTLING: f64 = 2.6;

pub struct Resonance {
    frequency: usize,
    damping: usize,
    is_driven: bool,
    is_sweeping: bool,
    modes: Vec<Mode>,
    /// The simulated seconds left before a reading counts, and the voice's clock when that was reckoned.
    unsettled: f64,
    clock: f64,
    /// The swing in metres that was measured at each position of the slider.
    traced: Vec<Option<f32>>,
}

impl Default for Resonance {
    fn default() -> Self {
        let (is_driven, is_sweeping, modes, unsettled, clock) = Default::default();
        Self {
            frequency: 66,
            damping: 4,
            is_driven,
            is_sweeping,
            modes,
            unsettled,
            clock,
            traced: vec![None; POSITIONS.1 + 1],
        }
    }
}

impl Resonance {
    fn hz(&self) -> f32 {
        2.0 * self.frequency as f32
    }

    fn decay_rate(&self) -> f64 {
        12.0 * (self.damping as f64 / 4.0).exp2()
    }

    /// Each mode answers as one mass on one spring would.
    fn predicted(&self, hz: f32) -> f32 {
        let (push, loss) = (TAU * hz, 2.0 * self.decay_rate() as f32 * TAU * hz);
        let answer = |mode: &Mode| {
            let resistance = vec2((TAU * mode.hz as f32).powi(2) - push * push, loss);
            NEWTONS * mode.shape[DRIVEN][1].powi(2) * resistance / resistance.length_squared()
        };
        self.modes.iter().map(answer).sum::<Vec2>().length()
    }

    fn drive(&mut self, frequency: usize, is_driven: bool, rig: &Rig) {
        let is_leap = !self.is_driven || frequency.abs_diff(self.frequency) > 2;
        self.unsettled = self.unsettled.max(SETTLING / self.decay_rate() * if is_leap { 2.5 } else { 1.0 });
        (self.frequency, self.is_driven, self.is_sweeping) =
            (frequency, is_driven, self.is_sweeping && is_driven);
        rig.send(Command::Drive {
            mass: DRIVEN as u32,
            force: (Vec3::Y * NEWTONS * f32::from(is_driven)).into(),
            hz: self.hz(),
        });
    }

    /// Returns the present swing.
    fn trace(&mut self, model: &Model, rig: &Rig) -> f32 {
        let swing = model.tape.peak(Track::Left, 1.1 / self.hz()) * model.program.full_scale();
        let clock = model.snapshot.voices[0].clock_seconds;
        self.unsettled -= (clock - std::mem::replace(&mut self.clock, clock)).max(0.0);
        if self.is_driven && self.unsettled <= 0.0 {
            self.traced[self.frequency] = Some(swing);
            if self.is_sweeping {
                self.drive((self.frequency + 2).min(POSITIONS.1), self.frequency < POSITIONS.1, rig);
            }
        }
        swing
    }

    /// Heights go by the root of the swing, so that the valleys show as well as the peaks.
    fn draw_response(&self, pen: &Pen, rect: Rect, swing: f32) {
        let room = pane(pen, rect, "Swing", Ink::Wave).inset(38.0, 0.0, 0.0, 0.0);
        let (plot, height) =
            (Plot::new(room, vec2(100.0, 0.0), vec2(460.0, 3.5)), |metres: f32| (1000.0 * metres).sqrt());
        [(100.0, "100"), (200.0, "200"), (300.0, "300"), (400.0, "400 Hz")]
            .into_iter()
            .for_each(|(hz, label)| plot.mark(pen, hz, label));
        for (level, label) in [(1.0, "1 mm"), (2.0, "4"), (3.0, "9")] {
            plot.level(pen, level);
            pen.text(label, plot.at(100.0, level) - vec2(5.0, 0.0), Align::Right, Ink::Quiet);
        }
        let curve: Vec<Vec2> =
            (100..=460).map(|hz| plot.at(hz as f32, height(self.predicted(hz as f32)))).collect();
        pen.line(&curve, 1.5, Ink::Spring.faded(0.8));
        for (position, swing) in self.traced.iter().enumerate() {
            swing
                .iter()
                .for_each(|&swing| pen.disc(plot.at(2.0 * position as f32, height(swing)), 3.0, Ink::Wave));
        }
        pen.line(&[plot.at(self.hz(), 0.0), plot.at(self.hz(), 3.5)], 1.5, Ink::MalletText);
        if self.is_driven {
            pen.ring(plot.at(self.hz(), height(swing)), 6.0, 2.0, Ink::Wave);
        }
        let corner = rect.at(1.0, 0.0) + vec2(-10.0, 15.0);
        pen.text("predicted", corner, Align::Right, Ink::Quiet);
        pen.line(&[corner - vec2(78.0, 0.0), corner - vec2(64.0, 0.0)], 1.5, Ink::Spring);
        pen.text("measured", corner - vec2(92.0, 0.0), Align::Right, Ink::Wave);
        pen.disc(corner - vec2(161.0, 0.0), 3.0, Ink::Wave);
    }

    pub(super) fn patch(&self) -> Patch {
        let mut patch = string(3, 0.9, 160.0);
        (patch.exciters, patch.mics) =
            (vec![mallet_over(&patch, DRIVEN, 0.7, None).into()], vec![mic_over(&patch, DRIVEN)]);
        (patch.damping, patch.full_scale) = (self.decay_rate(), Some(0.018));
        patch
    }
}

impl Exhibit for Resonance {
    fn plan(&self) -> Plan {
        Plan {
            description: "Three beads on a taut string. The first is pushed up and down. A graph of its swing against the \
                          frequency of the push has three peaks, and measured points appear on it.",
            handles: Vec::new(),
            hint: None,
            readouts: vec![("Measured", Ink::Wave), ("Predicted", Ink::Spring)],
            slow_hz: Some(0.8),
        }
    }

    fn controls(&self) -> Vec<Control> {
        vec![
            Control::slider(
                "Frequency",
                Ink::MalletText,
                self.frequency,
                POSITIONS,
                reading(self.hz().into(), 0, "Hz", "hertz"),
            ),
            Control::slider(
                "Damping",
                Ink::Loss,
                self.damping,
                (0, 10),
                reading(self.decay_rate(), 0, "/s", "per second"),
            ),
            Control::switch("Push", "shake", self.is_driven),
            Control::switch("Sweep", "play", self.is_sweeping),
        ]
    }

    fn export(&self, _: &Rig) -> Patch {
        self.patch()
    }

    fn act(&mut self, action: Action, rig: &mut Rig) {
        match action {
            Action::Start => {
                self.modes = bridge::modes(&self.patch(), 9);
                rig.load(self.patch());
            }
            Action::Set("Frequency", position) => {
                self.is_sweeping = false;
                self.drive(position, true, rig);
            }
            Action::Set("Damping", position) => {
                // The engine takes a quarter of a second to glide there.
                (self.damping, self.unsettled) = (position, 0.5);
                self.traced.fill(None);
                rig.load(self.patch());
            }
            Action::Set("Sweep", 1) => {
                self.is_sweeping = true;
                // In slow motion it would take half an hour.
                rig.slow_to(None);
                self.drive(POSITIONS.0, true, rig);
            }
            Action::Set(_, position) => self.drive(self.frequency, position == 1, rig),
            Action::Tap(_) => self.drive(self.frequency, !self.is_driven, rig),
            Action::Vanish => (self.is_driven, self.is_sweeping) = (false, false),
            _ => {}
        }
    }

    fn pick(&mut self, _: Vec2) -> Option<usize> {
        None
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, rig: &Rig, _: f64) -> Shown {
        let Some(model) = &rig.model else { return Shown::default() };
        let swing = self.trace(model, rig);
        let (upper, strip) = stage.above(if stage.is_wide() { 56.0 } else { 40.0 });
        let (scene, graph) = upper.above(0.55 * upper.size.y);
        let view = View::around(scene, vec2(1.12, 0.4)).magnified(MAGNIFY);
        let (bead, look) = (
            view.mass(model.rest[DRIVEN], model.centre(0, DRIVEN)),
            Apparatus::for_average(&model.patch, 0.075),
        );
        look.draw(pen, view, model, 0);
        let beside = bead - vec2(0.075 * view.scale + 14.0, 0.0);
        [1.0, -1.0].into_iter().for_each(|way| {
            arrow(
                pen,
                beside,
                vec2(0.0, way * 0.2 * view.scale),
                5.0,
                if self.is_driven { Ink::Mallet } else { Ink::Rule },
            )
        });
        self.draw_response(pen, graph, swing);
        scope(pen, strip, model);

        let millimetres = |metres: f32| format::amount(1000.0 * metres, 1, "mm");
        let says = match (self.is_sweeping, self.is_driven) {
            (true, _) => "Sweeping".into(),
            (_, true) => format!(
                "Swinging {} millimetres at {} hertz",
                format::number(1000.0 * swing, 1),
                format::number(self.hz(), 0)
            ),
            _ => model.state_in_words(false),
        };
        Shown {
            readouts: vec![millimetres(swing), millimetres(self.predicted(self.hz()))],
            says,
            ..Shown::default()
        }
    }
}
