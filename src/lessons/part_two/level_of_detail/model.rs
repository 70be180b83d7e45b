//! The room, its objects and its listener. Places are in metres, across and down as seen from above.

use glam::{Vec2, Vec3, vec2, vec3};
use sproing_core::Command;
use sproing_core::source::SceneCommand;
use sproing_files::mesh::{MATERIALS, Size};
use sproing_jobs::scenes::SolidSpec;

pub const ROOM: Vec2 = vec2(12.0, 9.0);
/// From one object to the next.
pub const SPACING: f32 = 3.0;
const COLUMNS: usize = 4;

/// In the order by which jobs know them.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Bar,
    Plate,
    Cube,
    Bowl,
    Bell,
}

impl Shape {
    pub fn name(self) -> &'static str {
        sproing_shapes::OBJECTS[self as usize].name
    }
}

/// In the order by which jobs know them.
#[derive(Clone, Copy)]
pub enum Material {
    Bronze,
    Glass,
    Wood,
    Plastic,
}

pub struct Object {
    pub shape: Shape,
    pub material: Material,
    hz: f64,
}

impl Object {
    pub fn name(&self) -> String {
        format!("A {} {}", MATERIALS[self.material as usize].0, self.shape.name())
    }
}

/// Row by row. Their pitches make a pentatonic scale.
pub const OBJECTS: [Object; 12] = [
    Object { shape: Shape::Bell, material: Material::Bronze, hz: 196.0 },
    Object { shape: Shape::Bar, material: Material::Wood, hz: 329.63 },
    Object { shape: Shape::Bowl, material: Material::Glass, hz: 523.25 },
    Object { shape: Shape::Plate, material: Material::Bronze, hz: 220.0 },
    Object { shape: Shape::Cube, material: Material::Wood, hz: 587.33 },
    Object { shape: Shape::Bowl, material: Material::Bronze, hz: 261.63 },
    Object { shape: Shape::Bell, material: Material::Bronze, hz: 392.0 },
    Object { shape: Shape::Bar, material: Material::Glass, hz: 293.66 },
    Object { shape: Shape::Plate, material: Material::Plastic, hz: 164.81 },
    Object { shape: Shape::Bell, material: Material::Glass, hz: 440.0 },
    Object { shape: Shape::Cube, material: Material::Glass, hz: 659.26 },
    Object { shape: Shape::Bowl, material: Material::Wood, hz: 329.63 },
];

pub fn place(object: usize) -> Vec2 {
    vec2((object % COLUMNS) as f32, (object / COLUMNS) as f32) * SPACING + vec2(1.5, 1.25)
}

/// A place or a direction on the floor, in the scene's three dimensions.
pub fn in_3d(flat: Vec2) -> Vec3 {
    vec3(flat.x, 0.0, flat.y)
}

/// The objects, for the job that makes the scene.
pub fn solid_specs() -> Vec<SolidSpec> {
    let thing = |(index, object): (usize, &Object)| SolidSpec {
        shape: object.shape as usize,
        material: object.material as usize,
        size: Size::Hertz(object.hz),
        position: in_3d(place(index)).into(),
    };
    OBJECTS.iter().enumerate().map(thing).collect()
}

/// From above and a little to one side, near a corner or a bell's lip.
pub fn blow(object: usize, strength: f32) -> Command {
    let height = if OBJECTS[object].shape == Shape::Bell { -0.4 } else { 0.5 };
    let kick = vec3(-0.5, -0.8, -0.2) * strength;
    Command::Scene(SceneCommand::Strike {
        object: object as u32,
        point: [0.5, height, 0.2],
        kick: kick.into(),
    })
}

#[derive(Clone, Copy)]
pub struct Listener {
    pub position: Vec2,
    pub facing: Vec2,
}

impl Default for Listener {
    fn default() -> Self {
        Self { position: vec2(3.0, 2.95), facing: vec2(0.96, 0.28) }
    }
}

impl Listener {
    /// The command that tells the scene of it.
    pub fn command(self) -> Command {
        Command::Scene(SceneCommand::Listen {
            position: in_3d(self.position).into(),
            facing: in_3d(self.facing).into(),
        })
    }
}
