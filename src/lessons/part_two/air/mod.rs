mod drawing;

use glam::{Vec2, vec2};
use sproing_core::host::air::{PLAYED_STEPS, Piston, SPACING, SPEED, STEP, Weather};
use sproing_core::{Mallet, Mic, Patch};
use sproing_jobs::{AirJob, AirNews, Job, Reply};

use super::rigs::{reading, string};
use crate::audio::bridge;
use crate::browser::dom;
use crate::diagram::exhibit::{Action, Control, Exhibit, Plan, Rig, Shown};
use crate::diagram::{Align, Ink, Pen, Rect};
use crate::format;

pub(super) const COUNTS: [u32; 13] =
    [200, 300, 500, 700, 1000, 1500, 2000, 3000, 5000, 7000, 10_000, 15_000, 20_000];
const PISTONS: [Piston; 3] = [Piston::Pulse, Piston::Tone, Piston::Soundboard];
const NAMES: [&str; 2] = ["A", "B"];
/// The real time in which sound crosses the box.
const CROSSING_SECONDS: f32 = 2.4;
/// Microphones keep clear of the ends, where an echo would spoil the timing, and of each other.
const MIC_ROOM: (f32, f32, f32) = (0.1, 0.8, 0.16);
/// The steps in a recording, and the most real time that making it may take, in all and in one frame.
const RECORDING: (usize, f64, f64) = (PLAYED_STEPS * 9 / 10, 4.0, 0.02);
/// Past this, the pulse cannot be told from the jitter.
const TOO_NOISY: f32 = 0.25;
const MOST_STEPS_IN_A_FRAME: f32 = 7.0;

pub struct Air {
    pub(super) particles: usize,
    pub(super) temperature: usize,
    loss: usize,
    mics: [f32; 2],
    piston: usize,
    /// The microphone last touched.
    heard: usize,
    is_new: bool,
    starts: bool,
    is_running: bool,
    steps_owed: f32,
    trace: Vec<[f32; 2]>,
    /// When a recording was begun.
    recording: Option<f64>,
    news: AirNews,
    /// Where the inside of the box is drawn.
    inside: Rect,
    pixels: Vec<u8>,
}

impl Default for Air {
    fn default() -> Self {
        let (trace, recording, news, inside, pixels) = Default::default();
        Self {
            particles: 6,
            temperature: 0,
            loss: 3,
            mics: [0.25, 0.72],
            piston: 0,
            heard: 0,
            is_new: true,
            starts: false,
            is_running: false,
            steps_owed: 0.0,
            trace,
            recording,
            news,
            inside,
            pixels,
        }
    }
}

/// Repeats the end of a tone's trace, which on a slow device is too short to judge.
pub(super) fn prolong(samples: &mut Vec<f32>, length: usize) {
    /// Eleven swings of the tone, and the steps in which a seam is blended.
    const STEPS: (usize, usize) = (800, 200);
    let (end, period) = (samples.len(), samples.len() / 2 / STEPS.0 * STEPS.0);
    if period > 0 && end < length {
        for step in end - STEPS.1..end {
            samples[step] +=
                (samples[step - period] - samples[step]) * (step + STEPS.1 - end) as f32 / STEPS.1 as f32;
        }
        (end..length).for_each(|step| samples.push(samples[step - period]));
    }
}

impl Air {
    pub(super) fn weather(&self) -> Weather {
        let temperature =
            if self.temperature == 0 { 0.0 } else { 0.15 * 0.33_f32.powi(10 - self.temperature as i32) };
        Weather {
            particles: COUNTS[self.particles],
            temperature,
            loss: self.loss as f32 / 10.0,
            mics: self.mics,
        }
    }

    fn crossing_steps(&self) -> f32 {
        self.news.size[0] / (SPEED * STEP)
    }

