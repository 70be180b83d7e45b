//! What is on the stage: a frame, or a solid that is more or less built up. It can be turned and struck.

use glam::{Vec2, vec2, vec3};
use sproing_core::Command;
use sproing_core::source::SceneCommand;
use sproing_core::sources::scene::Sketch;

use super::camera::Camera;
use super::drawing;
use super::frames::{FLOOR, Frame, FrameKind};
use super::motion::MotionScale;
use super::solid_picture::{SolidPicture, Spot};
use crate::diagram::{DiagramContext, Model, Pen, Rect};
use crate::lessons::part_two::finishes::Finish;

/// The build-up begins with a step for each kind of frame, and then adds cubes until the object is whole.
pub const WHOLE: usize = 9;
const LAST_FRAME_STEP: usize = FrameKind::ALL.len() - 1;
const PIXELS_PER_RADIAN: f32 = 90.0;

pub struct Viewer {
    pub solid: Option<SolidPicture>,
    /// Shown in the solid's place, at the first steps of the build-up.
    pub frame: Option<Frame>,
    pub step: usize,
    pub is_x_ray: bool,
    /// The spot that the mallet is over.
    pub aim: Option<Spot>,
    /// Where the mallet is on the canvas.
    pub mallet: Vec2,
    pub camera: Camera,
    /// The turn and the tilt of the camera, in radians.
    orbit: Vec2,
    motion_scale: MotionScale,
}

impl Default for Viewer {
    fn default() -> Self {
        Self {
            solid: None,
            frame: None,
            step: WHOLE,
            is_x_ray: false,
            aim: None,
            mallet: Vec2::ZERO,
            camera: Camera::default(),
            orbit: vec2(-0.45, 0.42),
            motion_scale: MotionScale::default(),
        }
    }
}

impl Viewer {
    /// A frame is shoved as it appears.
    pub fn set_step(&mut self, step: usize) {
        self.step = step;
        self.frame = FrameKind::ALL.get(step).map(|&kind| Frame::new(kind));
        if let Some(frame) = &mut self.frame {
            frame.shove();
        }
    }

    /// The mallet stays where it is if the solid looks the same as the last.
    pub fn set_solid(&mut self, sketch: Sketch, faces_outwards: bool) {
        if self.solid.as_ref().is_none_or(|old| old.sketch.skin != sketch.skin) {
            self.solid = Some(SolidPicture::new(sketch, faces_outwards));
            self.aim = None;
        }
    }

    /// How many of the solid's cubes the build-up has reached.
    pub fn cubes(&self) -> usize {
        let all = self.solid.as_ref().map_or(1, |solid| solid.lattice().cubes.len());
        let steps_taken = self.step.saturating_sub(LAST_FRAME_STEP);
        (all * steps_taken.pow(2)).div_ceil((WHOLE - LAST_FRAME_STEP).pow(2))
    }

    pub fn turn_by(&mut self, pixels: Vec2) {
        self.orbit += pixels / PIXELS_PER_RADIAN;
        self.orbit.y = self.orbit.y.clamp(-1.5, 1.5);
    }

    pub fn spot_at(&self, at: Vec2) -> Option<Spot> {
        self.solid.as_ref()?.hit(&self.camera, at)
    }

    pub fn drag_mallet(&mut self, at: Vec2) {
        let to_spot = self.aim.map_or(Vec2::ZERO, |aim| self.camera.point(aim.point) - self.mallet);
        self.aim = self.spot_at(at + to_spot).or_else(|| self.spot_at(at)).or(self.aim);
    }

    pub fn strike(&mut self, context: &DiagramContext) {
        if let Some(frame) = &mut self.frame {
            frame.shove();
            return;
        }
        self.step = WHOLE;
        if let Some(Spot { point, normal }) = self.aim {
            context.send(Command::Scene(SceneCommand::Strike {
                object: 0,
                point: point.into(),
                kick: (-normal).into(),
            }));
        }
    }

    /// Fits the camera to what there is to see, and draws its shadow.
    pub fn begin_frame(&mut self, pen: &Pen, stage: Rect) {
        let half_size = match (&self.solid, &self.frame) {
            (Some(solid), None) => solid.half_size(),
            _ => vec3(0.6, -FLOOR as f32, 0.45),
        };
        self.camera = Camera::fit(stage, half_size, self.orbit);
        let is_from_above = self.orbit.y > 0.0;
        if is_from_above && (self.solid.is_some() || self.frame.is_some()) {
            drawing::shadow(pen, &self.camera, half_size);
        }
    }

    pub fn draw_solid(&mut self, pen: &Pen, stage: Rect, model: &Model, finish: Finish) {
        let motion = self.motion_scale.follow(model);
        let Some(solid) = &self.solid else { return };
        let camera = &self.camera;
        let aim = *self.aim.get_or_insert_with(|| solid.sweet_spot(camera));
        self.mallet = drawing::with_props(pen, stage, camera, solid.sketch.microphone, aim, || {
            if self.is_x_ray || self.step < WHOLE {
                solid.draw_mesh(pen, camera, &motion, self.cubes());
            } else {
                solid.draw_skin(pen, camera, &motion, finish);
            }
        });
    }
}
