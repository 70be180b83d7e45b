//! How the materials of solid objects look.

use glam::{Vec3, vec3};

#[derive(Clone, Copy)]
pub struct Finish {
    /// Red, green and blue, up to 255.
    pub colour: Vec3,
    pub gloss: f32,
}

/// Bronze, glass, wood and plastic, in the order by which jobs know them.
pub const FINISHES: [Finish; 4] = [
    Finish { colour: vec3(208.0, 146.0, 62.0), gloss: 0.6 },
    Finish { colour: vec3(104.0, 196.0, 196.0), gloss: 0.8 },
    Finish { colour: vec3(166.0, 112.0, 70.0), gloss: 0.05 },
    Finish { colour: vec3(122.0, 128.0, 226.0), gloss: 0.25 },
];