    /// Returns the picture, if one is wanted.
    fn run(&mut self, steps: usize, picture: Option<f32>) -> Vec<u8> {
        let start = std::mem::take(&mut self.starts).then_some(PISTONS[self.piston]);
        if start.is_some() {
            (self.trace, self.is_running) = (Vec::new(), true);
        }
        let job = AirJob {
            weather: self.weather(),
            is_new: std::mem::take(&mut self.is_new),
            start,
            steps,
            picture,
        };
        let (Some(Reply::Air(news)), picture) = bridge::work_with_tail(&Job::Air(job)) else {
            return Vec::new();
        };
        self.trace.extend(&news.heard);
        if self.trace.len() > 2 * RECORDING.0 {
            self.trace.drain(..RECORDING.0);
        }
        self.news = news;
        picture
    }

    /// Runs flat out for a frame, and plays the trace once there is enough.
    fn record(&mut self, began: f64, rig: &Rig) {
        let (start, batch) = (dom::seconds_now(), 1 + 40_000 / COUNTS[self.particles] as usize);
        while self.starts || (self.trace.len() < RECORDING.0 && dom::seconds_now() - start < RECORDING.2) {
            self.run(batch, None);
        }
        if self.trace.len() >= RECORDING.0 || start - began > RECORDING.1 {
            let peak = self.trace.iter().fold(1.0, |most, heard| heard[self.heard].abs().max(most));
            let mut samples = self.trace.iter().map(|heard| 0.35 * heard[self.heard] / peak).collect();
            if PISTONS[self.piston] == Piston::Tone {
                prolong(&mut samples, RECORDING.0);
            }
            if let (Some(Reply::Device(reel)), _) =
                bridge::work_with_tail(&Job::Reel(samples, PLAYED_STEPS as f64))
            {
                rig.play_device(reel);
            }
            self.recording = None;
        }
    }

    fn advance(&mut self, seconds: f32) -> Vec<u8> {
        let is_stirred = self.is_running || self.temperature > 0;
        self.steps_owed += if is_stirred {
            (seconds * self.crossing_steps().max(130.0) / CROSSING_SECONDS).min(MOST_STEPS_IN_A_FRAME)
        } else {
            0.0
        };
        let steps = self.steps_owed as usize;
        self.steps_owed -= steps as f32;
        let picture = self.run(steps, Some(self.steps_owed));
        self.is_running &= self.piston > 0
            || self.news.liveliness > 0.04
            || (self.trace.len() as f32) < self.crossing_steps();
        picture
    }
}

impl Exhibit for Air {
    fn plan(&self) -> Plan {
        Plan {
            description: "A long box of particles, with a wall that moves at its left end and two microphones over it. \
                          One particle is marked. Below are the microphones’ traces.",
            handles: vec![("mic", "Microphone A"), ("mic", "Microphone B")],
            hint: None,
            readouts: vec![("Delay", Ink::Text), ("Speed", Ink::Wave), ("Speed in theory", Ink::Quiet)],
            slow_hz: None,
        }
    }

    fn controls(&self) -> Vec<Control> {
        let warmth =
            ["cold", "cool", "cool", "mild", "mild", "warm", "warm", "hot", "melted", "fluid", "a gas"]
                [self.temperature];
        let count = format::number(COUNTS[self.particles], 0);
        vec![
            Control::choice("Wall", &["Pulse", "Tone", "Soundboard"], self.piston),
            Control::slider(
                "Particles",
                Ink::Mass,
                self.particles,
                (0, COUNTS.len() - 1),
                [count.clone(), count + " particles"],
            ),
            Control::slider(
                "Temperature",
                Ink::Force,
                self.temperature,
                (0, 10),
                [warmth.into(), format!("{} of 10, {warmth}", self.temperature)],
            ),
            Control::slider(
                "Wall loss",
                Ink::Loss,
                self.loss,
                (0, 10),
                reading(10.0 * self.loss as f64, 0, "%", "percent"),
            ),
            Control::button("Push", "strike"),
            Control::button("Listen", "play"),
        ]
    }

