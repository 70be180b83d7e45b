//! A [`Scene`] of solids as an engine plays it: by commands, and with snapshots.

use serde::{Deserialize, Serialize};

use crate::dsp::clock::{Clock, TICK_FRAMES};
use crate::dsp::fade_out::FadeOut;
pub use crate::solids::lattice::{Blend, Lattice};
use crate::solids::{ObjectId, Scene, Solid};
use crate::source::{Command, Load, ObjectSnapshot, Recorder, SceneCommand, Snapshot, Source};

/// After this many busy reports in a row, the scene gives up a step of detail.
const BUSY_REPORTS: u32 = 4;
const MOST_STEPS_SHED: usize = 3;
/// Slower than this a scene is for watching, and only its finest mesh can be drawn.
const SLOWEST_HEARD_SPEED: f64 = 0.5;

/// One object of a scene.
#[derive(Clone, Serialize, Deserialize)]
pub struct PlacedSolid {
    /// What rings.
    pub solid: Solid,
    /// Where it stands, in metres.
    pub position: [f32; 3],
}

pub(crate) struct SceneSource {
    scene: Scene,
    clock: Clock,
    fade_out: FadeOut,
    last_struck: usize,
}

impl SceneSource {
    pub fn new(solids: &[PlacedSolid], sample_rate: f64) -> Self {
        let mut scene = Scene::new(sample_rate);
        for placed in solids {
            scene.add(&placed.solid, placed.position);
        }
        Self { scene, clock: Clock::new(sample_rate), fade_out: FadeOut::default(), last_struck: 0 }
    }

    /// The masses in each pose. Only a lone object has its poses taken.
    pub fn posed_masses(solids: &[PlacedSolid]) -> usize {
        match solids {
            [only] => only.solid.levels[0].shape.len(),
            _ => 0,
        }
    }

    fn add_pose(&self, poses: &mut Vec<[f32; 3]>) {
        let [object] = &self.scene.objects[..] else { return };
        let masses = object.solid.levels[0].shape.len();
        if object.is_awake && object.runners[0].level == 0 {
            poses.extend(object.pose().take(masses));
        } else {
            poses.resize(poses.len() + masses, [0.0; 3]);
        }
    }

    fn obey(&mut self, command: SceneCommand) {
        match command {
            SceneCommand::Strike { object, point, kick } => self.strike(object as usize, point, kick),
            SceneCommand::Listen { position, facing } => self.scene.listen_from(position, facing),
            SceneCommand::Detail(is_on) => {
                self.scene.set_level_of_detail(is_on);
                self.scene.shed = 0;
            }
        }
    }

    fn strike(&mut self, index: usize, point: [f32; 3], kick: [f32; 3]) {
        let Some(object) = self.scene.objects.get(index) else { return };
        let metres = point.map(|part| part * object.solid.size as f32);
        let impulse = kick.map(|part| part * object.solid.kilograms() as f32);
        self.last_struck = index;
        self.scene.strike(ObjectId(index), metres, impulse);
    }

    fn mix_stretch(&mut self, out: &mut [f32], channels: usize, recorder: &mut Recorder) {
        let frames = out.len() / channels;
        let mut heard = [[0.0; 2]; TICK_FRAMES];
        self.scene.speed = self.clock.speed();
        self.scene.mix(&mut heard[..frames]);

        let spans = [heard.map(|[left, _]| left), heard.map(|[_, right]| right)];
        self.fade_out.pass(&spans, out, channels, &self.clock);
        recorder.observe(0, &spans, frames, &mut |poses| self.add_pose(poses));
        recorder.end_stretch(frames, self.clock.speed());
        self.clock.advance(frames);
    }
}

impl Source for SceneSource {
    fn apply(&mut self, command: Command) {
        match command {
            Command::Scene(command) => self.obey(command),
            Command::SlowMotion { speed } => self.clock.slow_motion.aim(speed),
            Command::Silence if self.is_ringing() => self.fade_out.start(),
            _ => {}
        }
        if !self.is_ringing() {
            self.clock.slow_motion.arrive();
            self.scene.speed = self.clock.speed();
        }
    }

    fn mix(&mut self, mut out: &mut [f32], channels: usize, recorder: &mut Recorder) {
        // It falls silent only at a tick, where its clock then stands still.
        while out.len() >= channels && (self.is_ringing() || !self.clock.is_at_tick()) {
            self.clock.tick();
            let frames =
                (out.len() / channels).min(self.clock.frames_to_tick()).min(recorder.frames_to_pose(0));
            let (now, later) = out.split_at_mut(frames * channels);
            self.mix_stretch(now, channels, recorder);
            out = later;

            if self.clock.is_at_tick() && (self.fade_out.is_over() || !self.is_ringing()) {
                self.reset();
            }
        }
    }

    fn is_ringing(&self) -> bool {
        self.scene.is_ringing()
    }

    fn reset(&mut self) {
        self.fade_out = FadeOut::default();
        for index in self.scene.awake.drain(..) {
            self.scene.objects[index].is_awake = false;
        }
    }

    fn shed_load(&mut self, load: &mut Load) {
        let is_heard = self.is_ringing() && self.clock.speed() > SLOWEST_HEARD_SPEED;
        if !is_heard {
            self.scene.shed = 0;
            load.forgive();
        } else if load.busy_reports() >= BUSY_REPORTS && self.scene.shed < MOST_STEPS_SHED {
            self.scene.shed += 1;
            load.forgive();
        }
    }

    fn snapshot(&mut self, into: &mut Snapshot, recorder: &mut Recorder) {
        let Some(last_struck) = self.scene.objects.get(self.last_struck) else { return };
        recorder.report_only_voice(into, self.is_ringing(), last_struck.solid.pitch_hz(), self.clock.speed());
        self.add_pose(&mut into.voices[0].poses);

        let report = &mut into.scene;
        report.is_coarsened = self.scene.shed > 0 && self.is_ringing();
        report.objects.clear();
        for object in self.scene.objects.iter().take(report.objects.capacity()) {
            let heard = &object.runners[0];
            let hz = self.clock.sample_rate as f32 / heard.rate.stride.max(1) as f32;
            report.objects.push(ObjectSnapshot { level: heard.level, hz, loudness: object.loudness() });
        }
        report.samples.clear();
        if last_struck.is_awake {
            report.samples.extend(last_struck.runners[0].samples());
        }
    }
}
