//! How the materials of solid objects look.

use glam::{Vec3, Vec4, vec3};

/// The direction toward a window, which is the main light, and toward a lamp on the other side.
const WINDOW: Vec3 = vec3(-0.52, 0.6, 0.61);
const LAMP: Vec3 = vec3(0.86, 0.18, -0.48);

#[derive(Clone, Copy)]
pub struct Finish {
    /// Red, green and blue, up to 255.
    pub colour: Vec3,
    surface: Surface,
}

#[derive(Clone, Copy)]
enum Surface {
    Metal,
    /// It scatters light, under this much of a glaze.
    Matt {
        gloss: f32,
    },
    Clear,
}

/// In the order of the materials.
pub const FINISHES: [Finish; 7] = [
    Finish { colour: vec3(208.0, 146.0, 62.0), surface: Surface::Metal },
    Finish { colour: vec3(104.0, 196.0, 196.0), surface: Surface::Clear },
    Finish { colour: vec3(166.0, 104.0, 62.0), surface: Surface::Matt { gloss: 0.08 } },
    Finish { colour: vec3(122.0, 128.0, 226.0), surface: Surface::Matt { gloss: 0.35 } },
    Finish { colour: vec3(160.0, 170.0, 184.0), surface: Surface::Metal },
    Finish { colour: vec3(200.0, 203.0, 206.0), surface: Surface::Metal },
    Finish { colour: vec3(92.0, 148.0, 196.0), surface: Surface::Matt { gloss: 0.8 } },
];

impl Finish {
    /// Red, green, blue and opacity from 0 to 1, for a normal as the camera sees it.
    pub fn shade(self, normal: Vec3) -> Vec4 {
        let colour = self.colour / 255.0;
        let mirrored = 2.0 * normal.z * normal - Vec3::Z;
        let glint = |toward: Vec3, tightness: i32| mirrored.dot(toward).max(0.0).powi(tightness);
        let highlight = (1.5 * glint(WINDOW, 30) + 0.6 * glint(LAMP, 10)).min(1.0);
        let lit = 0.55 + 0.5 * normal.dot(WINDOW);
        let edge = (1.0 - normal.z).powi(2);
        match self.surface {
            Surface::Metal => {
                // It mirrors a bright sky over a dark floor.
                let sky = 0.5 + 0.5 * (2.5 * mirrored.y + 0.6).tanh();
                let brightness = 0.2 + 0.42 * lit + 0.3 * sky + 0.35 * glint(WINDOW, 3);
                (colour * brightness).lerp(Vec3::ONE, 0.7 * highlight).extend(1.0)
            }
            Surface::Matt { gloss } => (colour * (0.36 + 0.76 * lit))
                .lerp(Vec3::ONE, gloss * (0.9 * highlight + 0.15 * edge))
                .extend(1.0),
            Surface::Clear => {
                let tint = colour * (1.0 - 0.4 * edge);
                tint.lerp(Vec3::ONE, highlight).extend(0.07 + 0.5 * edge + 0.42 * highlight)
            }
        }
    }
}

/// A faint outline, through which a mesh can be seen.
pub fn ghost(normal: Vec3) -> Vec4 {
    vec3(0.5, 0.53, 0.58).extend(0.04 + 0.22 * (1.0 - normal.z).powi(2))
}