    /// The workbench has no loose particles, but one row of the cold ones is a chain of springs.
    fn export(&self, _: &Rig) -> Patch {
        let mut patch = string(24, 0.5, 110.0);
        patch.name = "A row of cold air".into();
        patch.springs.iter_mut().for_each(|spring| spring.rest_length = None);
        patch.exciters.push(Mallet::new("bead 1", [1.0, 0.0, 0.0]).into());
        patch.mics.push(Mic::new("bead 17", [0.9, 0.3, 0.0]));
        patch.damping = 4.0;
        patch
    }

    fn act(&mut self, action: Action, rig: &mut Rig) {
        match action {
            Action::Start => return rig.load(self.export(rig)),
            Action::Appear { may_move } => return self.starts |= may_move && self.trace.is_empty(),
            Action::Vanish => return self.recording = None,
            Action::Set("Wall", piston) => self.piston = piston,
            Action::Set("Particles", particles) => self.particles = particles,
            Action::Set("Temperature", temperature) => self.temperature = temperature,
            Action::Set("Wall loss", loss) => return self.loss = loss,
            Action::Set("Listen", _) => {
                return (self.recording, self.starts) = (Some(dom::seconds_now()), true);
            }
            Action::Drag(mic, at) => {
                let ((least, most, gap), other) = (MIC_ROOM, self.mics[1 - mic]);
                let (least, most) = if mic == 0 { (least, other - gap) } else { (other + gap, most) };
                self.mics[mic] = ((at.x - self.inside.corner.x) / self.inside.size.x).max(least).min(most);
                return self.heard = mic;
            }
            Action::Drop(mic) | Action::Pluck(mic) => self.heard = mic,
            Action::Set(..) | Action::Tap(_) => {}
            _ => return,
        }
        (self.starts, self.recording) = (true, None);
    }

    fn pick(&mut self, at: Vec2) -> Option<usize> {
        (0..2).find(|&mic| {
            (self.inside.at(self.mics[mic], 0.0).x - at.x).abs() < 18.0 && at.y < self.inside.at(0.0, 1.0).y
        })
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, rig: &Rig, seconds: f64) -> Shown {
        let (room, traces) = stage.above((stage.size.y - 0.4 * stage.size.x - 56.0).clamp(96.0, 170.0));
        self.recording.into_iter().for_each(|began| self.record(began, rig));
        let picture = self.advance(seconds as f32);
        let handles = self.draw_box(pen, room, &picture).into();
        self.draw_traces(pen, traces);
        let progress = self.recording.map(|began| {
            (self.trace.len() as f64 / RECORDING.0 as f64).max((dom::seconds_now() - began) / RECORDING.1)
        });
        if let Some(progress) = progress {
            let label = Rect { corner: self.inside.at(0.5, 0.5) - vec2(84.0, 16.0), size: vec2(168.0, 32.0) };
            pen.rounded(label, 16.0, Ink::Text);
            let words = format!(
                "Recording {}: {}",
                NAMES[self.heard],
                format::amount(100.0 * progress.min(1.0), 0, "%")
            );
            pen.text(&words, label.at(0.5, 0.5), Align::Centre, Ink::Card);
        }

        let (gaps, is_lost) = (
            (self.mics[1] - self.mics[0]) * self.news.size[0] / SPACING,
            self.piston == 0 && self.news.noisiness > TOO_NOISY,
        );
        let steps = self.news.delay.filter(|_| !is_lost).map(|delay| delay / STEP);
        let unknown = || if is_lost { "lost in noise" } else { "–" }.to_owned();
        let [delay, speed] = steps.map_or([unknown(), "–".into()], |steps| {
            [format::amount(steps, 1, "steps"), format::number(gaps / steps, 3)]
        });
        let says = match (progress, steps) {
            (Some(_), _) => "Recording".into(),
            (_, Some(_)) => format!("The pulse took {delay} from A to B: {speed} gaps per step"),
            _ if is_lost => "The sound is lost in the noise".into(),
            _ => if self.is_running { "Waves are crossing the box" } else { "At rest" }.into(),
        };
        let readouts = vec![delay, speed, format::number(SPEED * STEP / SPACING, 3)];
        Shown {
            handles,
            readouts,
            says,
            is_moving: self.is_running || self.temperature > 0 || progress.is_some(),
        }
    }
}
