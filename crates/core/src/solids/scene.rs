//! Many solids round a listener.

use glam::Vec3;

use super::object::Object;
use super::placing;
use super::solid::Solid;
use crate::dsp::Limiter;
use crate::dsp::clock::{TICK_FRAMES, usable_rate};

/// How often the awake objects are checked for having fallen silent.
const SLEEP_CHECK_FRAMES: u64 = 1024;
const COARSEST_LEVEL: usize = 2;

/// Names an object of one [`Scene`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ObjectId(pub(crate) usize);

/// Independent solids round a listener, in stereo.
///
/// Near objects in view ring on their finest mesh, and others on coarser ones at lower rates. One that has stopped
/// moving sleeps until it is struck, and costs nothing. Only [`Scene::new`] and [`Scene::add`] allocate.
///
/// Positions are in metres, with y upwards. A call with a value that is not finite is ignored.
pub struct Scene {
    pub(crate) objects: Vec<Object>,
    /// The indices of the objects that are ringing.
    pub(crate) awake: Vec<usize>,
    /// The speed of time.
    pub(crate) speed: f64,
    /// How many steps of detail are given up. If level of detail is off, the first brings it back. Each other drops
    /// the finest mesh that is left.
    pub(crate) shed: usize,
    listener: Vec3,
    facing: Vec3,
    uses_level_of_detail: bool,
    sample_rate: f64,
    frame: u64,
    limiter: Limiter,
}

impl Scene {
    /// An empty scene, at a rate of 1,000 to 768,000 frames a second. The listener is at the origin, facing -z.
    pub fn new(sample_rate: f64) -> Self {
        let sample_rate = usable_rate(sample_rate);
        Self {
            objects: Vec::new(),
            awake: Vec::new(),
            speed: 1.0,
            shed: 0,
            listener: Vec3::ZERO,
            facing: Vec3::NEG_Z,
            uses_level_of_detail: true,
            sample_rate,
            frame: 0,
            limiter: Limiter::new(sample_rate, 2),
        }
    }

    /// Adds a sleeping object.
    pub fn add(&mut self, solid: &Solid, position: [f32; 3]) -> ObjectId {
        self.objects.push(Object::new(solid, Vec3::ZERO, self.sample_rate));
        self.awake.reserve(self.objects.len());
        let id = ObjectId(self.objects.len() - 1);
        self.place(id, position);
        id
    }

    /// Moves an object. Its place only changes how it is heard.
    pub fn place(&mut self, id: ObjectId, position: [f32; 3]) {
        let position = Vec3::from(position);
        if position.is_finite()
            && let Some(object) = self.objects.get_mut(id.0)
        {
            object.position = position;
        }
    }

    /// Moves and turns the listener.
    pub fn listen_from(&mut self, position: [f32; 3], facing: [f32; 3]) {
        let position = Vec3::from(position);
        if position.is_finite()
            && let Some(facing) = Vec3::from(facing).try_normalize()
        {
            self.listener = position;
            self.facing = facing;
        }
    }

    /// With `false`, every object rings on its finest mesh at the full rate.
    pub fn set_level_of_detail(&mut self, is_on: bool) {
        self.uses_level_of_detail = is_on;
    }

    /// Strikes the mass nearest to `point` with an impulse in N·s. Both are along the shape's own axes, and `point`
    /// is in metres from the middle of its bounding box, wherever the model had its origin.
    ///
    /// Only the ring is simulated: how the blow moves the whole object is left to the caller. An impulse that would
    /// move it at one metre a second is a firm knock, whatever its size.
    pub fn strike(&mut self, id: ObjectId, point: [f32; 3], impulse: [f32; 3]) {
        let point = Vec3::from(point);
        let impulse = Vec3::from(impulse);
        if id.0 < self.objects.len() && point.is_finite() && impulse.is_finite() {
            self.update_placing(id.0);
            let object = &mut self.objects[id.0];
            let was_awake = object.is_awake;
            object.set_speed(self.speed);
            object.strike(point, impulse, self.frame);
            if object.is_awake && !was_awake {
                self.awake.push(id.0);
            }
        }
    }

    /// Whether any object is awake.
    pub fn is_ringing(&self) -> bool {
        !self.awake.is_empty()
    }

    /// Fills `interleaved` with the next stereo frames. No sample exceeds -1 dBFS.
    pub fn render(&mut self, interleaved: &mut [f32]) {
        interleaved.fill(0.0);
        self.mix(interleaved.as_chunks_mut().0);
        self.limiter.process(interleaved);
    }

    /// Adds the next frames, with no limiter.
    pub(crate) fn mix(&mut self, mut frames: &mut [[f32; 2]]) {
        while !frames.is_empty() {
            let since_tick = (self.frame % TICK_FRAMES as u64) as usize;
            if since_tick == 0 {
                self.tick();
            }
            let (now, later) = frames.split_at_mut(frames.len().min(TICK_FRAMES - since_tick));
            for &index in &self.awake {
                self.objects[index].mix(self.frame, now);
            }
            self.frame += now.len() as u64;
            frames = later;
        }
    }

    fn tick(&mut self) {
        if self.frame.is_multiple_of(SLEEP_CHECK_FRAMES) {
            self.awake.retain(|&index| {
                let object = &mut self.objects[index];
                object.is_awake = !object.is_silent();
                object.is_awake
            });
        }
        for place in 0..self.awake.len() {
            let index = self.awake[place];
            self.update_placing(index);
            self.objects[index].tick(self.frame, self.speed);
        }
    }

    /// Decides how an object is heard, and on which mesh.
    fn update_placing(&mut self, index: usize) {
        let object = &mut self.objects[index];
        let (gains, level) =
            placing::regard(object.position - self.listener, self.facing, object.wanted_level);
        object.wanted_gains = gains;
        object.wanted_level = match (self.uses_level_of_detail, self.shed) {
            (false, 0) => 0,
            (false, shed) => level.max(shed - 1).min(COARSEST_LEVEL),
            (true, shed) => level.max(shed).min(COARSEST_LEVEL),
        };
    }
}
