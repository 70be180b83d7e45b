//! What is on the stage: a frame, or a solid that is more or less built up. It can be turned and struck.

use std::f32::consts::{FRAC_PI_2, PI};
use std::sync::Arc;

use glam::{Mat3, Vec2, Vec3, vec2, vec3};
use sproing_core::Command;
use sproing_core::solids::Solid;
use sproing_core::solids::modal::ModalSolid;
use sproing_core::source::SceneCommand;
use sproing_core::sources::scene::Lattice;
use sproing_shapes::picture::Look;

use super::camera::Camera;
use super::drawing;
use super::frames::{FLOOR, Frame, FrameKind};
use super::mesh_picture::MeshPicture;
use super::motion::MotionScale;
use super::solid_picture::{SolidPicture, Spot};
use super::supply::Thing;
use crate::diagram::{DiagramContext, Model, Pen, Rect};
use crate::lessons::part_two::finishes::{FINISHES, ghost};

/// The build-up begins with a step for each kind of frame, and then adds cubes until the object is whole.
pub const WHOLE: usize = 9;
const LAST_FRAME_STEP: usize = FrameKind::ALL.len() - 1;
const PIXELS_PER_RADIAN: f32 = 90.0;
/// The turns that put each side of an object on top: y, z and x, and then their opposites.
const STANCES: [(Vec3, f32); 6] = [
    (Vec3::X, 0.0),
    (Vec3::X, -FRAC_PI_2),
    (Vec3::Z, FRAC_PI_2),
    (Vec3::X, PI),
    (Vec3::X, FRAC_PI_2),
    (Vec3::Z, -FRAC_PI_2),
];
/// What a place that swings is tinted with.
const GLOW: Vec3 = vec3(1.0, 0.27, 0.63);

pub struct Viewer {
    solid: Option<SolidPicture>,
    mesh: Option<MeshPicture>,
    /// The look that was last needed, and its material. A ghost has none.
    look: Option<(Option<usize>, Look)>,
    /// Which of the `STANCES` the solid is in.
    pub stance: usize,
    pub is_turning: bool,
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
    pub orbit: Vec2,
    motion_scale: MotionScale,
}

impl Default for Viewer {
    fn default() -> Self {
        Self {
            solid: None,
            mesh: None,
            look: None,
            stance: 0,
            is_turning: false,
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

    /// Follows whatever there is of a thing.
    pub fn show(&mut self, thing: &Thing) {
        let shown = self.solid.as_ref().map(|solid| Arc::as_ptr(&solid.vibrations));
        if shown != thing.vibrations.as_ref().map(Arc::as_ptr) {
            self.solid = thing.vibrations.clone().map(SolidPicture::new);
            self.mesh = None;
        }
        if let (None, Some(solid), Some(lattice)) = (&self.mesh, &self.solid, &thing.lattice) {
            self.mesh =
                lattice.lattices().next().map(|finest| MeshPicture::new(finest, &solid.vibrations.skin));
        }
    }

    pub fn lattice(&self) -> Option<&Lattice> {
        self.mesh.as_ref().map(|mesh| &mesh.lattice)
    }

    pub fn stand(&mut self, stance: usize) {
        self.stance = stance % STANCES.len();
        self.aim = None;
    }

    /// How many of the solid's cubes the build-up has reached.
    pub fn cubes(&self) -> usize {
        let all = self.lattice().map_or(1, |lattice| lattice.cubes.len());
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

    pub fn strike(&mut self, metres_per_second: f32, context: &DiagramContext) {
        if let Some(frame) = &mut self.frame {
            frame.shove();
            return;
        }
        self.step = WHOLE;
        if let Some(Spot { point, normal }) = self.aim {
            context.send(Command::Scene(SceneCommand::Strike {
                object: 0,
                point: point.into(),
                kick: (-normal * metres_per_second).into(),
            }));
        }
    }

    /// Fits the camera to what there is to see, and draws its shadow.
    pub fn begin_frame(&mut self, pen: &Pen, stage: Rect) {
        let (axis, radians) = STANCES[if self.frame.is_some() { 0 } else { self.stance }];
        let stance = Mat3::from_axis_angle(axis, radians);
        let half_size = match (&self.solid, &self.frame) {
            (Some(solid), None) => (stance * solid.half_size).abs(),
            _ => vec3(0.6, -FLOOR as f32, 0.45),
        };
        self.camera = Camera::fit(stage, half_size, stance, self.orbit);
        let is_from_above = self.orbit.y > 0.0;
        if is_from_above && (self.solid.is_some() || self.frame.is_some()) {
            drawing::shadow(pen, &self.camera, half_size);
        }
    }

    /// `springs` is the lattice, if that is what rings.
    pub fn draw_solid(
        &mut self,
        pen: &Pen,
        stage: Rect,
        model: &Model,
        modal: &ModalSolid,
        springs: Option<&Solid>,
        material: usize,
    ) {
        let cubes = self.cubes();
        let Some(solid) = &mut self.solid else { return };
        let shown_mesh = self.mesh.as_ref().filter(|_| self.is_x_ray || self.step < WHOLE);
        let (of_skin, of_masses) = match self.mesh.as_ref().filter(|_| springs.is_some()) {
            Some(mesh) => {
                let motion = self.motion_scale.of_springs(model);
                (motion.carried(&mesh.skin_blends), motion)
            }
            None => {
                let motion = self.motion_scale.of_modes(model, modal);
                let of_masses = motion.carried(shown_mesh.map_or(&[], |mesh| &mesh.mass_blends));
                (motion, of_masses)
            }
        };

        let material = shown_mesh.is_none().then_some(material);
        self.look.take_if(|(made_for, _)| *made_for != material);
        let shade =
            |normal| material.map_or_else(|| ghost(normal), |material| FINISHES[material].shade(normal));
        let (_, look) = self.look.get_or_insert_with(|| (material, Look::new(&shade, GLOW)));

        let camera = &self.camera;
        let aim = *self.aim.get_or_insert_with(|| solid.sweet_spot(camera, modal));
        let microphone = springs.map(|solid| solid.microphone().into());
        self.mallet = drawing::with_props(pen, stage, camera, microphone, aim, || {
            solid.draw(pen, camera, &of_skin, look, self.is_turning || model.snapshot.is_moving());
            if let Some(mesh) = shown_mesh {
                mesh.draw(pen, camera, &of_masses, cubes);
            }
        });
    }
}
